import { statOf } from '../../../game/army/loadout';
import { rollDice } from '../../../game/dice';
import type { PlacedGame, PlacedUnit } from '../../../game/game';
import type { ModelId, UnitId } from '../../../game/ids';
import { refuse } from '../../../game/refusal';
import { settingOf } from '../../../game/settings';
import { tapeIn } from '../../../game/table-rules';
import { enemiesOf, findUnit, hasRule, leaderOf, modelsOnTable, nameOf, unitById } from '../../../game/units/units';
import { lengthFigure } from '../../../game/words/lengths';
import { capitalised, plural } from '../../../game/words/wording';
import { WHOLE_INCHES } from '../../../geometry/tape';
import { choiceOf, groundsOf, opponents } from '../../kit/shooting';
import { switchMove } from '../../kit/unit-state';
import type { Move, Ruleset, Verdict } from '../../ruleset';
import { RULES } from './settings';
import { NEW_ACTION, PHASES, spentModels, stateOf, withSpent, withState } from './state';
import { verdictOn, type Facts } from './verdict';
import { VISIBILITY } from './visibility';

type Objection = readonly [code: string, message: string];

export const unspent = (unit: PlacedUnit, ids: readonly ModelId[]): ModelId[] =>
  ids.filter((id) => !spentModels(unit).includes(id));

export const yetToFire = (unit: PlacedUnit): ModelId[] =>
  modelsOnTable(unit).flatMap(({ id, state }) => (state?.spent ? [] : id));

export const isShootingPhase = (game: PlacedGame): boolean =>
  PHASES[game.phase] === 'Action' || PHASES[game.phase] === 'Reaction' || settingOf(game, RULES.shootInAnyPhase);

/** What stops a unit from choosing a target, to shoot at or to mark. */
function objectionToTargeting(
  game: PlacedGame,
  shooter: PlacedUnit,
  { facts, reason }: Verdict<Facts>,
): Objection | undefined {
  const phase = PHASES[game.phase];
  if (facts.sight === 'unseen') return ['unseen', `${nameOf(shooter)} cannot target that unit. ${reason}`];
  if (facts.sight === 'ld-check') return ['needs-check', `${nameOf(shooter)} must first pass an Ld check.`];
  if (!isShootingPhase(game)) {
    return ['wrong-phase', `Units shoot in the Action and Reaction phases, and this is the ${phase} phase.`];
  }
  if (stateOf(shooter).finished) return ['finished', `${nameOf(shooter)} has finished shooting in this action.`];
  return undefined;
}

/** With no models `picked`, all that can fire do. */
export function objectionToFire(
  game: PlacedGame,
  shooter: PlacedUnit,
  verdict: Verdict<Facts>,
  picked: readonly ModelId[],
): Objection | undefined {
  const { modelsInRange, reason, unit } = verdict;
  const [name, targeting] = [nameOf(shooter), objectionToTargeting(game, shooter, verdict)];
  if (verdict.outcome === 'out-of-range') return ['out-of-range', `That unit is out of range. ${reason}`];
  if (stateOf(shooter).firedAt?.includes(unit)) {
    return ['same-target', `${name} has already rolled against that unit in this action.`];
  }
  if (targeting) return targeting;
  if (unspent(shooter, picked).length < picked.length) {
    return ['spent', 'Each model fires at one target in an action, and one of those has had its shot.'];
  }
  const short = picked.filter((id) => !modelsInRange.includes(id)).length;
  if (short > 0) return ['out-of-range', `${short} of the chosen models ${short === 1 ? 'is' : 'are'} out of range.`];
  if (unspent(shooter, modelsInRange).length === 0)
    return ['spent', `Every model of ${name} in range has had its shot.`];
  return undefined;
}

export function objectionToMark(game: PlacedGame, shooter: PlacedUnit, verdict: Verdict<Facts>): Objection | undefined {
  const [name, leader] = [nameOf(shooter), leaderOf(shooter)];
  if (!hasRule(shooter, 'taccom')) return ['no-taccom', `${name} has no TacCom.`];
  if (!leader) return ['no-leader', `Only a leader can place a TacCom marker, and ${name} has none.`];
  if (stateOf(shooter).marked || unspent(shooter, [leader.id]).length === 0)
    return ['spent', `The leader of ${name} has had its shot.`];
  return objectionToTargeting(game, shooter, verdict);
}

/** Ends the action if no model has a shot left, or no target is left for those that do. */
function afterShot(game: PlacedGame, id: UnitId): [PlacedGame, string] {
  const shooter = unitById(game, id);
  const waiting = yetToFire(shooter);
  const isOpen = (target: PlacedUnit): boolean => {
    if (stateOf(shooter).firedAt?.includes(target.id)) return false;
    const { facts, modelsInRange } = verdictOn(game, shooter, target);
    return facts.sight !== 'unseen' && unspent(shooter, modelsInRange).length > 0;
  };
  // A TacCom leader needs no range to mark a unit, so its shot is kept.
  const mayMark =
    hasRule(shooter, 'taccom') && !stateOf(shooter).marked && waiting.some((model) => model === shooter.leader);
  if (waiting.length > 0 && enemiesOf(game, shooter).some(isOpen)) return [game, ''];
  const losers = waiting.filter((model) => !mayMark || model !== shooter.leader);
  const lost = losers.length > 0 ? ` With no target left, ${plural(losers.length, 'model')} cannot fire.` : '';
  return [withState(withSpent(game, losers), shooter, { finished: !mayMark }), lost];
}

/** The players' own result, or one D6 for each point of Leadership, of which one must be at or under Nerve. */
function takeCheck(
  game: PlacedGame,
  unit: PlacedUnit,
  move: Move,
): { game: PlacedGame; result: 'passed' | 'failed'; told: string } {
  const choice = choiceOf(move, ['passed', 'failed', 'roll']);
  const verb = (result: string): string => (result === 'passed' ? 'passes' : 'fails');
  if (choice !== 'roll') return { game, result: choice, told: `${nameOf(unit)} ${verb(choice)} its Ld check` };
  const [leadership, nerve] = [statOf(unit, 'leadership'), statOf(unit, 'nerve')];
  if (leadership === undefined || nerve === undefined) {
    refuse('no-profile', `${nameOf(unit)} needs a Leadership and a Nerve before the app can roll for it.`);
  }
  const [rolled, dice] = rollDice(game, leadership);
  const result = dice.some((die) => die <= nerve) ? 'passed' : 'failed';
  const told = `${nameOf(unit)} rolls ${dice.join(', ') || 'no dice'} against Nerve ${nerve} and ${verb(result)} its Ld check`;
  return { game: rolled, result, told };
}

export const MOVES: Ruleset['moves'] = {
  'at-the-double': switchMove('atTheDouble', 'moves At The Double', 'is no longer moving At The Double', {
    goneToGround: undefined,
  }),
  'gone-to-ground': switchMove('goneToGround', 'Goes To Ground', 'gets up', { atTheDouble: undefined }),
  exposed: switchMove('exposed', 'is marked Exposed', 'is no longer marked Exposed'),

  check(before, move) {
    const [shooter, target] = opponents(before, move);
    const verdict = verdictOn(before, shooter, target);
    const { ldChecks = {} } = stateOf(shooter);
    if (Object.hasOwn(ldChecks, target.id)) {
      refuse('checked', `${nameOf(shooter)} has already made its check against ${nameOf(target)} this turn.`);
    }
    if (verdict.facts.sight !== 'ld-check') refuse('no-check', `No Ld check is called for. ${verdict.reason}`);
    const { game, result, told } = takeCheck(before, shooter, move);
    return {
      game: withState(game, shooter, { ldChecks: { ...ldChecks, [target.id]: result } }),
      text: `${told} to target ${nameOf(target)}.`,
      ...groundsOf(verdict),
    };
  },

  fire(before, move) {
    const [shooter, target] = opponents(before, move);
    const verdict = verdictOn(before, shooter, target);
    const picked = [...new Set(move.models)];
    const objection = objectionToFire(before, shooter, verdict, picked);
    if (objection) refuse(...objection);
    const firing = picked.length > 0 ? picked : unspent(shooter, verdict.modelsInRange);
    const { firedAt = [] } = stateOf(shooter);
    const fired = withState(withSpent(before, firing), shooter, { firedAt: [...firedAt, target.id] });
    const [game, lost] = afterShot(fired, shooter.id);
    const range = lengthFigure(tapeIn(before, WHOLE_INCHES), verdict.gap);
    const shot = `${plural(firing.length, 'model')} at ${nameOf(target)}, range ${range}`;
    return { game, text: `${nameOf(shooter)} fires ${shot}.${lost}`, ...groundsOf(verdict) };
  },

  mark(before, move) {
    const [shooter, target] = opponents(before, move);
    const verdict = verdictOn(before, shooter, target);
    const objection = objectionToMark(before, shooter, verdict);
    if (objection) refuse(...objection);
    const marking = withState(withSpent(before, [shooter.leader!]), shooter, { marked: true, marking: target.id });
    const [game, lost] = afterShot(marking, shooter.id);
    const text = `The leader of ${nameOf(shooter)} gives up its shot to mark ${nameOf(target)}.${lost}`;
    return { game, text, ...groundsOf(verdict) };
  },

  'mark-check'(before, move) {
    const unit = unitById(before, move.unit);
    const target = findUnit(before, stateOf(unit).marking);
    if (!target) refuse('no-marker', `${nameOf(unit)} has no marker waiting for its check.`);
    const { game: rolled, result, told } = takeCheck(before, unit, move);
    const game = withState(rolled, unit, { marking: undefined });
    if (result === 'failed') return { game, text: `${told}: the marker on ${nameOf(target)} is lost.` };
    const markedBy = [...new Set([...(stateOf(target).markedBy ?? []), unit.id])];
    return { game: withState(game, target, { markedBy }), text: `${told}: the marker on ${nameOf(target)} is active.` };
  },

  'new-action'(game, move) {
    const unit = unitById(game, move.unit);
    return {
      game: withState(withSpent(game, spentModels(unit), false), unit, NEW_ACTION),
      text: `${nameOf(unit)} starts another action.`,
    };
  },

  [VISIBILITY.name](game, move) {
    const [shooter, target] = opponents(game, move);
    const view = `The view of ${nameOf(target)} from ${nameOf(shooter)}`;
    const tell = (value?: string): string =>
      `${view} is ${value ? `ruled ${capitalised(value)}` : 'left to the camera'}.`;
    return VISIBILITY.take(game, move, [shooter, target], tell);
  },
};
