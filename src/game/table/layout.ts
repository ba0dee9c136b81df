import { z } from 'zod';
import { boundsContain, boundsOf, boundsOverlap, growBounds, tableBounds } from '../../geometry/bounds';
import { movePiece } from '../../geometry/piece';
import { polygonCentroid } from '../../geometry/polygon';
import type { Region } from '../../geometry/region';
import type { Point, TableSize } from '../../geometry/spaces';
import { add } from '../../geometry/vector';
import { LIMITS, nameSchema, pieceSchema } from '../fields';
import { gameSchema, objectiveSchema, withNewId, zoneSchema, type Game, type Step, type Zone } from '../game';
import { refuse } from '../refusal';
import { withPiece } from './terrain';
import { sameSide, sidesOf } from '../units/units';
import { zoneName } from './zone-shapes';

export const LAYOUT_FORMAT = 1;

/** A table as it is set up before any model is on it. It belongs to no ruleset. */
export const layoutSchema = z.object({
  name: nameSchema,
  table: gameSchema.shape.table,
  terrain: z.array(pieceSchema).max(LIMITS.terrain).default([]),
  objectives: z
    .array(objectiveSchema.pick({ name: true, at: true }))
    .max(LIMITS.objectives)
    .default([]),
  zones: z.array(zoneSchema).max(LIMITS.zones).default([]),
});
export type Layout = z.infer<typeof layoutSchema>;

export const isEmpty = ({ terrain, objectives, zones }: Layout): boolean =>
  terrain.length + objectives.length + zones.length === 0;

export const layoutOf = ({ table, terrain, objectives, zones }: Game, name: string): Layout =>
  layoutSchema.parse({ name, table, terrain, objectives, zones });

export const sizeText = ({ width, depth }: TableSize): string =>
  `${Number(width.toFixed(1))} × ${Number(depth.toFixed(1))} in`;

/** Names what is not on a layout's own table, if anything. A piece or a zone may hang over the edge. */
export function strayIn({ table, terrain, objectives, zones }: Layout): string | undefined {
  const bounds = growBounds(tableBounds(table), 0.01);
  const isOff = ([outline]: Region): boolean => !boundsOverlap(bounds, boundsOf(outline!));
  const objective = objectives.find(({ at }) => !boundsContain(bounds, at));
  const zone = zones.find(({ region }) => isOff(region));
  const piece = terrain.findIndex(({ footprint }) => isOff(footprint));
  const what = objective
    ? `the objective “${objective.name}”`
    : zone
      ? `the zone “${zone.name}”`
      : piece >= 0 && `piece ${piece + 1} of its terrain`;
  return what ? `${what} is off its table of ${sizeText(table)}` : undefined;
}

/** Gives the zones of sides that this game lacks to those of its sides that have none. */
function forSides(zones: readonly Zone[], sides: readonly string[]): Zone[] {
  const isAmong = (names: readonly string[], side: string): boolean =>
    names.some((name) => sameSide({ side: name }, { side }));
  const own = [...new Set(zones.flatMap(({ side }) => side ?? []))];
  const [strangers, free] = [own.filter((side) => !isAmong(sides, side)), sides.filter((side) => !isAmong(own, side))];
  return zones.map((zone) => {
    const side = zone.side && free[strangers.indexOf(zone.side)];
    return side ? { ...zone, side, name: zone.name === zoneName(zone.side!) ? zoneName(side) : zone.name } : zone;
  });
}

/** A layout on this game's table: in the middle of one of another size, and turned if that runs the other way. */
export function fitted(layout: Layout, game: Game): Layout {
  const [{ table }, stray] = [game, strayIn(layout)];
  if (stray) refuse('off-table', `${layout.name} cannot be used: ${stray}.`);
  const turns = (layout.table.width - layout.table.depth) * (table.width - table.depth) < 0;
  const carry = ([x, y]: Point): Point => {
    const [dx, dy] = [x - layout.table.width / 2, y - layout.table.depth / 2];
    return add<'table'>([table.width / 2, table.depth / 2], turns ? [-dy, dx] : [dx, dy]);
  };
  const isSameSize = layout.table.width === table.width && layout.table.depth === table.depth;
  const zones = forSides(layout.zones, sidesOf(game));
  if (isSameSize) return { ...layout, zones };
  const terrain = layout.terrain.map((piece) => {
    const [x, y] = polygonCentroid(piece.footprint[0]!);
    return movePiece(piece, add<'table'>(carry([x, y]), [-x, -y]), turns ? 90 : 0);
  });
  const objectives = layout.objectives.map((objective) => ({ ...objective, at: carry(objective.at) }));
  const middles = [
    ...terrain.map(({ footprint }) => polygonCentroid(footprint[0]!)),
    ...objectives.map(({ at }) => at),
  ];
  if (!middles.every((middle) => boundsContain(growBounds(tableBounds(table), 0.01), middle))) {
    refuse(
      'too-large',
      `${layout.name} is for a table of ${sizeText(layout.table)}, and does not fit on this one of ${sizeText(table)}.`,
    );
  }
  const carried = zones.map((zone) => ({ ...zone, region: zone.region.map((ring) => ring.map(carry)) }));
  return { ...layout, terrain, objectives, zones: carried };
}

/** Replaces the game's objectives and zones with a fitted layout's, and `withTerrain` its terrain too. */
export function layOutTable(before: Game, layout: Layout, withTerrain: boolean): Step {
  const { name, terrain, objectives, zones } = layout;
  // Using a layout twice is no change, and keeps who holds its objectives.
  const now = layoutOf(before, name);
  const isSo = (key: 'terrain' | 'objectives'): boolean =>
    JSON.stringify(now[key]) === JSON.stringify(layoutSchema.parse(layout)[key]);
  let game: Game = { ...before, zones };
  if (withTerrain && !isSo('terrain'))
    game = terrain.reduce<Game>((sofar, piece) => withPiece(sofar, piece)[0], { ...game, terrain: [] });
  if (!isSo('objectives')) {
    game = objectives.reduce<Game>(
      (sofar, objective) => {
        const [next, id] = withNewId(sofar, 'objective');
        return { ...next, objectives: [...next.objectives, { id, ...objective }] };
      },
      { ...game, objectives: [] },
    );
  }
  return { game, text: `${withTerrain ? 'The table is' : 'Objectives and zones are'} laid out as ${name}.` };
}
