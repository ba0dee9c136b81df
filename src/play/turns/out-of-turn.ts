import type { Game, PlacedGame, PlacedUnit } from '../../game/game';
import { findUnit, nameOf, sameSide } from '../../game/units/units';
import { capitalised, listed } from '../../game/words/wording';
import { activeSide, unplayedIn } from '../../rules/referee/turn-flow';
import type { Move, Ruleset } from '../../rules/ruleset';
import { isDeploying } from '../table/setting-up';

/** Where sides take turns unit by unit: why this one should not be the one that plays now. */
function whyNotItsTurn(ruleset: Ruleset, game: PlacedGame, unit: PlacedUnit): string | undefined {
  if (ruleset.flow.order !== 'alternating') return undefined;
  if (unit.activated) return `${nameOf(unit)} has already had its activation.`;
  const side = activeSide(ruleset, game)!;
  // Until a unit has played or the players have said, nobody knows who opens the round.
  const isKnown = game.active !== undefined || (game.first !== undefined && game.turn === 1);
  const isWaiting = unplayedIn(game).some((other) => sameSide(other, { side }));
  return isKnown && isWaiting && !sameSide(unit, { side })
    ? `It is ${capitalised(side)}’s turn, and ${nameOf(unit)} is not theirs.`
    : undefined;
}

/** Why the unit should not be moving now. */
export function whyNotItsMove(ruleset: Ruleset, game: PlacedGame, unit: PlacedUnit): string | undefined {
  const { order, phases, sharedPhases } = ruleset.flow;
  if (order !== 'side-by-side') return whyNotItsTurn(ruleset, game, unit);
  const side = activeSide(ruleset, game)!;
  const mayMove = sameSide(unit, { side }) || sharedPhases?.includes(phases[game.phase]!) || isDeploying(ruleset, game);
  return mayMove ? undefined : `It is ${capitalised(side)}’s turn.`;
}

/** What is out of order in a step that leads to `after`. `isDeed` is set if its `move` is a shot or a charge. */
export function outOfTurn(
  ruleset: Ruleset,
  game: PlacedGame,
  after: Game,
  move: Move | undefined,
  isDeed: boolean,
): string[] {
  if (ruleset.flow.order !== 'alternating') return [];
  if (after.turn > game.turn) {
    const left = unplayedIn(game).map(nameOf);
    return left.length > 0 ? [`${listed(left)} ${left.length > 1 ? 'have' : 'has'} not played in this round.`] : [];
  }
  const actor = isDeed ? findUnit(game, move?.unit) : undefined;
  if (actor)
    return [whyNotItsTurn(ruleset, game, actor), ruleset.restraint?.(actor)].filter((why) => why !== undefined);
  const ended = game.units.find(({ id, activated }) => !activated && findUnit(after, id)?.activated);
  const why = ended && whyNotItsTurn(ruleset, game, ended);
  return why ? [why] : [];
}
