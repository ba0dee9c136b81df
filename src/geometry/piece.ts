import { strip } from './drawing';
import { polygonCentroid } from './polygon';
import { withoutHoles, type Region } from './region';
import { toRadians, type Point } from './spaces';
import type { Floor, Terrain, TerrainKind, Wall } from './terrain';
import { add, apart, lerp, rotate, subtract } from './vector';

/** An upright prism: a wall, a floor, the body of a hill. Heights are from the table. */
export interface Part {
  readonly region: Region;
  readonly bottom: number;
  readonly top: number;
  readonly opaque: boolean;
  readonly standable: boolean;
  /** Of a wall: each storey can be seen through. */
  readonly windows?: true;
}

/** A piece of terrain: the ground that it covers, what is built on that, and what the players say it counts as. */
export interface Piece {
  /** The detector's label. It chooses the first parts, and each ruleset says what a kind counts as. */
  readonly kind: TerrainKind;
  readonly footprint: Region;
  /** Of the whole piece: how high a wood's foliage reaches. */
  readonly height: number;
  readonly parts: readonly Part[];
  /** Words that a ruleset declares. They outrank `kind`; those that it does not know mean nothing to it. */
  readonly traits: readonly string[];
  /** Inches by which the camera may have misplaced its outline and walls. Absent, they are exact. */
  readonly uncertainty?: number;
  /** Its height, and which walls and floors it has, are the camera's guess, and no player has checked them. */
  readonly unchecked?: true;
}

/** The kinds that start as one block, and whether its top is a place to stand. The others start as bare areas. */
const BLOCKS: Partial<Record<TerrainKind, { standable: boolean }>> = {
  building: { standable: true },
  hill: { standable: true },
  wall: { standable: false },
};

export const isBlock = ({ kind }: Pick<Piece, 'kind'>): boolean => kind in BLOCKS;

/** Inches. */
export const STOREY = 3;
const FLOOR_THICKNESS = 0.2;
export const WALL_THICKNESS = 0.3;

export const wallPart = ({ from, to, height, windows }: Wall): Part => ({
  region: [strip(from, to, WALL_THICKNESS, 0)],
  bottom: 0,
  top: height,
  opaque: true,
  standable: false,
  ...(windows && { windows }),
});

export const floorPart = ({ outline, height }: Floor): Part => ({
  region: [outline],
  bottom: Math.max(0, height - FLOOR_THICKNESS),
  top: height,
  opaque: true,
  standable: true,
});

/** The wall that a part is, if it is a straight one. */
export function wallOf({ region: [ring, hole], bottom, top, standable, windows }: Part): Wall | undefined {
  if (standable || bottom > 0 || hole || ring!.length !== 4) return undefined;
  const isLengthways = apart(ring![0]!, ring![1]!) >= apart(ring![1]!, ring![2]!) - 1e-6;
  const [a, b, c, d] = [0, 1, 2, 3].map((i) => ring![(i + Number(!isLengthways)) % 4]!) as [Point, Point, Point, Point];
  if (Math.max(apart(a, d), apart(b, c)) > 2 * WALL_THICKNESS) return undefined;
  return { from: lerp(a, d, 0.5), to: lerp(b, c, 0.5), height: top, ...(windows && { windows }) };
}

export const wallsOf = ({ parts }: Piece): Wall[] => parts.flatMap((part) => wallOf(part) ?? []);

const floorsOf = ({ parts }: Piece): Floor[] =>
  parts.filter(isFloor).map(({ region, top }) => ({ outline: region[0]!, height: top }));

/** A piece with its kind's preset parts, and the walls and floors that it is given. */
export function pieceFrom(terrain: Terrain, holes: Region = []): Piece {
  const { kind, outline, height, walls = [], floors = [], uncertainty } = terrain;
  const [footprint, block] = [[outline, ...holes], BLOCKS[kind]];
  const parts = [
    ...(block ? [{ region: footprint, bottom: 0, top: height, opaque: true, ...block }] : []),
    ...walls.filter(({ from, to }) => apart(from, to) > 0).map(wallPart),
    ...floors.map(floorPart),
  ];
  return { kind, footprint, height, parts, traits: [], ...(!!uncertainty && { uncertainty, unchecked: true }) };
}

/** Whether a part is the block that the piece's kind gave it, and so follows its footprint and height. */
export const isPresetPart = (piece: Piece, { region, bottom, top }: Part): boolean =>
  isBlock(piece) && bottom === 0 && top === piece.height && JSON.stringify(region) === JSON.stringify(piece.footprint);

/** The piece with another kind, footprint or height. Walls at its full height follow that, and none stays above a lower one. */
export function reshapePiece<P extends Piece>(piece: P, change: Pick<Piece, 'kind' | 'footprint' | 'height'>): P {
  const { kind, footprint, height } = change;
  // What the camera took for a ruin's walls and floors are none, if it is no ruin.
  const wereGuessed = piece.unchecked && piece.kind === 'ruin' && kind !== 'ruin';
  const own = wereGuessed ? [] : piece.parts.filter((part) => !isPresetPart(piece, part));
  const hollow = isBlock(piece) && own.length === piece.parts.length && own.length > 0;
  const preset = hollow ? [] : pieceFrom({ kind, outline: footprint[0]!, height }, footprint.slice(1)).parts;
  const follows = ({ bottom, top }: Part): boolean =>
    bottom === 0 && (top === piece.height || (height < piece.height && top > height));
  return {
    ...piece,
    ...change,
    parts: [...preset, ...own.map((one) => (follows(one) ? { ...one, top: height } : one))],
  };
}

export const PART_KINDS = ['wall', 'floor'] as const;
export type PartKind = (typeof PART_KINDS)[number];

export const isFloor = ({ bottom, standable }: Part): boolean => standable && bottom > 0;

export const atHeight = (part: Part, top: number): Part => ({
  ...part,
  top,
  bottom: isFloor(part) ? Math.max(0, top - FLOOR_THICKNESS) : Math.min(part.bottom, top),
});

/** A wall is as high as its piece, and each floor a storey above the last. */
export function newPart({ parts, height }: Piece, kind: PartKind, region: Region): Part {
  if (kind === 'wall') return { region, bottom: 0, top: height || STOREY, opaque: true, standable: false };
  const top = STOREY + Math.max(0, ...parts.filter(isFloor).map((floor) => floor.top));
  return { region, bottom: top - FLOOR_THICKNESS, top, opaque: true, standable: true };
}

/** Turns a whole piece about the middle of its footprint, from +x toward +y, and then shifts it. */
export function movePiece<P extends Piece>(piece: P, shift: Point, degrees = 0): P {
  const middle = polygonCentroid(piece.footprint[0]!);
  const turn = (point: Point): Point =>
    degrees === 0 ? point : add(middle, rotate(subtract(point, middle), toRadians(degrees)));
  const carry = (region: Region): Region => region.map((ring) => ring.map((point) => add(turn(point), shift)));
  const parts = piece.parts.map((part) => ({ ...part, region: carry(part.region) }));
  return { ...piece, footprint: carry(piece.footprint), parts };
}

/**
 * The piece as the detector and the tracker know terrain. One with a yard takes several outlines. A ruin that nothing is
 * built on has no `floors`, since those are not known.
 */
export function flatten(piece: Piece): Terrain[] {
  const [{ kind, footprint, height, parts }, floors] = [piece, floorsOf(piece)];
  const areKnown = floors.length > 0 || (kind === 'ruin' && parts.length > 0);
  return withoutHoles(footprint).map((outline) => ({ kind, outline, height, ...(areKnown && { floors }) }));
}

/** The piece by its outer outline, and a ruin with its straight walls and its floors. */
export function terrainOf(piece: Piece): Terrain {
  const { kind, footprint, height, uncertainty } = piece;
  return {
    kind,
    outline: footprint[0]!,
    height,
    ...(kind === 'ruin' && { walls: wallsOf(piece), floors: floorsOf(piece) }),
    ...(!!uncertainty && { uncertainty }),
  };
}
