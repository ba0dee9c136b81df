import { isSamePiece } from '../../game/table/offers';
import { distanceToBoundary } from '../../geometry/boundary';
import { gapBetween } from '../../geometry/distance';
import { bridgeTo, withFewCorners } from '../../geometry/drawing';
import { outlineOf, spot } from '../../geometry/footprint';
import { convexHull } from '../../geometry/hull';
import { polygonCentroid, polygonContains, type Polygon } from '../../geometry/polygon';
import { areaOf, cutAway, mergeRegions, sharedRegions } from '../../geometry/region';
import { MM_PER_INCH, type Point } from '../../geometry/spaces';
import type { Terrain } from '../../geometry/terrain';
import { apart, average } from '../../geometry/vector';
import { finished } from './finish-piece';
import { heightOf, kindOf, pieceOf } from './guessed-piece';
import { bordersOf, cellsBehind, cellsInside } from './masks';
import { MASK, type Outliner } from './outliner';
import { isSeen, mapsOf, pictureOf, storeysOf, type Reading } from './reading';
import { withStoreys } from './storeys';
import type { Thresholds } from './thresholds';

/** Inches: what a tap takes away where the network sees no part there. */
const FINGER = 0.9;
/** Inches from a piece within which something can be added to it. */
const REACH = 3;
const LEAST_AGREEMENT = 0.2;
/** A part of more than this share of a piece is the piece itself. */
const LARGEST_PART = 0.7;
/** Odds for each inch nearer to a tap, which decide where the network does not. */
const NEARNESS = 0.03;

const disc = (center: Point, radius: number): Polygon =>
  outlineOf({ ...spot(center), diameterMm: 2 * radius * MM_PER_INCH }, 0.05);
const inchesToEdge = (at: Point, outline: Polygon): number => distanceToBoundary(spot(at), [outline]);

const gapOf = (a: Polygon, b: Polygon): number =>
  gapBetween({ shape: 'polygon', points: a }, { shape: 'polygon', points: b }).distance;

/** Where nothing is seen, the outline is only pulled out as far as the tap. */
function wedgeTo(at: Point, outline: Polygon): Polygon | undefined {
  const { to: nearest, distance } = gapBetween(spot(at), { shape: 'polygon', points: outline });
  if (distance === 0 || distance > REACH) return undefined;
  const root = sharedRegions([disc(nearest, FINGER)], [outline]).flat(2);
  return convexHull([...root, ...disc(at, FINGER / 5)]);
}

/** Answers taps on one surveyed table. Each `at` is where the tap appears on the table's plane. */
export class Tapper {
  constructor(
    private readonly reading: Reading,
    private readonly outliner: Outliner,
    private readonly thresholds: Thresholds,
  ) {}

  async outline(at: Point): Promise<Terrain | undefined> {
    if (!isSeen(pictureOf(this.reading), at)) return undefined;
    const piece = pieceOf(await this.outliner(this.reading, at), this.thresholds.edge);
    return piece && finished(piece, this.reading);
  }

  /**
   * The piece with the part under a tap, and with that part's walls and floors alone. Undefined if the tap is far from
   * it. `others` are the outlines of the table's other pieces, of which only a tapped one may be joined.
   */
  async add(piece: Terrain, at: Point, others: readonly Polygon[] = []): Promise<Terrain | undefined> {
    const guess = await this.outliner(this.reading, at, polygonCentroid(piece.outline));
    const seen = guess.agreement > LEAST_AGREEMENT ? pieceOf(guess, this.thresholds.edge) : undefined;
    const neighbours = others.filter((other) => !isSamePiece(other, piece.outline) && !polygonContains(other, at));
    const found = seen && this.partBeside(piece, seen, at, neighbours);
    const part = found ?? wedgeTo(at, piece.outline);
    if (!part) return undefined;
    const [outline] = mergeRegions([bridgeTo([part], [piece.outline], Infinity), [piece.outline]])[0]!;
    const { walls = [], floors = [] } = found ? withStoreys({ ...piece, outline: part }, storeysOf(this.reading)) : {};
    return { ...piece, outline: withFewCorners(outline!) ?? outline!, walls, floors };
  }

  /** What `seen` adds to a piece, if that is near it, under the tap, and more than a finger's worth. */
  private partBeside(piece: Terrain, seen: Terrain, at: Point, neighbours: readonly Polygon[]): Polygon | undefined {
    const [maps, taken] = [mapsOf(this.reading), [piece.outline, ...neighbours].map((outline) => [outline])];
    const part = cutAway(seen.outline, taken)[0]?.[0];
    if (!part || areaOf(part) <= FINGER ** 2 || gapOf(part, piece.outline) > REACH) return undefined;
    return cellsBehind(maps, seen, this.reading.camera).has(maps.cellAt(at)) ? part : undefined;
  }

  /** Undefined if nothing would be left. */
  async takeAway(piece: Terrain, at: Point): Promise<Terrain | undefined> {
    const seen = pieceOf(await this.outliner(this.reading, at, this.farSide(piece, at)), this.thresholds.edge);
    const [part, rest] = await this.split(piece, at);
    const isPart = seen && areaOf(seen.outline) < LARGEST_PART * areaOf(piece.outline);
    if (isPart && part && rest) return { ...piece, outline: rest.outline };
    const bite = disc(at, FINGER + (polygonContains(piece.outline, at) ? inchesToEdge(at, piece.outline) : 0));
    const left = cutAway(piece.outline, [[bite]])[0]?.[0];
    const outline = left && withFewCorners(left);
    return outline && { ...piece, outline };
  }

  /** The piece under the tap, then the rest. Empty if the tap parts nothing. */
  async split(piece: Terrain, at: Point): Promise<Terrain[]> {
    const other = this.farSide(piece, at);
    const guesses = [await this.outliner(this.reading, at, other), await this.outliner(this.reading, other, at)];
    const maps = mapsOf(this.reading);
    const [own, others] = guesses.map(({ masks }) => masks.padded(maps.bounds).plane(MASK.hull));
    const lead = own!.map((odds, cell) => {
      const center = maps.centerOf(cell);
      return odds - others![cell]! + NEARNESS * (apart(center, other) - apart(center, at));
    });
    const side = bordersOf(maps, lead, 0).find((border) => polygonContains(border, at));
    const rest = side && cutAway(piece.outline, [[side]])[0]?.[0];
    const tapped = rest && cutAway(piece.outline, [[rest]])[0]?.[0];
    const outlines = tapped ? [tapped, rest].flatMap((border) => [withFewCorners(border) ?? []]) : [];
    if (outlines.length < 2 || outlines.some((outline) => outline.length < 3)) return [];
    return outlines.map((outline, i) => ({ kind: kindOf(guesses[i]!), outline, height: heightOf(guesses[i]!) }));
  }

  /** The middle of the third of a piece that is farthest from a tap. */
  private farSide({ outline }: Terrain, at: Point): Point {
    const maps = mapsOf(this.reading);
    const spots = [...outline, ...cellsInside(maps, outline).map((cell) => maps.centerOf(cell))];
    return average(spots.sort((a, b) => apart(b, at) - apart(a, at)).slice(0, Math.ceil(spots.length / 3)));
  }
}
