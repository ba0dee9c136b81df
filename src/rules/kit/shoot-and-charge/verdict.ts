import { carriedBy, surelyFiring } from '../../../game/army/armoury';
import { capitalised, plural } from '../../../game/words/wording';
import type { Prism } from '../../../geometry/sight';
import { limitText } from '../../../geometry/tape';
import { doubtOnCarriers } from '../../doubt/carriers';
import { unrangedIn } from '../../doubt/gaps';
import { lacksRange } from '../../lists/wargear';
import type { Detail, Finding, Verdict } from '../../ruleset';
import { idsOf, nameOfPrism, type Fighter } from '../battlefield';
import { lineOf } from '../ruler';
import { longestRange, shareOf, shortfall, whoeverCarries } from '../shooting';
import { COVER, isDoubtful, once, SIGHT, type Aim, type Encounter, type Volley } from './encounter';

/** Cover is the dearest part of a verdict, and one that is only a trial seldom needs it. So details wait to be asked for. */
export interface Wording extends Omit<Verdict, 'facts' | 'details'> {
  readonly details: () => Detail[];
}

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

function weaponDetail({ ruler }: Encounter, aim: Aim, seers: readonly Fighter[], words: Words): Detail {
  const { weapon, tally, spans, inRange } = aim;
  const { name, range } = weapon;
  if (range === undefined) return { label: name, text: 'its range is not in the list', models: [] };
  const band = words.band(aim);
  const doubts = spans.filter((span) => isDoubtful(span, range) || isDoubtful(span, band.limit)).length;
  const unsighted = inRange.some(({ from }) => !seers.includes(from));
  const [carried, upTo] = [carriedBy(tally.stock), tally.least < inRange.length];
  const parts = [
    `${upTo && carried === 1 ? 'perhaps' : shareOf(inRange.length, carried, upTo)} in range${unsighted ? ', firing indirectly' : ' and sight'}`,
    inRange.length > 0 && !upTo && band.text,
    doubts > 0 && `${Math.min(doubts, carried)} too close to call`,
  ];
  return {
    label: `${name} ${limitText(ruler.measure, range)}`,
    text: parts.filter(Boolean).join(', '),
    models: tally.able,
    doubtful: doubts > 0 || upTo || undefined,
  };
}

function outOfRange({ ruler, shooter }: Encounter): { headline: string; clause: string } {
  const [longest, isKnown] = [longestRange(shooter), unrangedIn(shooter).length === 0];
  if (longest) {
    const clause =
      ruler.closest.distance > longest
        ? shortfall(ruler.measure, shooter, ruler.closest)
        : `no model that sees it has a weapon ${isKnown ? 'in range' : 'that is known to reach'}`;
    return { headline: 'Out of range', clause };
  }
  return isKnown
    ? { headline: 'No ranged weapon', clause: 'the unit has no ranged weapon' }
    : { headline: 'Range not known', clause: 'the list gives no weapon a range' };
}

/** The players' word that `some` of `all` the models see, or have cover against them. */
function finding(
  encounter: Encounter,
  ruling: typeof SIGHT,
  some: readonly Fighter[],
  all: number,
  link: string,
): Finding {
  const units = [encounter.shooter, encounter.target];
  if (some.length === 0 || some.length === all) return ruling.finding(units, some.length > 0 ? 'yes' : 'no');
  return ruling.finding(units, 'yes', `${ruling.labelOf('yes')} ${link} ${some.length}`, idsOf(some));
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
  const details = (): Detail[] =>
    aims
      .filter(({ tally, spans }) => carriedBy(tally.stock) > 0 && (shoots || spans.length > 0))
      .filter(({ weapon }) => weapon.range !== undefined || lacksRange(weapon))
      .map((aim) => weaponDetail(encounter, aim, seers, words));
  const tallies = aims.map(({ tally }) => tally);
  const common = {
    unit: target.id,
    notes: [],
    details,
    gap,
    sightLine: line ?? ([gap.from, gap.to] as const),
    modelsInRange,
    findings: [() => finding(encounter, SIGHT, seers, all, 'by')],
    doubts: doubtOnCarriers(encounter.shooter, tallies),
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
  const seen = encounter.ruling(SIGHT)
    ? `The players say it is seen${seers.length < all ? who : ''}`
    : `It is seen${who}`;
  if (!shoots) {
    const { headline, clause } = outOfRange(encounter);
    return { ...common, outcome: 'out-of-range', headline, reason: `${seen}, but ${clause}.` };
  }
  const ruled = encounter.ruling(COVER) === undefined ? '' : ', the players say';
  const [whoever, upTo] = [whoeverCarries(tallies), surelyFiring(tallies) < modelsInRange.length];
  return {
    ...common,
    findings: [...common.findings, () => finding(encounter, COVER, words.cover().against, seers.length, 'from')],
    details() {
      const { text, against } = words.cover();
      return [...details(), { label: 'Cover', text: text + ruled, models: idsOf(against) }];
    },
    outcome: 'target',
    headline: all === 1 ? 'Can shoot' : capitalised(`${shareOf(modelsInRange.length, all, upTo)} can shoot`),
    tag: all === 1 ? undefined : `${upTo ? '≤' : ''}${modelsInRange.length}/${all}`,
    reason: whoever ? `${seen}, and ${whoever}.` : `${seen}.`,
  };
}

/** A verdict whose details and facts are worked out only if a screen, the log or the command line asks for them. */
export const withFacts = <Facts extends object>({ details, ...wording }: Wording, facts: () => Facts): Verdict<Facts> =>
  Object.defineProperties(wording, {
    details: { get: once(details), enumerable: true },
    facts: { get: facts, enumerable: true },
  }) as Verdict<Facts>;
