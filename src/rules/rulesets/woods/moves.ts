import type { PlacedGame, Step, PlacedUnit } from '../../../game/game';
import { refuse } from '../../../game/refusal';
import { tapeIn } from '../../../game/table-rules';
import { isOnTable, nameOf, unitById } from '../../../game/units/units';
import { lengthWords } from '../../../game/words/lengths';
import type { Move, Ruleset, Verdict } from '../../ruleset';
import { choiceOf, groundsOf, isSwitchedOn, opponents } from '../../kit/shooting';
import { describeFear, fearOfCharge } from './fear';
import { AFTER_FIRING, isSightedFromOutside } from './history';
import { POSITION, standOf } from './position';
import { hasFired, ORDERS, rollAgainst, stateOf, withState, type State } from './state';
import { encounterOf, SOLIDS, verdictOn, type Facts } from './verdict';

export const SWITCHES = {
  hiddenMarker: 'Hidden marker',
  fired: 'Fired',
  actedLastTurn: 'Acted last turn',
  firedLastTurn: 'Fired last turn',
  sightedLastTurn: 'Sighted last turn',
} as const;
export type Switch = keyof typeof SWITCHES;

export function objectionToFire(
  shooter: PlacedUnit,
  verdict: Verdict<Facts>,
): [code: string, message: string] | undefined {
  const [name, { outcome, reason }] = [nameOf(shooter), verdict];
  if (hasFired(shooter)) return ['spent', `${name} has already fired this turn.`];
  if (outcome === 'unseen') return ['unseen', `${name} cannot fire at that unit. ${reason}`];
  if (outcome === 'out-of-range') return ['out-of-range', `That unit is out of range. ${reason}`];
  if (outcome === 'check') return ['needs-check', `${name} must first make its visibility roll.`];
  if (stateOf(shooter).fears?.some((fear) => fear.beforeFiring)) {
    return ['fear-first', `${name} must take its fear-of-charge test before it fires.`];
  }
  return undefined;
}

/** Calls off a unit's charge, and the test that it caused. */
function withoutCharge(game: PlacedGame, charger: PlacedUnit): PlacedGame {
  const charged = game.units.find((unit) => unit.id === stateOf(charger).charging);
  const fears = charged && stateOf(charged).fears?.filter((fear) => fear.from !== charger.id);
  return withState(charged ? withState(game, charged, { fears }) : game, charger, { charging: undefined });
}

function flip(game: PlacedGame, move: Move): Step {
  const [unit, on, key] = [unitById(game, move.unit), isSwitchedOn(move), move.name as Switch];
  const follows: Partial<Record<Switch, State>> = {
    fired: { firedBlindAt: undefined },
    firedLastTurn: { ...(on && stateOf(unit).mayHaveFired && AFTER_FIRING), mayHaveFired: undefined },
  };
  return {
    game: withState(game, unit, { [key]: on, ...follows[key] }),
    text: `${nameOf(unit)}: "${SWITCHES[key]}" is ${on ? 'set' : 'cleared'}.`,
  };
}

const told = (what: string) => (value?: string) => `${what} is ${value ? `ruled: ${value}` : 'left to the camera'}.`;

export const MOVES: Ruleset['moves'] = {
  ...Object.fromEntries(Object.keys(SWITCHES).map((key) => [key, flip])),

  order(game, move) {
    const [unit, order] = [unitById(game, move.unit), choiceOf(move, ORDERS)];
    return {
      game: withState(order === 'charge' ? game : withoutCharge(game, unit), unit, { order }),
      text: `${nameOf(unit)} is given the order: ${order.replace('-', ' ')}.`,
    };
  },

  nudged(game, move) {
    const unit = unitById(game, move.unit);
    return {
      game: withState(game, unit, { nudged: true }),
      text: `${nameOf(unit)} holds, although it was seen to move.`,
    };
  },

  roll(game, move) {
    const [shooter, target] = opponents(game, move);
    const [verdict, roll] = [verdictOn(game, shooter, target), choiceOf(move, ['passed', 'failed'])];
    if (rollAgainst(shooter, target)) {
      refuse('checked', `${nameOf(shooter)} has already rolled to see ${nameOf(target)} this turn.`);
    }
    if (typeof verdict.facts.result === 'string') refuse('no-check', `No roll is called for. ${verdict.reason}`);
    return {
      game: withState(game, shooter, { rolls: { ...stateOf(shooter).rolls, [target.id]: roll } }),
      text: `${nameOf(shooter)} ${roll === 'passed' ? 'passes' : 'fails'} its visibility roll against ${nameOf(target)}.`,
      ...groundsOf(verdict),
    };
  },

  fire(before, move) {
    const [shooter, target] = opponents(before, move);
    const verdict = verdictOn(before, shooter, target);
    const objection = objectionToFire(shooter, verdict);
    if (objection) refuse(...objection);
    const { facts, gap, notes } = verdict;
    const game = withState(before, shooter, {
      fired: true,
      firedBlindAt: facts.result === 'blind' ? target.id : undefined,
    });
    const shot = `${nameOf(shooter)} fires at ${nameOf(target)} (${facts.result as string}, ${lengthWords(tapeIn(game), gap)}).`;
    return {
      game: isSightedFromOutside(facts) ? withState(game, target, { sighted: true }) : game,
      text: [shot, ...notes].join(' '),
      ...groundsOf(verdict),
    };
  },

  charge(before, move) {
    const [charger, target] = opponents(before, move);
    if (stateOf(charger).charging === target.id)
      refuse('no-change', `${nameOf(charger)} is already charging that unit.`);
    const fear = fearOfCharge(encounterOf(before, charger, target), standOf(before, charger), standOf(before, target));
    const game = withState(withoutCharge(before, charger), charger, { order: 'charge', charging: target.id });
    const text = `${nameOf(charger)} charges ${nameOf(target)}`;
    if (!fear) return { game, text: `${text}.` };
    const fears = [...(stateOf(target).fears ?? []), { from: charger.id, ...fear }];
    return { game: withState(game, target, { fears }), text: `${text} out of the woods: ${describeFear(game, fear)}.` };
  },

  fear(game, move) {
    const [unit, result] = [unitById(game, move.unit), choiceOf(move, ['passed', 'failed'])];
    const [due, ...later] = stateOf(unit).fears ?? [];
    if (!due || (move.target && move.target !== due.from)) {
      refuse('no-check', `${nameOf(unit)} has no such fear-of-charge test to take.`);
    }
    return {
      game: withState(game, unit, { fears: later }),
      text: `${nameOf(unit)} ${result === 'passed' ? 'passes' : 'fails'} its fear-of-charge test.`,
    };
  },

  [POSITION.name](game, move) {
    const unit = unitById(game, move.unit);
    if (!isOnTable(unit)) refuse('off-table', `${nameOf(unit)} is not on the table.`);
    return POSITION.take(game, move, [unit], told(`The position of ${nameOf(unit)}`));
  },

  [SOLIDS.name](game, move) {
    const units = opponents(game, move);
    return SOLIDS.take(game, move, units, told(`The view from ${units.map(nameOf).join(' to ')}`));
  },
};
