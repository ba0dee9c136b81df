import { distanceBetween, wholeInches } from '../../src/geometry/distance';
import { centerOf, outerRadius, type Footprint } from '../../src/geometry/footprint';
import { clipOutlines } from '../../src/geometry/offset';
import { signedArea, type Polygon } from '../../src/geometry/polygon';
import type { Terrain } from '../../src/geometry/terrain';
import { apart } from '../../src/geometry/vector';
import { rangeUncertainty, type Detection } from '../../src/tracking/observation';
import { sidesMm } from '../../src/vision/detector/base-sizes';
import type { Findings } from '../../src/vision/detector/types';
import type { TrueModel, Truth } from './scenes';

export interface Trial {
  readonly truth: Truth;
  readonly found: Pick<Findings, 'models' | 'terrain'>;
}

export interface Figures {
  /** Of the models with at least half their rim in view. */
  readonly recall: number;
  readonly precision: number;
  /** Inches, over pairs of found models from different units, within 36 in and at ground level. */
  readonly medianRangeError: number;
  readonly rangeError95: number;
  readonly sameWholeInch: number;
  /** The share of those range errors that lie within the pair's reported uncertainty. */
  readonly withinUncertainty: number;
  readonly medianUncertainty: number;
  readonly rightSize: number;
  readonly hulls: number;
  readonly terrain: number;
}

export type Pair = readonly [truth: TrueModel, found: Detection];

/** Each true model with the nearest detection that is on it and not taken by a nearer model. */
export function pairUp(truth: readonly TrueModel[], found: readonly Detection[]): Pair[] {
  const offset = ([a, b]: Pair): number => apart(centerOf(a.footprint), centerOf(b.footprint));
  const isClose = (pair: Pair): boolean =>
    offset(pair) <= Math.min(1.5, Math.max(0.5, (2 / 3) * outerRadius(pair[0].footprint)));
  const candidates = truth.flatMap((a) => found.map((b): Pair => [a, b]).filter(isClose));
  const pairs: Pair[] = [];
  for (const [a, b] of candidates.sort((p, q) => offset(p) - offset(q))) {
    if (!pairs.some((pair) => pair[0] === a || pair[1] === b)) pairs.push([a, b]);
  }
  return pairs;
}

/** Intersection over union. */
export function overlapOf(a: Polygon, b: Polygon): number {
  const area = (outline: Polygon): number => Math.abs(signedArea(outline));
  const common = clipOutlines([a], b).reduce((sum, part) => sum + area(part), 0);
  return common / (area(a) + area(b) - common);
}

const sameSize = (a: Footprint, b: Footprint): boolean =>
  a.shape !== 'polygon' && a.shape === b.shape && String(sidesMm(a)) === String(sidesMm(b));

const sameHull = (a: Footprint, b: Footprint): boolean =>
  a.shape === 'polygon' && b.shape === 'polygon' && overlapOf(a.points, b.points) >= 0.7;

const samePiece = (a: Terrain, b: Terrain): boolean =>
  a.kind === b.kind &&
  Math.abs(Math.log2(a.height / b.height)) <= 1 &&
  overlapOf(a.outline, b.outline) >= (a.kind === 'wall' ? 0.3 : 0.6);

function rangesOf(pairs: readonly Pair[]): { truth: number; found: number; bound: number }[] {
  const grounded = pairs.filter(([truth]) => (truth.elevation ?? 0) < 0.5);
  return grounded
    .flatMap(([a, foundA], i) =>
      grounded
        .slice(i + 1)
        .filter(([b]) => a.unit === undefined || a.unit !== b.unit)
        .map(([b, foundB]) => ({
          truth: distanceBetween(a.footprint, b.footprint),
          found: distanceBetween(foundA.footprint, foundB.footprint),
          bound: rangeUncertainty(foundA, foundB),
        })),
    )
    .filter(({ truth }) => truth <= 36);
}

const shareOf = <T>(items: readonly T[], test: (item: T) => boolean): number =>
  items.filter(test).length / items.length;

export const percentile = (values: readonly number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))] ?? NaN;

export function score(trials: readonly Trial[]): Figures {
  const paired = trials.map(({ truth, found }) => pairUp(truth.models, found.models));
  const foundFor = new Map(paired.flat());
  const ranges = paired.flatMap(rangesOf);
  const errors = ranges.map(({ truth, found }) => Math.abs(truth - found));
  const visible = trials.flatMap(({ truth }) => truth.models).filter(({ inView = 1 }) => inView >= 0.5);
  const isHull = ({ footprint }: TrueModel): boolean => footprint.shape === 'polygon';
  const pieces = trials.flatMap(({ truth, found }) =>
    truth.terrain.map((piece) => found.terrain.some((other) => samePiece(piece, other))),
  );
  return {
    recall: shareOf(visible, (model) => foundFor.has(model)),
    precision: foundFor.size / trials.flatMap(({ found }) => found.models).length,
    medianRangeError: percentile(errors, 0.5),
    rangeError95: percentile(errors, 0.95),
    sameWholeInch: shareOf(ranges, ({ truth, found }) => wholeInches(truth) === wholeInches(found)),
    withinUncertainty: shareOf(ranges, ({ truth, found, bound }) => Math.abs(truth - found) <= bound),
    medianUncertainty: percentile(
      ranges.map(({ bound }) => bound),
      0.5,
    ),
    rightSize: shareOf(
      [...foundFor].filter(([model]) => !isHull(model)),
      ([a, b]) => sameSize(a.footprint, b.footprint),
    ),
    hulls: shareOf(
      visible.filter(isHull),
      (hull) => foundFor.has(hull) && sameHull(hull.footprint, foundFor.get(hull)!.footprint),
    ),
    terrain: shareOf(pieces, Boolean),
  };
}
