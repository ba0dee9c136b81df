// Whether a model whose spot has changed a little, or a lot, is still the one that stood there.
import { outerRadius } from '../../geometry/footprint';
import { JITTER } from '../../geometry/same-place';
import { apart } from '../../geometry/vector';
import type { Camera } from '../../optics/camera';
import { ALIKE, looksApart, type Looks } from '../../tracking/looks';
import { apparentCenter, apparentFootprint, SURE, type Detection } from '../../tracking/observation';
import type { Stand } from '../../tracking/stand';
import type { Planes } from '../detector/planes';
import { likeness } from './difference';
import { cellsUnder, meanOver } from './stencils';
import type { Comparison, TableMemory } from './table-memory';

/** Shares of a base. Less change is noise or a neighbour's shadow; up to `part`, a neighbour may lean over it. */
const CHANGE = { least: 0.12, part: 0.45, most: 0.65 };
/** Correlations of its picture before and after: in other light, lit from another side, and partly overlaid. */
const LIKENESS = { relit: 0.93, shaded: 0.8, overlaid: 0.6 };
/** The share of what changed that now shows ground: under `buried`, something lies on it; over `gone`, nothing does. */
const BARED = { buried: 0.25, gone: 0.85 };
/** Ground shows through no base that has stayed, beyond this share of it. */
const MOST_BARED = 0.15;
/** Inches from a rim. What has come over this share of the ring lies over the base too, whatever its colour. */
const RING = { from: 0.4, to: 0.7, share: 0.75 };
/** What shows of an overlaid model: this share of its base and so like before, with this share round its rim changed. */
const REMNANT = { share: 0.15, likeness: 0.85, rim: 0.15 };

export interface Disturbance {
  readonly stand: Stand;
  /** The cells of its base, in the comparison's picture. */
  readonly cells: readonly number[];
  readonly share: number;
  readonly likeness: number;
}

/** Undefined if the spot has not changed. */
export function disturbanceOf(
  stand: Stand,
  camera: Camera,
  { now, before, change }: Comparison,
): Disturbance | undefined {
  const footprint = apparentFootprint(camera, stand.shown);
  const cells = cellsUnder(now, footprint);
  const share = meanOver(cells, (cell) => change[cell]!);
  if (share < CHANGE.least) return undefined;
  return { stand, cells, share, likeness: likeness(now, before, cellsUnder(now, footprint, JITTER)) };
}

export interface Aftermath extends Disturbance {
  readonly bared: number;
  /** The share of its base that was not like the ground. */
  readonly solidity: number;
  /** How it looked. What changed when it left tells it from the ground better than anything could before. */
  readonly looks: Looks;
  /** Something has come over a part of it from outside, or gone from there, and the rest is just as it was. */
  readonly isOverlaid: boolean;
  /** How far the colours on its spot are from what they were. */
  readonly recoloured: number;
}

/** Call once the comparison is committed. */
export function aftermathOf(
  disturbance: Disturbance,
  memory: TableMemory,
  { now, before, change }: Comparison,
): Aftermath {
  const indexOf = memory.indexer(now);
  const bared = meanOver(disturbance.cells, (cell) => change[cell]! * (1 - memory.foreign[indexOf(cell)]!));
  const footprint = apparentFootprint(memory.camera, disturbance.stand.shown);
  const near = new Set(cellsUnder(now, footprint, RING.from));
  const ring = cellsUnder(now, footprint, RING.to).filter((cell) => !near.has(cell));
  const isEngulfed = meanOver(ring, (cell) => change[cell]! * memory.foreign[indexOf(cell)]!) > RING.share;
  const solidity = meanOver(disturbance.cells, (cell) => Math.max(change[cell]!, memory.foreign[indexOf(cell)]!));
  const remnant = disturbance.cells.filter((cell) => change[cell] === 0);
  const own = new Set(disturbance.cells);
  const rim = [...near].filter((cell) => !own.has(cell));
  const isOverlaid =
    remnant.length >= REMNANT.share * own.size &&
    likeness(now, before, remnant) > REMNANT.likeness &&
    meanOver(rim, (cell) => change[cell]!) > REMNANT.rim;
  const looksIn = (picture: Planes, isModel?: Float32Array): Looks =>
    memory.colours.ofModel(picture, memory.camera, disturbance.stand.shown, isModel);
  const recoloured = looksApart(looksIn(before), looksIn(now));
  return {
    ...disturbance,
    isOverlaid,
    solidity,
    bared: isEngulfed ? 0 : bared / disturbance.share,
    looks: looksIn(before, change),
    recoloured,
  };
}

export const isPlainlyGone = ({ share, bared }: Aftermath): boolean => share > CHANGE.part && bared > BARED.gone;

export const isBuried = ({ bared }: Aftermath): boolean => bared < BARED.buried;

/** What leans over a model keeps its pattern when the model goes, but then only a part of the base changes. */
export const isRelit = ({ share, bared, likeness: alike }: Aftermath): boolean =>
  alike > LIKENESS.relit && (share > CHANGE.most || share * bared <= MOST_BARED);

export function hasStayed(aftermath: Aftermath, camera: Camera, found: readonly Detection[]): boolean {
  const { stand, share, bared, recoloured, likeness: alike } = aftermath;
  if (isRelit(aftermath) || ((aftermath.isOverlaid || alike > LIKENESS.shaded) && isBuried(aftermath))) return true;
  if (share * bared > MOST_BARED || recoloured > ALIKE) return false;
  const place = apparentCenter(camera, stand.shown);
  const onIt = found.find(
    (model) =>
      model.confidence >= SURE && apart(apparentCenter(camera, model), place) < outerRadius(stand.shown.footprint),
  );
  if (!onIt) return share < CHANGE.part && (share * bared < CHANGE.least / 2 || alike > LIKENESS.overlaid);
  const isInPlace = apart(apparentCenter(camera, onIt), place) <= Math.max(JITTER, onIt.uncertainty);
  return isInPlace && (share < CHANGE.part || alike > LIKENESS.overlaid);
}
