import type { PlacedGame as Game } from '../../src/game/game';
import { boardAt, momentAt } from '../../src/game/history/journal';
import { journalOf } from '../../src/game/history/saved-game';
import type { Footprint } from '../../src/geometry/footprint';
import type { Point } from '../../src/geometry/spaces';
import type { Terrain, TerrainKind } from '../../src/geometry/terrain';
import { readGame } from '../../src/storage/games/game-file';
import { seededRandom } from './random';

/** As a position written by hand gives them. */
type Model = { id: string; footprint: Footprint; [field: string]: unknown };
export type Unit = { id: string; side: string; models: Model[]; [field: string]: unknown };

/** One inch across, so that the distance between two is that between their centres less 1. */
export const inchBase = (center: Point): Footprint => ({ shape: 'round', center, diameterMm: 25.4 });

export const box = (kind: TerrainKind, height: number, [x1, y1]: Point, [x2, y2]: Point): Terrain => ({
  kind,
  height,
  outline: [
    [x1, y1],
    [x2, y1],
    [x2, y2],
    [x1, y2],
  ],
});

/** Models are named after the unit, from 1, and the first leads it. */
export function unitAt(
  id: string,
  side: string,
  places: (Point | Omit<Model, 'id'>)[],
  more: Partial<Unit> = {},
): Unit {
  const models = places.map((place, i) => ({
    id: `${id}${i + 1}`,
    ...('footprint' in place ? place : { footprint: inchBase(place) }),
  }));
  return { id, side, models, leader: `${id}1`, awareness: 12, weaponRange: 24, ...more };
}

export const position = (ruleset: string, units: Unit[], terrain: Terrain[] = [], more = {}): Game =>
  readGame({ format: 1, ruleset, table: { width: 72, depth: 48 }, units, terrain, ...more });

export const boardOf = (game: Game) => boardAt(momentAt(journalOf(game)));

/** The code of the refusal that `act` ends in. */
export function refusalOf(act: () => unknown): string | undefined {
  try {
    act();
  } catch (error) {
    return error.code ?? String(error);
  }
  return undefined;
}

const SCATTER: [TerrainKind, height: number, radius: number, corners: number][] = [
  ['woods', 4, 3.6, 24],
  ['building', 5, 3, 4],
  ['wall', 1.2, 3, 4],
  ['ruin', 4, 3.2, 6],
  ['hill', 1.5, 4, 24],
];

/**
 * A 20-model unit `a` against 130 models in 13 units among 25 pieces of terrain on a 72x48 table.
 * `times` multiplies all of those, and the table's area.
 */
export function crowdedBattle(ruleset: string, seed: number, times = 1): Game {
  const random = seededRandom(seed).next;
  const table = { width: 72 * Math.sqrt(times), depth: 48 * Math.sqrt(times) };
  const grid = (count: number): Point[] => {
    const columns = Math.ceil(Math.sqrt(count * 1.5));
    const [across, down] = [table.width / columns, table.depth / Math.ceil(count / columns)];
    return Array.from({ length: count }, (_, i): Point => [
      ((i % columns) + 0.35 + 0.3 * random()) * across,
      (Math.floor(i / columns) + 0.35 + 0.3 * random()) * down,
    ]);
  };
  const terrain = grid(25 * times).map(([x, y], i): Terrain => {
    const [kind, height, radius, corners] = SCATTER[(i + seed) % SCATTER.length];
    const turn = random() * Math.PI;
    const outline = Array.from({ length: corners }, (_, corner): Point => {
      const angle = (2 * Math.PI * (corner + 0.5)) / corners;
      const reach = radius * (corners > 4 ? 0.85 + 0.3 * random() : 1);
      const [u, v] = [reach * Math.cos(angle), reach * Math.sin(angle) * (kind === 'wall' ? 0.08 : 1)];
      return [x + u * Math.cos(turn) - v * Math.sin(turn), y + u * Math.sin(turn) + v * Math.cos(turn)];
    });
    return { kind, height, outline };
  });
  const squad = ([x, y]: Point, size: number, ovals: boolean): Omit<Model, 'id'>[] => {
    const columns = Math.ceil(Math.sqrt(size * 1.2));
    return Array.from({ length: size }, (_, i) => {
      const [column, row] = [(i % columns) - (columns - 1) / 2, Math.floor(i / columns) - (size / columns - 1) / 2];
      const center: Point = [x + column * (ovals ? 2.6 : 1.6) + 0.2 * random(), y + row * 1.6 + 0.2 * random()];
      const oval: Footprint = { shape: 'oval', center, lengthMm: 60, widthMm: 35, angleDeg: 0 };
      return { footprint: ovals ? oval : inchBase(center), uncertainty: 0.06 };
    });
  };
  const spots = grid(13 * times + 1);
  const [home] = spots.splice(seed % spots.length, 1);
  const enemies = spots.map((spot, i) => unitAt(`e${i}-`, 'blue', squad(spot, 10, i % 6 === 5)));
  return position(ruleset, [unitAt('a', 'red', squad(home, 20 * times, false)), ...enemies], terrain, { table });
}
