import { handle, type FixAction, type Handlers, type TerrainAction, type UnitAction } from '../game/actions';
import type { Assigning } from '../game/units/assign';
import { FIX_ACTIONS } from './corrections/commands';
import type { Step } from '../game/game';
import { refuse } from '../game/refusal';
import { openOffers, settleOffers, type Offer } from '../game/table/offers';
import type { Statistic } from '../game/army/statistics';
import { TERRAIN_ACTIONS } from '../game/table/terrain';
import { UNIT_ACTIONS } from './units/commands';
import type { TurnCommand } from '../protocol/play';
import type { Ruleset } from '../rules/ruleset';
import { activeSide, endActivation, nextPhase, setActiveSide } from '../rules/referee/turn-flow';
import { enterTape, makeMove } from '../rules/referee/turns';
import { checkDeclared, declare } from './turns/hidden-ranges';
import { notingGuesses } from './corrections/unsure';

export interface Situation extends Assigning {
  readonly ruleset: Ruleset;
  readonly coherency: number;
  readonly statistics: readonly Statistic[];
  /** Those that are open now, and every one that a screen may still be showing. */
  readonly offers: readonly Offer[];
  readonly offered: readonly Offer[];
  readonly live: boolean;
}

function checkLive(live: boolean): void {
  if (!live) refuse('paused', 'Verdicts are paused until the camera sees the table again.');
}

const TURN_COMMANDS: Handlers<TurnCommand, Situation, Step> = {
  move({ game, ruleset, live }, { move }) {
    // Only what is aimed at a target depends on where the models stand.
    if (move.target) checkLive(live);
    if (move.target) checkDeclared(game, move.unit, move.target);
    return notingGuesses(game, ruleset, move, makeMove(ruleset, game, move));
  },
  tape({ game, ruleset, live }, { unit, target, inches }) {
    checkLive(live);
    checkDeclared(game, unit, target);
    return enterTape(ruleset, game, unit, target, inches);
  },
  'next-phase'({ game, ruleset }, { turn, phase, active }) {
    if (turn !== game.turn || phase !== game.phase || (active && active !== activeSide(ruleset, game)))
      refuse('stale', 'The phase has just been changed.');
    return nextPhase(ruleset, game);
  },
  declare({ game, live }, { unit, target }) {
    checkLive(live);
    return declare(game, unit, target);
  },
  'set-active': ({ game, ruleset }, { side }) => setActiveSide(ruleset, game, side),
  'end-activation': ({ game, ruleset }, { unit }) => endActivation(ruleset, game, unit),
  'settle-terrain'({ game, offers, offered }, { accept, offers: ids }) {
    const chosen = ids
      ? openOffers(
          game,
          offered.filter(({ id }) => ids.includes(id)),
        )
      : offers;
    if (chosen.length === 0) refuse('stale', 'That terrain has already been dealt with.');
    return settleOffers(game, chosen, accept);
  },
};

export type Action = TurnCommand | UnitAction | FixAction | TerrainAction;

const ACTIONS: Handlers<Action, Situation, Step> = {
  ...TURN_COMMANDS,
  ...UNIT_ACTIONS,
  ...FIX_ACTIONS,
  ...TERRAIN_ACTIONS,
};

/** What an action that any player may take comes to. Throws a Refusal if it is not allowed. */
export const stepFor = (situation: Situation, action: Action): Step => handle(ACTIONS, situation, action);
