import { logitFrom, type Evidence } from '../../src/vision/survey/judge-models';
import type { Thresholds } from '../../src/vision/survey/thresholds';
import { sigmoid } from '../../src/vision/detector/planes';
import type { Findings } from '../../src/vision/detector/types';
import { piecesAmong, type Tried } from '../../src/vision/survey/find-pieces';
import type { Reading } from '../../src/vision/survey/reading';
import { agreementOf, markPieces, type MarkedPieces } from './marking';
import type { Labels } from './photos';

export interface Candidate extends Evidence {
  readonly isReal: boolean;
}

/** What the networks made of one photo, before any threshold. */
export interface Trial {
  readonly labels: Labels;
  readonly reading: Reading;
  readonly tried: readonly Tried[];
  readonly candidates: readonly Candidate[];
  readonly live: Findings;
}

export const shareOf = (marks: readonly (boolean | undefined)[]): number =>
  marks.filter(Boolean).length / marks.filter((mark) => mark !== undefined).length;

const steps = (from: number, to: number, step: number): number[] =>
  Array.from({ length: Math.round((to - from) / step) + 1 }, (_, i) => Number((from + i * step).toFixed(3)));

/** The option with the best mean score over itself and its neighbours, so that one lucky photo does not choose it. */
function smoothBest<T>(options: readonly T[], scoreOf: (option: T) => number): T {
  const scores = options.map((option) => scoreOf(option) || 0);
  const smooth = scores.map((score, i) => (scores[i - 1] ?? score) + score + (scores[i + 1] ?? score));
  return options[smooth.indexOf(Math.max(...smooth))]!;
}

export const joinMarks = (marks: readonly MarkedPieces[]): MarkedPieces => ({
  found: marks.flatMap(({ found }) => found),
  real: marks.flatMap(({ real }) => real),
});

/** Gives the marks of all pieces that reach a score. */
function markerOf(trials: readonly Trial[], thresholds: Thresholds): (least: number) => MarkedPieces {
  const pieces = trials.map(({ tried, reading }) => piecesAmong(tried, reading, thresholds));
  return (least) => {
    const marks = trials.map(({ labels }, i) =>
      markPieces(
        labels,
        pieces[i]!.filter(({ score }) => score >= least),
      ),
    );
    return joinMarks(marks);
  };
}

export const recallOf = ({ found }: MarkedPieces): number => shareOf(found.map(([, piece]) => piece !== undefined));

function meanOverlapOf({ found }: MarkedPieces): number {
  const overlaps = found.map(([truth, piece]) => (piece ? agreementOf(truth.outline, piece.outline) : 0));
  return overlaps.reduce((sum, overlap) => sum + overlap, 0) / overlaps.length;
}

/** Two pieces in a hundred. */
const BY_CHANCE = 0.02;

export function fitPieces(trials: readonly Trial[], start: Thresholds): Pick<Thresholds, 'edge' | 'offered' | 'sure'> {
  const edge = smoothBest(steps(0.3, 0.6, 0.05), (edge) => meanOverlapOf(markerOf(trials, { ...start, edge })(0.2)));
  const marker = markerOf(trials, { ...start, edge });
  const options = steps(0.1, 0.6, 0.025).map((least) => {
    const marks = marker(least);
    return { least, merit: recallOf(marks) * (shareOf(marks.real) || 0) };
  });
  // Players accept all offers in one tap, so of thresholds that are as good as chance can tell, the strictest is taken.
  const best = Math.max(...options.map(({ merit }) => merit));
  const offered = options.findLast(({ merit }) => merit >= best - BY_CHANCE)!.least;
  // The doubtful pieces should hold as many of the false offers, and as few of the real ones, as can be.
  const count = (least: number, isReal: boolean): number => marker(least).real.filter((mark) => mark === isReal).length;
  const [real, invented] = [count(offered, true), count(offered, false)];
  const sure = smoothBest(
    steps(offered, 0.7, 0.025),
    (least) => count(least, true) / real - count(least, false) / invented,
  );
  return { edge, offered, sure };
}

/** Keeps the weights finite on photos that have no mistakes. */
const SHRINKAGE = 0.04;

/** A false base costs one tap. A miniature that is ruled out must first be noticed, and then added. */
const COST_OF_A_MISS = 2;

/** Logistic regression, leaning toward keeping a base. */
export function fitBases(candidates: readonly Candidate[]): Thresholds['bases'] {
  const weights = { detector: 1, survey: 0, surround: 0, bias: 0 };
  const names = Object.keys(weights) as (keyof typeof weights)[];
  for (let round = 0; round < 20_000; round++) {
    const errors = candidates.map((one) => Number(one.isReal) - sigmoid(logitFrom(one, weights)));
    for (const name of names) {
      const pull = candidates.reduce((sum, one, i) => sum + errors[i]! * (name === 'bias' ? 1 : one[name]), 0);
      weights[name] += (0.3 * (pull - SHRINKAGE * weights[name])) / candidates.length;
    }
  }
  weights.bias += Math.log(COST_OF_A_MISS);
  for (const name of names) weights[name] = Number(weights[name].toFixed(2));
  return weights;
}
