import type { BaseSize } from '../../geometry/footprint';

/** A base's size and shape as the network sees them. */
export interface SizeEstimate {
  readonly lengthMm: number;
  readonly widthMm: number;
  /** The typical error of either, as a share of it. */
  readonly error: number;
  /** Log odds of each shape. */
  readonly shapes: Readonly<Record<BaseSize['shape'], number>>;
}

const round = (diameterMm: number): BaseSize => ({ shape: 'round', diameterMm });
const oval = (lengthMm: number, widthMm: number): BaseSize => ({ shape: 'oval', lengthMm, widthMm });
const rect = (lengthMm: number, widthMm: number): BaseSize => ({ shape: 'rect', lengthMm, widthMm });

const COMMON_SIZES: readonly BaseSize[] = [
  ...[25, 28.5, 32, 40, 50, 60, 80, 90, 100, 130, 160].map(round),
  ...[oval(60, 35), oval(75, 42), oval(90, 52), oval(105, 70), oval(120, 92), oval(150, 95), oval(170, 105)],
  ...[rect(20, 20), rect(25, 25), rect(40, 40), rect(50, 50), rect(50, 25)],
];
const RARE_SIZES: readonly BaseSize[] = [
  ...[20, 65].map(round),
  ...[rect(30, 30), rect(40, 20), rect(60, 30), rect(60, 40), rect(75, 50), rect(100, 50)],
];

/** In log odds: how much better a size must fit to be chosen over a common one, or over one in an army list. */
const RARE_HANDICAP = 2;
const UNLISTED_HANDICAP = 6;
/** Keeps a base of an unheard-of size from being given the wrong shape merely because that comes in its size. */
const WORST_STANDARD_MISFIT = 4;
/** A base that is further than this share from the best size keeps its measured size. */
const FURTHEST_SNAP = 0.18;
/** Beyond the largest round base, it is a monster's limbs that are measured: up to so many typical errors of them. */
const MONSTER = { fromMm: 160, errors: 4 };

export const sidesMm = (size: BaseSize): [length: number, width: number] =>
  size.shape === 'round'
    ? [size.diameterMm, size.diameterMm]
    : [Math.max(size.lengthMm, size.widthMm), Math.min(size.lengthMm, size.widthMm)];

/** How far the length and the width are from the estimate, as shares. */
function offsets(size: BaseSize, { lengthMm, widthMm }: SizeEstimate): [number, number] {
  const [length, width] = sidesMm(size);
  return [Math.abs(Math.log(length / lengthMm)), Math.abs(Math.log(width / widthMm))];
}

function likeliest(estimate: SizeEstimate, listed: readonly BaseSize[]): BaseSize {
  const rate = (sizes: readonly BaseSize[], handicap: number, worst: number): { size: BaseSize; cost: number }[] =>
    sizes.map((size) => {
      const [length, width] = offsets(size, estimate);
      const misfit = (length + width) / 2 / Math.max(0.015, estimate.error);
      return { size, cost: Math.min(misfit, worst + misfit / 10) + handicap - estimate.shapes[size.shape] };
    });
  const options = [
    ...rate(listed, -UNLISTED_HANDICAP, Infinity),
    ...rate(COMMON_SIZES, 0, WORST_STANDARD_MISFIT),
    ...rate(RARE_SIZES, RARE_HANDICAP, WORST_STANDARD_MISFIT),
  ];
  return options.reduce((best, option) => (option.cost < best.cost ? option : best)).size;
}

/** The likeliest real size. `listed` are the sizes in the army lists. */
export function snapSize(estimate: SizeEstimate, listed: readonly BaseSize[] = []): BaseSize {
  const size = likeliest(estimate, listed);
  const furthest = Math.max(FURTHEST_SNAP, estimate.lengthMm > MONSTER.fromMm ? MONSTER.errors * estimate.error : 0);
  const fits = listed.includes(size) || Math.max(...offsets(size, estimate)) <= furthest;
  const [lengthMm, widthMm] = fits ? sidesMm(size) : [Math.round(estimate.lengthMm), Math.round(estimate.widthMm)];
  return size.shape === 'round' ? round((lengthMm + widthMm) / 2) : { shape: size.shape, lengthMm, widthMm };
}
