import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { settingOf } from '../../../game/settings';
import { nameOf } from '../../../game/units/units';
import { lengthWords, limitWords } from '../../../game/words/lengths';
import { plural } from '../../../game/words/wording';
import { lineTouches } from '../../../geometry/boundary';
import { Sightlines } from '../../../geometry/sight';
import { idsOf, nameOfPrism, type Fighter } from '../../kit/battlefield';
import { unitHas } from '../../kit/keywords';
import { lineOf } from '../../kit/ruler';
import {
  Encounter,
  isDoubtful,
  isWithin,
  once,
  shortestOf,
  type Aim,
  type Aiming,
  type Volley,
} from '../../kit/shoot-and-charge/encounter';
import {
  shotVerdict,
  volleyFacts,
  withFacts,
  type VolleyFacts,
  type Wording,
  type Words,
} from '../../kit/shoot-and-charge/verdict';
import { shareOf } from '../../kit/shooting';
import type { Detail, Verdict } from '../../ruleset';
import { goneToGroundRange, hiddenModelsOf, isSheltered, LARGE, loneLimitOf, needsKeyword } from './concealment';
import { CHARGE_RANGE, chargeBar, engagedWith, ENGAGEMENT, isEngaging, rollFor, spansAcross } from './positions';
import { RULES } from './settings';
import { phaseOf, stateOf } from './state';
import { fieldOf, groundOf } from './terrain';

export interface Facts extends VolleyFacts<{ inHalfRange: number }> {
  readonly fighters: number;
  readonly mayCharge: boolean;
  readonly chargeRoll: number | null;
  readonly hidden: number;
  readonly inMelee: boolean;
}

const halfOf = ({ weapon }: Aim): number => (weapon.range ?? 0) / 2;
const inHalfRange = (aim: Aim): number => aim.inRange.filter((span) => isWithin(span, halfOf(aim))).length;

function aimingAt({ game, ruler, target }: Encounter, hidden: readonly Fighter[]): Aiming {
  const [lone, detection] = [loneLimitOf(target), settingOf(game, RULES.detectionRange)];
  const pastDense = once(() => new Sightlines(groundOf(game).denseScreens, ruler.firers, ruler.targets));
  const isNear = (firer: Fighter, model: Fighter): boolean => {
    if (ruler.isWellBeyond(detection)) return false;
    const span = ruler.between([firer], [model]);
    if (!ruler.within(span, detection, 'detection range')) return false;
    return ruler.within(span, goneToGroundRange(game), 'Gone to Ground range') || pastDense().seesAllOf(firer, model);
  };
  return {
    indirect: 'indirectfire',
    mayAim: lone === undefined ? undefined : (firer) => ruler.within(ruler.nearestTo(firer), lone, 'Lone Operative'),
    notices: hidden.length === 0 ? undefined : (firer, model) => !hidden.includes(model) || isNear(firer, model),
  };
}

function coveredAgainst(encounter: Encounter, { seers }: Volley): Fighter[] {
  const { game, target, ruler, sightlines } = encounter;
  const inTheOpen = unitHas(target, 'stealth') ? [] : ruler.targets.filter((one) => !isSheltered(game, target, one));
  return encounter.covered(seers, (firer) => {
    const plain = inTheOpen.findIndex((model) => sightlines.seesAllOf(firer, model));
    // The model that one firer sees whole is the likeliest for the next.
    if (plain > 0) inTheOpen.unshift(...inTheOpen.splice(plain, 1));
    return plain < 0;
  });
}

function whyUnseen(encounter: Encounter, hidden: readonly Fighter[]): ReturnType<Required<Words>['whyUnseen']> {
  const { game, target, ruler, sightlines } = encounter;
  const hasLineTo = (models: readonly Fighter[], firers = ruler.firers): boolean =>
    firers.some((firer) => !sightlines.isWalledOff(firer) && models.some((one) => sightlines.look(firer, one).line));
  const lone = loneLimitOf(target);
  const tooFar = lone === undefined ? [] : ruler.firers.filter((firer) => !isWithin(ruler.nearestTo(firer), lone));
  if (tooFar.length === ruler.firers.length || hasLineTo(ruler.targets, tooFar))
    return {
      headline: 'Lone Operative',
      reason: `A Lone Operative is seen only from within ${limitWords(ruler.measure, lone!)}.`,
    };
  if (!hasLineTo(hidden)) return undefined;
  const which = hidden.length === ruler.targets.length ? 'It is' : 'The models in view are';
  const detection = settingOf(game, RULES.detectionRange);
  const isGone = hidden.some((model) => {
    const near = ruler.firers.filter((firer) => isWithin(ruler.between([firer], [model]), detection));
    return hasLineTo([model], near);
  });
  const [state, range] = isGone ? ['Gone to Ground behind dense', goneToGroundRange(game)] : ['Hidden in', detection];
  const reason = `${which} ${state} terrain, and seen only from within ${limitWords(ruler.measure, range)}.`;
  return { headline: 'Hidden', reason };
}

/** What lies on the shortest line and may make the charge longer. */
function detourOf({ game, ruler }: Encounter): string | undefined {
  const { from, to } = lineOf(ruler.closest);
  const solid = fieldOf(game).scene.obstacles.find(
    ({ effect, region }) => effect === 'solid' && lineTouches(from, to, region),
  );
  if (solid) return `the ${nameOfPrism(solid)} may add to it`;
  return ruler.closest.from.bottom === ruler.closest.to.bottom ? undefined : 'the climb may add to it';
}

/** The line on fighting or charging, with the word for the table in the phase that it is for. */
function closeCombat(
  encounter: Encounter,
  fighters: readonly Fighter[],
): { detail?: Detail } & Pick<Verdict, 'tag' | 'offersCharge'> {
  const { game, shooter, ruler } = encounter;
  const [{ closest, firers }, phase, bar] = [ruler, phaseOf(game), chargeBar(game, shooter)];
  if (fighters.length > 0) {
    const text = `engaged, ${shareOf(fighters.length, firers.length)} can fight`;
    return {
      detail: { label: 'Fight', text, models: idsOf(fighters) },
      tag: phase === 'Fight' ? `${fighters.length} fight` : undefined,
    };
  }
  const [inReach, atTheEnd] = [isWithin(closest, CHARGE_RANGE), isDoubtful(closest, CHARGE_RANGE)];
  if (!inReach && !atTheEnd) return {};
  if (bar) return { detail: { label: 'Charge', text: `not ${bar}`, models: [] } };
  const roll = rollFor(closest.distance);
  const [least, most] = [rollFor(closest.distance - closest.error), rollFor(closest.distance + closest.error)];
  const longest = limitWords(ruler.measure, CHARGE_RANGE);
  const [length, detour] = [lengthWords(ruler.measure, closest), detourOf(encounter)];
  const needs = atTheEnd
    ? `at ${length}, measure whether it is within ${longest}`
    : least === most
      ? `needs ${roll}+ on 2D6`
      : `needs ${least}+ ${most - least > 1 ? 'to' : 'or'} ${most}+ on 2D6, as ${length} is too close to call`;
  const text = detour ? `${needs}, and ${detour}` : needs;
  return {
    detail: { label: 'Charge', text, models: idsOf([closest.from]), doubtful: least !== most || atTheEnd || undefined },
    offersCharge: true,
    tag: phase === 'Charge' && inReach ? `charge ${roll}+` : undefined,
  };
}

/** What else may forbid a shot that range and sight allow. */
function objections({ game, shooter, target }: Encounter): {
  melee?: { headline: string; reason: string };
  notes: string[];
} {
  const [ours, theirs, { advanced, fellBack }] = [
    engagedWith(game, shooter),
    engagedWith(game, target),
    stateOf(shooter),
  ];
  const bound = theirs.length > 0 && !unitHas(target, ...LARGE) && !ours.includes(target);
  const melee = bound
    ? {
        headline: 'In melee',
        reason: `It is engaged with ${theirs.map(nameOf).join(' and ')}, which usually bars the shot.`,
      }
    : ours.length > 0
      ? {
          headline: ours.includes(target) ? 'In melee' : 'Shooter is engaged',
          reason: `${nameOf(shooter)} is engaged, so only some weapons may fire.`,
        }
      : undefined;
  const notes = [
    !bound && theirs.some((one) => one !== shooter) && 'It is engaged, but large enough to be shot at.',
    (advanced || fellBack) && `After ${advanced ? 'an Advance' : 'Falling Back'}, check which weapons may fire.`,
  ];
  return { melee, notes: notes.filter((note) => typeof note === 'string') };
}

function worded(encounter: Encounter, volley: Volley, words: Words, fighters: readonly Fighter[]): Wording {
  const { game, target } = encounter;
  const [shot, { detail, ...combat }] = [shotVerdict(encounter, volley, words), closeCombat(encounter, fighters)];
  const tag = combat.tag ?? (phaseOf(game) === 'Charge' || phaseOf(game) === 'Fight' ? undefined : shot.tag);
  const both = { ...shot, ...combat, tag, details: () => [...shot.details(), ...(detail ? [detail] : [])] };
  if (shot.modelsInRange.length === 0) return both;
  const { melee, notes } = objections(encounter);
  if (needsKeyword(game, target))
    notes.push('Its list does not say whether it is Infantry, which terrain would cover.');
  const forbidden = melee && ({ outcome: 'check', headline: melee.headline } as const);
  return { ...both, ...forbidden, notes, reason: [shot.reason, melee?.reason].filter(Boolean).join(' ') };
}

export function verdictOn(game: PlacedGame, shooter: PlacedUnit, target: PlacedUnit): Verdict<Facts> {
  const encounter = new Encounter(game, fieldOf(game), shooter, target, groundOf(game).screens);
  const { ruler } = encounter;
  const across = spansAcross(ruler);
  const fighters = across.filter(isEngaging).map(({ from }) => from);
  const hidden = hiddenModelsOf(game, target);
  const [aiming, nearest] = [aimingAt(encounter, hidden), shortestOf(across)];
  const rolling = phaseOf(game) === 'Charge' && !chargeBar(game, shooter);
  // In the Charge phase it is the roll that must be certain, and in the others the shot.
  const decide = (): { volley: Volley; gist: string } => {
    const volley = encounter.volley(aiming);
    const engaged = nearest && ruler.within(nearest, ENGAGEMENT, 'engagement range');
    const roll = Math.min(CHARGE_RANGE, rollFor(ruler.closest.distance));
    const rolls = rolling ? [roll - 1, roll].map((one) => ruler.within(ruler.closest, one, 'a charge roll of')) : [];
    return { volley, gist: [volley.gist, engaged, ...rolls].join() };
  };
  const { answer, closeCall } = ruler.judge(decide, ({ gist }) => gist);
  const { volley } = answer;
  const covered = once(() => coveredAgainst(encounter, volley));

  const facts = once((): Facts => {
    const mayCharge = !chargeBar(game, shooter) && isWithin(ruler.closest, CHARGE_RANGE);
    return {
      ...volleyFacts(volley, covered(), (aim) => ({ inHalfRange: inHalfRange(aim) })),
      fighters: fighters.length,
      mayCharge,
      chargeRoll: mayCharge ? rollFor(ruler.closest.distance) : null,
      hidden: hidden.length,
      inMelee: engagedWith(game, target).length > 0,
    };
  });

  const words: Words = {
    unseen: 'Not visible',
    whyUnseen: () => whyUnseen(encounter, hidden),
    band: (aim) => ({ text: `${inHalfRange(aim)} in half range`, limit: halfOf(aim) }),
    cover() {
      const [against, all] = [covered(), volley.seers.length];
      const some = against.length === all ? 'yes' : `against ${against.length} of the ${plural(all, 'model')} that see`;
      return { against, text: against.length === 0 ? 'none' : some };
    },
  };
  return withFacts({ ...worded(encounter, volley, words, fighters), closeCall }, facts);
}
