// How tall a model is, where nobody has said: by its base, its keywords, and how far its figure leans in the picture.
import { halfAxes, type Footprint } from '../../geometry/footprint';
import { halfWidthOf } from '../../geometry/route/route';
import { DEFAULT_MODEL_HEIGHT } from '../../geometry/sight';
import { MM_PER_INCH } from '../../geometry/spaces';
import { clamp } from '../../geometry/vector';
import { groupOf, heightOf } from '../army/loadout';
import type { Model, Unit } from '../game';
import { hasRule } from '../units/units';
import type { Leaning } from './miniature';

export interface Stature {
  readonly height: number;
  /** About four heights in five are right to within this. */
  readonly heightError: number;
}

/** Heights are spread by ratio, so `spread` is that of their logarithm. */
interface Belief {
  readonly height: number;
  readonly spread: number;
}

/** What usually stands on a base of so many millimetres across, in 28 mm scale. */
const BY_BASE: readonly (Belief & { readonly mm: number })[] = [
  { mm: 15, height: 1, spread: 0.2 },
  { mm: 25, height: DEFAULT_MODEL_HEIGHT, spread: 0.18 },
  { mm: 32, height: 1.6, spread: 0.2 },
  { mm: 40, height: 1.9, spread: 0.22 },
  { mm: 60, height: 2.6, spread: 0.3 },
  { mm: 100, height: 4.2, spread: 0.3 },
  { mm: 160, height: 6, spread: 0.3 },
];
/** A hull's height, as a share of its width. */
const HULL = { share: 0.7, least: 1.2, most: 5, spread: 0.28 };

/** The first that a model has counts. `pull` is how far, from 0 to 1, it outweighs the base. */
const BY_KEYWORD: readonly (Belief & { readonly words: readonly string[]; readonly pull: number })[] = [
  { words: ['towering'], height: 7, spread: 0.2, pull: 0.85 },
  { words: ['titanic', 'titan', 'gargantuan'], height: 6, spread: 0.3, pull: 0.6 },
  { words: ['swarm', 'swarms'], height: 0.8, spread: 0.3, pull: 1 },
  { words: ['monster', 'walker'], height: 3.8, spread: 0.28, pull: 0.4 },
  { words: ['mounted', 'cavalry', 'biker'], height: 2.1, spread: 0.18, pull: 0.6 },
  { words: ['vehicle'], height: 2.6, spread: 0.3, pull: 0.25 },
  { words: ['beast', 'beasts'], height: 1.5, spread: 0.3, pull: 0.5 },
  { words: ['infantry'], height: 1.5, spread: 0.18, pull: 0.3 },
];

const mixed = (a: Belief, b: Belief, share: number): Belief => ({
  height: a.height * (b.height / a.height) ** share,
  spread: a.spread + (b.spread - a.spread) * share,
});

function byBase(footprint: Footprint): Belief {
  if (footprint.shape === 'polygon')
    return { height: clamp(2 * HULL.share * halfWidthOf(footprint), HULL.least, HULL.most), spread: HULL.spread };
  const [long, short] = halfAxes(footprint);
  const mm = clamp(2 * MM_PER_INCH * Math.sqrt(long * short), BY_BASE[0]!.mm, BY_BASE.at(-1)!.mm);
  const next = Math.max(
    1,
    BY_BASE.findIndex((row) => row.mm >= mm),
  );
  const [smaller, larger] = [BY_BASE[next - 1]!, BY_BASE[next]!];
  return mixed(smaller, larger, (mm - smaller.mm) / (larger.mm - smaller.mm));
}

/** Of a figure's top, as shares of its base's radius: how far it stands out from the middle, and the spread of that. */
const TOP = { out: 0.3, spread: 0.4 };
/** Inches: how well the picture gives a figure's end. */
const EDGE_ERROR = 0.12;
/** The odds that what was measured is a shadow, a banner or a neighbour, against a perfect fit. */
const MISLEADS = 0.08;
const STEPS = Array.from({ length: 41 }, (_, i) => (i - 20) / 5);
/** The error that is stated, in spreads. */
const STATED = 1.645;

function withLeaning(belief: Belief, { reach, rim, perInch }: Leaning): Belief {
  const weights = STEPS.map((step) => {
    const height = belief.height * Math.exp(step * belief.spread);
    const misfit = (Math.max(rim, height * perInch + TOP.out * rim) - reach) / (EDGE_ERROR + TOP.spread * rim);
    return Math.exp(-(step ** 2) / 2) * (MISLEADS + Math.exp(-(misfit ** 2) / 2));
  });
  const total = weights.reduce((sum, weight) => sum + weight);
  const meanOf = (value: (step: number) => number): number =>
    STEPS.reduce((sum, step, i) => sum + value(step) * weights[i]!, 0) / total;
  const mean = meanOf((step) => step);
  const spread = belief.spread * Math.sqrt(meanOf((step) => (step - mean) ** 2));
  return { height: belief.height * Math.exp(mean * belief.spread), spread };
}

const tenths = (inches: number): number => Math.round(10 * inches) / 10;

export function statureOf(footprint: Footprint, keywords: readonly string[] = [], leaning?: Leaning): Stature {
  const known = BY_KEYWORD.find(({ words }) => words.some((word) => hasRule({ rules: keywords }, word)));
  const usual = known ? mixed(byBase(footprint), known, known.pull) : byBase(footprint);
  const { height, spread } = leaning ? withLeaning(usual, leaning) : usual;
  return { height: tenths(height), heightError: Math.max(0.1, tenths(STATED * spread * height)) };
}

/** Undefined for a model whose height has been typed, or is in its list. */
export function estimateFor(unit: Unit, model: Model, footprint: Footprint, leaning?: Leaning): Stature | undefined {
  if (heightOf(unit, model) !== undefined) return undefined;
  const group = groupOf(unit, model);
  const own = group?.rules ?? [];
  return statureOf(footprint, group?.attached && own.length > 0 ? own : [...own, ...(unit.rules ?? [])], leaning);
}
