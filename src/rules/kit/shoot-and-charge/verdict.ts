import type { ModelId } from '../../../game/ids';
import { plural } from '../../../game/words/wording';
import type { Prism } from '../../../geometry/sight';
import { hundredths } from '../../../geometry/tape';
import type { Detail, Verdict } from '../../ruleset';
import { nameOfPrism, type Fighter } from '../battlefield';
import { lineOf } from '../ruler';
import { COVER, isDoubtful, SIGHT, type Aim, type Encounter, type Volley } from './encounter';

export type Wording = Omit<Verdict, 'facts'>;

/** `Band` is a game's second count for each weapon. */
export interface VolleyFacts<Band> {
  readonly seenBy: number;
  readonly coverAgainst: number;
  readonly weapons: Record<string, { inRange: number } & Band>;
}

export const volleyFacts = <Band>(
  { seers, aims }: Volley,
  covered: readonly Fighter[],
  bandOf: (aim: Aim) => Band,
): VolleyFacts<Band> => ({
  seenBy: seers.length,
  coverAgainst: covered.length,
  weapons: Object.fromEntries(aims.map((aim) => [aim.weapon.name, { inRange: aim.inRange.length, ...bandOf(aim) }])),
});

/** A game's own words for a volley. */
export interface Words {
  /** The headline for a target that nobody sees. */
  readonly unseen: string;
  /** Why not, if the cause is not something in the way. */
  whyUnseen?(): { headline: string; reason: string } | undefined;
  /** What stops a line, if it is not terrain. */
  nameOfObstacle?(prism: Prism): string | undefined;
  /** The second count for a weapon, such as "4 in half range", and the limit that it turns on. */
  band(aim: Aim): { text: string; limit: number };
  /** Asked only when some weapon reaches. */
  cover(): { text: string; against: readonly Fighter[] };
}

export const idsOf = (fighters: readonly Fighter[]): ModelId[] => fighters.map(({ model }) => model.id);

export const shareOf = (some: number, all: number): string => `${some} of ${all}`;

function weaponDetail(aim: Aim, seers: readonly Fighter[], words: Words): Detail {
  const { weapon, carriers, spans, inRange } = aim;
  const { name, range } = weapon;
  if (range === undefined) return { label: name, text: 'its range is not in the list', models: [] };
  const band = words.band(aim);
  const doubts = spans.filter((span) => isDoubtful(span, range) || isDoubtful(span, band.limit)).length;
  const unsighted = inRange.some(({ from }) => !seers.includes(from));
  const parts = [
    `${shareOf(inRange.length, carriers.length)} in range${unsighted ? ', firing indirectly' : ' and sight'}`,
    inRange.length > 0 && band.text,
    doubts > 0 && `${doubts} too close to call`,
  ];
  return {
    label: `${name} ${range}″`,
    text: parts.filter(Boolean).join(', '),
    models: idsOf(inRange.map(({ from }) => from)),
    doubtful: doubts > 0 || undefined,
  };
}

function outOfRange({ ruler, longestRange, armaments }: Encounter): { headline: string; clause: string } {
  if (longestRange !== undefined) {
    const distance = hundredths(ruler.closest.distance);
    const clause =
      ruler.closest.distance > longestRange
        ? `at ${distance} in no weapon reaches it (the longest has ${longestRange} in)`
        : 'no model that sees it has a weapon in range';
    return { headline: 'Out of range', clause };
  }
  return armaments.some(({ carriers }) => carriers.length > 0)
    ? { headline: 'Range not known', clause: 'the list gives no weapon a range: add it under Units, Profile' }
    : { headline: 'No ranged weapon', clause: 'the unit has no ranged weapon' };
}

function unseenPart(encounter: Encounter, words: Words): Pick<Verdict, 'headline' | 'reason' | 'obstacle'> {
  if (encounter.ruling(SIGHT) === false) return { headline: words.unseen, reason: 'The players say it is not seen.' };
  const why = words.whyUnseen?.();
  if (why) return why;
  const { from, to } = encounter.ruler.closest;
  const { obstacle } = encounter.sightlines.look(from, to);
  const name = (obstacle && words.nameOfObstacle?.(obstacle)) ?? `the ${nameOfPrism(obstacle)}`;
  const reason = `No model has a clear line to it: the shortest is stopped by ${name}.`;
  return { headline: words.unseen, reason, obstacle: obstacle?.region[0] };
}

/** The verdict as far as shooting goes. */
export function shotVerdict(encounter: Encounter, { seers, line, aims }: Volley, words: Words): Wording {
  const { ruler, target } = encounter;
  const [gap, all] = [lineOf(ruler.closest), ruler.firers.length];
  const modelsInRange = [...new Set(aims.flatMap(({ inRange }) => idsOf(inRange.map(({ from }) => from))))];
  const shoots = modelsInRange.length > 0;
  const details = aims
    .filter(({ carriers, spans }) => carriers.length > 0 && (shoots || spans.length > 0))
    .map((aim) => weaponDetail(aim, seers, words));
  const common = {
    unit: target.id,
    notes: [],
    details,
    gap,
    sightLine: line ?? ([gap.from, gap.to] as const),
    modelsInRange,
  };
  if (seers.length === 0) {
    const unseen = { ...common, ...unseenPart(encounter, words) };
    return shoots
      ? { ...unseen, outcome: 'check', headline: 'Indirect only', tag: 'indirect' }
      : { ...unseen, outcome: 'unseen' };
  }

  const who =
    seers.length === all
      ? all === 1
        ? ''
        : ` by all ${all} models`
      : ` by ${seers.length} of ${plural(all, 'model')}`;
  const seen = encounter.ruling(SIGHT) ? 'The players say it is seen' : `It is seen${who}`;
  if (!shoots) {
    const { headline, clause } = outOfRange(encounter);
    return { ...common, outcome: 'out-of-range', headline, reason: `${seen}, but ${clause}.` };
  }
  const cover = words.cover();
  const ruled = encounter.ruling(COVER) === undefined ? '' : ', the players say';
  return {
    ...common,
    details: [...details, { label: 'Cover', text: cover.text + ruled, models: idsOf(cover.against) }],
    outcome: 'target',
    headline: all === 1 ? 'Can shoot' : `${shareOf(modelsInRange.length, all)} can shoot`,
    tag: all === 1 ? undefined : `${modelsInRange.length}/${all}`,
    reason: `${seen}.`,
  };
}

/** A verdict whose facts are worked out only if the log or the command line asks for them. */
export const withFacts = <Facts extends object>(wording: Wording, facts: () => Facts): Verdict<Facts> =>
  Object.defineProperty(wording, 'facts', { get: facts, enumerable: true }) as Verdict<Facts>;
