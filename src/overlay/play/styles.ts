import type { Game, PlacedUnit } from '../../game/game';
import { sameSide, sidesOf } from '../../game/units/units';
import type { TableSize } from '../../geometry/spaces';
import type { TerrainKind } from '../../geometry/terrain';
import { clamp } from '../../geometry/vector';
import { graveDoubts } from '../../rules/doubt/trial';
import type { Outcome } from '../../rules/ruleset';
import type { LabelRequest } from '../label-layout';
import type { Line, Tone } from '../shapes';

/** Each verdict has a symbol as well as a colour, so that neither colour blindness nor a coloured mat hides it. */
export const OUTCOME_STYLES: Readonly<Record<Outcome, { readonly tone: Tone; readonly symbol: string }>> = {
  target: { tone: 'green', symbol: '✓' },
  check: { tone: 'yellow', symbol: '?' },
  'out-of-range': { tone: 'blue', symbol: '↔' },
  unseen: { tone: 'vermilion', symbol: '✕' },
};

export const DOUBT_STYLE = { tone: 'orange', symbol: '≈' } as const;

/** A verdict that may be another never has its outcome's colour or symbol. */
export const styleOf = (verdict: {
  outcome: Outcome;
  doubts?: readonly { minor?: boolean }[];
}): { tone: Tone; symbol: string } => (graveDoubts(verdict).length > 0 ? DOUBT_STYLE : OUTCOME_STYLES[verdict.outcome]);

export const TERRAIN_TONES: Readonly<Record<TerrainKind, Tone>> = {
  woods: 'green',
  ruin: 'orange',
  building: 'white',
  wall: 'white',
  hill: 'yellow',
  rough: 'orange',
  paved: 'grey',
};

const NAMED_SIDES: ReadonlyMap<string, Tone> = new Map([
  ['red', 'vermilion'],
  ['blue', 'sky'],
]);
const SIDE_TONES: readonly Tone[] = ['vermilion', 'sky', 'yellow', 'pink'];

export function sideTones(game: Game): (side: string) => Tone {
  const sides = sidesOf(game);
  const named = sides.map((side) => NAMED_SIDES.get(side.toLowerCase()));
  const free = SIDE_TONES.filter((tone) => !named.includes(tone));
  const tones = named.map((tone) => tone ?? free.shift() ?? 'white');
  return (side) => tones[sides.findIndex((other) => sameSide({ side }, { side: other }))] ?? 'white';
}

/** Inches. Labels grow with the table, so that they are the same size on a screen that shows all of it. */
export function labelSizes({ width, depth }: TableSize): { large: number; small: number } {
  const large = clamp(Math.max(width, depth) / 38, 0.6, 1.7);
  return { large, small: 0.62 * large };
}

/** One part of the overlay. Its labels are laid out together with those of the other parts. */
export interface Layer {
  readonly lines: readonly Line[];
  readonly labels: readonly LabelRequest[];
}

/** The first is the most important: its labels get the best places, and its lines are drawn on top. */
export const merged = (layers: readonly (Layer | undefined)[]): Layer => ({
  lines: layers.toReversed().flatMap((layer) => layer?.lines ?? []),
  labels: layers.flatMap((layer) => layer?.labels ?? []),
});

export interface AidLayer extends Layer {
  /** The aid colours this unit's enemies, so they lose their side's colour and their names. */
  readonly facing?: PlacedUnit;
}

const LONGEST_NAME = 22;

/** A number at the end is kept, since twin units differ by nothing else. */
export function shortened(name: string): string {
  const letters = [...name];
  const number = / \d{1,3}$/.exec(name)?.[0] ?? '';
  return letters.length > LONGEST_NAME
    ? `${letters.slice(0, LONGEST_NAME - 1 - number.length).join('')}…${number}`
    : name;
}

/** Breaks a sentence into lines of about `width` characters. */
export const wrapped = (text: string, width: number): string =>
  text.replace(new RegExp(`(.{1,${width}})(?: |$)`, 'gu'), '$1\n').trimEnd();
