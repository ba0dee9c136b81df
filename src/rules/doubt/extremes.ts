import { heightOf } from '../../game/army/loadout';
import type { GamePiece, PlacedUnit } from '../../game/game';
import { distanceToBoundary } from '../../geometry/boundary';
import { spot } from '../../geometry/footprint';
import { memoised } from '../../geometry/memoised';
import { circleGap, circleRound, type Circle } from '../../geometry/nearest';
import { isBlock, isFloor, isPresetPart, WALL_THICKNESS, type Part, type Piece } from '../../geometry/piece';
import { regionContains, type Region } from '../../geometry/region';
import { DEFAULT_MODEL_HEIGHT, nudged } from '../../geometry/sight';
import type { Point } from '../../geometry/spaces';

/** 1 for as much of a thing as its error allows, and -1 for as little. */
export type Lean = 1 | -1;

/** What the camera may have wrong about a piece. */
export const ASPECTS = ['outline', 'height', 'walls'] as const;
export type Aspect = (typeof ASPECTS)[number];

/** The share by which a height that nobody has checked may be out. */
const HEIGHT_ERROR = 0.25;
/** Inches. Things this near each other meet, and no error opens a gap between them. */
const MEETING = 0.2;
/** Inches. Grown by more than the first, a block would have a base beside it on its roof; by the second, inside it. */
const GROWTH = { standable: 0.45, solid: 0.9 };

export const circleOfPiece = memoised((piece: Piece): Circle => circleRound(piece.footprint[0]!));

/** Inches by which a piece may lie otherwise among models whose own places are out by `slack`. */
export const marginOf = ({ uncertainty = 0 }: Piece, slack: number): number => Math.hypot(uncertainty, slack);

export function isGuessedIn(piece: Piece, aspect: Aspect, slack: number): boolean {
  const { kind, unchecked, height } = piece;
  if (aspect === 'outline') return marginOf(piece, slack) > 0;
  if (!unchecked) return false;
  return aspect === 'height' ? height > 0 : kind === 'ruin';
}

const isWall = (piece: Piece, { opaque, bottom }: Part): boolean => opaque && bottom === 0 && piece.kind !== 'hill';

const meetsAny =
  (regions: readonly Region[]) =>
  (point: Point): boolean =>
    regions.some((region) => distanceToBoundary(spot(point), region) <= MEETING || regionContains(region, point));

function withOutline(piece: GamePiece, by: number, around: readonly GamePiece[]): GamePiece {
  const neighbours =
    by > 0 ? [] : around.filter((one) => circleGap(circleOfPiece(one), circleOfPiece(piece)) <= MEETING);
  const walls = neighbours.flatMap((one) => one.parts.filter((part) => isWall(one, part)));
  const shift = (part: Part, inches: number): Region => {
    const others = isWall(piece, part) ? walls.filter(({ region }) => region !== part.region) : [];
    return nudged(part.region, inches, meetsAny(others.map(({ region }) => region)));
  };
  const parts = piece.parts.flatMap((part): Part[] => {
    if (piece.kind === 'hill' || isFloor(part)) return [{ ...part, region: shift(part, by) }];
    const grown = { ...part, region: shift(part, Math.min(by, GROWTH.solid)) };
    return part.standable && by > GROWTH.standable ? [{ ...grown, standable: false }, part] : [grown];
  });
  const alike = neighbours.filter(({ id, kind }) => id !== piece.id && kind === piece.kind);
  const isOneBlock = isBlock(piece) && piece.parts[0] && isPresetPart(piece, piece.parts[0]);
  const footprint = isOneBlock
    ? parts[0]!.region
    : nudged(piece.footprint, by, meetsAny(alike.map((one) => one.footprint)));
  return { ...piece, footprint, parts };
}

/** Floors stay, since the models on them are known to be there. */
function withHeight(piece: GamePiece, factor: number): GamePiece {
  const parts = piece.parts.map((part) => (part.bottom > 0 ? part : { ...part, top: part.top * factor }));
  return { ...piece, height: piece.height * factor, parts };
}

/** With no wall or floor at all, or with a wall all round. A model keeps its own height above the table. */
function withWalls(piece: GamePiece, lean: Lean): GamePiece {
  if (lean < 0) return { ...piece, parts: [] };
  const outer = piece.footprint[0]!;
  const region = [outer, nudged([outer], -WALL_THICKNESS)[0]!];
  return {
    ...piece,
    parts: [...piece.parts, { region, bottom: 0, top: piece.height, opaque: true, standable: false }],
  };
}

/** A piece of `terrain` at one extreme of those `aspects` that are guesses. */
export function pieceAt(
  terrain: readonly GamePiece[],
  piece: GamePiece,
  lean: Lean,
  slack: number,
  aspects: readonly Aspect[] = ASPECTS,
): GamePiece {
  const varies = (aspect: Aspect): boolean => aspects.includes(aspect) && isGuessedIn(piece, aspect, slack);
  let varied = varies('outline') ? withOutline(piece, lean * marginOf(piece, slack), terrain) : piece;
  if (varies('walls')) varied = withWalls(varied, lean);
  return varies('height') ? withHeight(varied, 1 + lean * HEIGHT_ERROR) : varied;
}

export const hasGuessedHeight = ({ models }: PlacedUnit): boolean => models.some(({ heightError }) => heightError);

/** Inches. */
const SHORTEST = 0.2;

const atHeight = (lean: Lean) =>
  memoised((unit: PlacedUnit): PlacedUnit => {
    if (!hasGuessedHeight(unit)) return unit;
    const models = unit.models.map((model) => {
      const height = (heightOf(unit, model) ?? DEFAULT_MODEL_HEIGHT) + lean * (model.heightError ?? 0);
      return model.heightError ? { ...model, height: Math.max(SHORTEST, height) } : model;
    });
    return { ...unit, models };
  });
const [tallest, shortest] = [atHeight(1), atHeight(-1)];

/** A unit with each model whose height is an estimate as tall as it may be, or as short. */
export const unitAt = (unit: PlacedUnit, lean: Lean): PlacedUnit => (lean > 0 ? tallest : shortest)(unit);
