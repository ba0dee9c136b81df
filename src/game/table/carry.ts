import { z } from 'zod';
import { centerOf, outerRadius, type Footprint } from '../../geometry/footprint';
import type { Region } from '../../geometry/region';
import { isSamePlace } from '../../geometry/same-place';
import { tableCorners, toRadians, type Point, type TableSize } from '../../geometry/spaces';
import { add, apart, rotate, subtract } from '../../geometry/vector';
import { cameraToTable, tableToCamera, type Camera } from '../../optics/camera';
import { applyHomography, fitHomography } from '../../optics/homography';
import type { LastSeen } from '../board/miniature';
import { gameSchema, type Binding, type Fix, type Game } from '../game';
import { TAPE } from '../overrides';

const row = z.tuple([z.number(), z.number(), z.number()]).readonly();

/** Takes a table's inches to those of its next calibration, which is of this size. */
export const carrySchema = z.object({ table: gameSchema.shape.table, map: z.tuple([row, row, row]).readonly() });
export type Carry = z.infer<typeof carrySchema>;

/** Corner to corner. */
export const resizing = (from: TableSize, table: TableSize): Carry => ({
  table,
  map: [
    [table.width / from.width, 0, 0],
    [0, table.depth / from.depth, 0],
    [0, 0, 1],
  ],
});

/** The table's old corners in the new inches, for a camera that has not moved between its two calibrations. */
export function cornersSeenBy(to: Camera, from: Camera): Point[] {
  const zoom = to.image.width / from.image.width;
  return tableCorners(from.table).map((corner) => {
    const [x, y] = tableToCamera(from, corner);
    return cameraToTable(to, [(x + 0.5) * zoom - 0.5, (y + 0.5) * zoom - 0.5]);
  });
}

/** Inches by which two fits of the same marks differ. */
const SAME_CORNER = 0.1;

/** Everything stays where the picture shows it. */
export function remarking(from: Camera, to: Camera): Carry {
  const [seen, corners] = [cornersSeenBy(to, from), tableCorners(to.table)];
  if (seen.every((corner, i) => apart(corner, corners[i]!) < SAME_CORNER)) return resizing(from.table, to.table);
  return { table: to.table, map: fitHomography(tableCorners(from.table), seen) };
}

export const changesNothing = ({ map }: Carry): boolean =>
  map.every((values, i) => values.every((value, j) => value === Number(i === j)));

export const carriedPoint = ({ map }: Carry, point: Point): Point => applyHomography(map, point);

/** Whether a table of this size is shifted by more than a model may be and still stand on its spot. */
export const isNoticeable = (carry: Carry, from: TableSize): boolean =>
  tableCorners(from).some((corner) => !isSamePlace(corner, carriedPoint(carry, corner)));

const carriedRegion = (carry: Carry, region: Region): Region =>
  region.map((ring) => ring.map((point) => carriedPoint(carry, point)));

/** A size that the camera `measured` was as wrong as its inches. One that a player gave was not. */
export function carriedFootprint(carry: Carry, footprint: Footprint, { measured }: { measured: boolean }): Footprint {
  if (footprint.shape === 'polygon') return { ...footprint, points: carriedRegion(carry, [footprint.points])[0]! };
  const center = carriedPoint(carry, centerOf(footprint));
  const [along, across] = [0, 90].map((degrees) => {
    const inch = rotate<'table'>([1, 0], toRadians(degrees + ('angleDeg' in footprint ? footprint.angleDeg : 0)));
    return subtract(carriedPoint(carry, add(footprint.center, inch)), center);
  }) as [Point, Point];
  const scale = measured ? Math.sqrt(Math.hypot(...along) * Math.hypot(...across)) : 1;
  const scaled = (mm: number): number => Math.round(mm * scale * 10) / 10;
  if (footprint.shape === 'round') return { ...footprint, center, diameterMm: scaled(footprint.diameterMm) };
  const angleDeg = (Math.atan2(along[1], along[0]) * 180) / Math.PI;
  return { ...footprint, center, angleDeg, lengthMm: scaled(footprint.lengthMm), widthMm: scaled(footprint.widthMm) };
}

/** As a share. Less is the noise of marking the corners. */
const OTHER_SCALE = 0.02;

export function carriedPlace(carry: Carry, place: LastSeen): LastSeen {
  const [scaled, moved] = [true, false].map((measured) => carriedFootprint(carry, place.footprint, { measured }));
  const rescaled = Math.abs(outerRadius(scaled!) / outerRadius(moved!) - 1) > OTHER_SCALE;
  const likelySpots = place.likelySpots?.map((spot) => carriedPoint(carry, spot));
  return { ...place, footprint: rescaled ? scaled! : moved!, likelySpots, ...(rescaled && { rescaled }) };
}

function carriedEye(carry: Carry, [x, y, height]: Camera['position']): Camera['position'] {
  const foot = carriedPoint(carry, [x, y]);
  return [foot[0], foot[1], height];
}

/** Heights stay, and a tape's readings go: each was kept as a difference from the old inches. */
export function carriedGame(game: Game, carry: Carry): Game {
  const point = (at: Point): Point => carriedPoint(carry, at);
  const withRegion = <T extends { region: Region }>(thing: T): T => ({
    ...thing,
    region: carriedRegion(carry, thing.region),
  });
  const fix = (was: Fix): Fix => ({ ...was, seenAt: point(was.seenAt), center: was.center && point(was.center) });
  const binding = (was: Binding): Binding => ({
    ...was,
    ...('placed' in was && { placed: carriedFootprint(carry, was.placed, { measured: false }) }),
    fix: was.fix && fix(was.fix),
  });
  return {
    ...game,
    table: carry.table,
    ...(game.eye && { eye: carriedEye(carry, game.eye) }),
    terrain: game.terrain.map((piece) => ({
      ...piece,
      footprint: carriedRegion(carry, piece.footprint),
      parts: piece.parts.map(withRegion),
    })),
    objectives: game.objectives.map((objective) => ({ ...objective, at: point(objective.at) })),
    zones: game.zones.map(withRegion),
    bindings: game.bindings.map(binding),
    overrides: game.overrides
      .filter(({ kind }) => kind !== TAPE)
      .map((override) => ({ ...override, anchors: override.anchors.map((one) => ({ ...one, at: point(one.at) })) })),
    falseBases: game.falseBases.map(point),
    settledOffers: [...carriedRegion(carry, game.settledOffers)],
  };
}
