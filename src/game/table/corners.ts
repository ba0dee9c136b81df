import { isPresetPart } from '../../geometry/piece';
import type { Game, PlacedGame } from '../game';
import { refuse } from '../refusal';

/** For a whole game. The time that a verdict takes follows these, far more than the number of pieces. */
export const CORNER_LIMITS = { terrain: 20_000, hulls: 4000 } as const;
/** A game of fewer models is answered in time with more corners, in proportion. */
const CROWD = 500;

function terrainCorners({ terrain, zones }: Pick<Game, 'terrain' | 'zones'>): number {
  const drawn = terrain.flatMap((piece) => [
    piece.footprint,
    ...piece.parts.filter((part) => !isPresetPart(piece, part)).map(({ region }) => region),
  ]);
  return [...drawn, ...zones.map(({ region }) => region)].flat().reduce((sum, ring) => sum + ring.length, 0);
}

function check(count: number, limit: number, what: string): void {
  if (count > limit) refuse('limit', `That makes ${count} corners of ${what} in all, over the limit of ${limit}.`);
}

/** A game that was saved with more corners than the limit still opens, and can be changed in any way that adds none. */
export function checkAddedCorners(before: Game, after: Game): void {
  if (after.terrain === before.terrain && after.zones === before.zones) return;
  const count = terrainCorners(after);
  if (count > terrainCorners(before)) check(count, CORNER_LIMITS.terrain, 'terrain and zones');
}

/** Refuses a game whose verdicts would take minutes. */
export function checkCorners(game: PlacedGame): void {
  const models = game.units.flatMap((unit) => unit.models);
  const forItsSize = (limit: number): number => Math.round(limit * Math.max(1, CROWD / models.length));
  const hulls = models.reduce((sum, { footprint }) => sum + ('points' in footprint ? footprint.points.length : 0), 0);
  check(terrainCorners(game), forItsSize(CORNER_LIMITS.terrain), 'terrain and zones');
  check(hulls, forItsSize(CORNER_LIMITS.hulls), 'hulls');
}
