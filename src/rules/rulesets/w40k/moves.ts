import { LIMITS } from '../../../game/fields';
import type { Game, PlacedGame, PlacedUnit } from '../../../game/game';
import { refuse } from '../../../game/refusal';
import { changeUnit, nameOf, sameSide, unitById } from '../../../game/units/units';
import { reachFigure } from '../../../game/words/lengths';
import { isInReserve } from '../../kit/arrival';
import { tapeOf } from '../../kit/shoot-and-charge/encounter';
import { commonMoves } from '../../kit/shoot-and-charge/moves';
import { choiceOf } from '../../kit/shooting';
import { couldShoot } from '../../kit/shots';
import { switchMove, wordMove } from '../../kit/unit-state';
import { sideToPlay } from '../../referee/turn-flow';
import type { Ruleset } from '../../ruleset';
import { TYPES } from './concealment';
import { secure, settleObjectives } from './objectives';
import { CHARGE_RANGE, chargeBar, engagedWith } from './positions';
import { stateOf, type State } from './state';
import { disembark } from './transports';
import { verdictOn } from './verdict';

export const MOVES: Ruleset['moves'] = {
  ...commonMoves({
    verdictOn,
    afterShot: { fired: true },
    judgeCharge(game, charger, distance, { mayCharge, chargeRoll }) {
      const bar = chargeBar(game, charger);
      if (bar) refuse('no-charge', `${nameOf(charger)} may not charge ${bar}.`);
      if (!mayCharge)
        refuse('out-of-range', `At ${distance}, it is not within ${reachFigure(tapeOf(game), CHARGE_RANGE)}.`);
      return ` at ${distance}, and needs ${chargeRoll}`;
    },
  }),
  secure,
  disembark,
  advanced: switchMove('advanced', 'Advances', 'has not Advanced', { fellBack: undefined }),
  'fell-back': switchMove('fellBack', 'Falls Back', 'has not Fallen Back', { advanced: undefined }),
  'battle-shocked': switchMove('battleShocked', 'is battle-shocked', 'is no longer battle-shocked'),
  fired: wordMove('fired', 'has shot this turn', 'has not shot this turn'),
  'fired-last-turn': wordMove('firedLastTurn', 'shot last turn', 'did not shoot last turn'),

  keyword(game, move) {
    const [unit, type] = [unitById(game, move.unit), choiceOf(move, TYPES)];
    const rules = [...new Set([type, ...(unit.rules ?? [])])];
    if (rules.length > LIMITS.rules) refuse('limit', `A unit can have at most ${LIMITS.rules} keywords.`);
    return { game: changeUnit(game, unit.id, () => ({ rules })), text: `${nameOf(unit)} has the keyword ${type}.` };
  },
};

/** Objectives are settled after every phase. What a unit did lasts for the turn, and its shooting for one more. */
export function beginPhase(game: PlacedGame): Game {
  const hasHadItsTurn = (unit: PlacedUnit): boolean => !sameSide(unit, { side: sideToPlay(game) });
  const carried = (unit: PlacedUnit): State => {
    const { fired, battleShocked } = stateOf(unit);
    const mayHaveFired = (fired === undefined && hasHadItsTurn(unit) && couldShoot(unit)) || undefined;
    const kept: State = game.phase === 0 ? { battleShocked, firedLastTurn: fired, mayHaveFired } : stateOf(unit);
    const fights = kept.fights ?? (engagedWith(game, unit).length > 0 || undefined);
    return { ...kept, fights, firedAt: undefined, charging: undefined, arriving: isInReserve(unit) || undefined };
  };
  const units = game.units.map((unit) => ({ ...unit, state: carried(unit), disembarked: undefined }));
  return { ...game, units, objectives: settleObjectives(game) };
}
