import type { Game, PlacedGame, PlacedUnit, Step } from '../../game/game';
import type { UnitId } from '../../game/ids';
import { refuse } from '../../game/refusal';
import { changeUnit, isOnTable, isWipedOut, nameOf, sameSide, sidesOf, unitById } from '../../game/units/units';
import { capitalised } from '../../game/words/wording';
import type { Ruleset } from '../ruleset';

const isSide = (side: string) => (other: string) => sameSide({ side }, { side: other });

/** The sides in order of play, from the one given. */
function sidesFrom(game: Game, side: string | undefined): string[] {
  const sides = sidesOf(game);
  const at = Math.max(0, sides.findIndex(isSide(side ?? '')));
  return [...sides.slice(at), ...sides.slice(0, at)];
}

export const sideToPlay = (game: Game): string => sidesFrom(game, game.active ?? game.first)[0]!;

/** Undefined in a game whose sides play each phase together. */
export const activeSide = ({ flow }: Ruleset, game: Game): string | undefined =>
  flow.order === 'together' ? undefined : sideToPlay(game);

/** The side whose turn follows within this round, if any. */
function nextSide(ruleset: Ruleset, game: Game): string | undefined {
  if (ruleset.flow.order !== 'side-by-side') return undefined;
  const sides = sidesFrom(game, game.first);
  return sides[sides.indexOf(activeSide(ruleset, game)!) + 1];
}

/** What the button that ends the phase leads to. */
export function nextStepName(ruleset: Ruleset, game: Game): string {
  const { phases, round } = ruleset.flow;
  return game.phase < phases.length - 1 ? 'phase' : nextSide(ruleset, game) ? 'turn' : round.toLowerCase();
}

export function nextPhase(ruleset: Ruleset, before: PlacedGame): Step {
  const { phases, round } = ruleset.flow;
  const begin = (change: Partial<PlacedGame>, text: string): Step => ({
    game: ruleset.beginPhase({ ...before, ...change }),
    text,
  });
  const [phase, active] = [before.phase + 1, nextSide(ruleset, before)];
  if (phase < phases.length) return begin({ phase }, `The ${phases[phase]} phase begins.`);
  if (active) return begin({ phase: 0, active }, `${capitalised(active)}’s turn begins.`);
  const units = before.units.map(({ activated, ...unit }) => unit);
  return begin({ phase: 0, turn: before.turn + 1, active: undefined, units }, `${round} ${before.turn + 1} begins.`);
}

/** The players say whose go it is. Before anything has happened in a round, that side opens the later ones too. */
export function setActiveSide(ruleset: Ruleset, game: PlacedGame, side: string): Step {
  const active = sidesOf(game).find(isSide(side));
  if (!active || ruleset.flow.order === 'together') refuse('no-turns', `${capitalised(side)} has no turn of its own.`);
  const opening = game.phase === 0 && game.active === undefined && !game.units.some(({ activated }) => activated);
  return {
    game: opening ? { ...game, first: active } : { ...game, active },
    text: `${capitalised(active)} is to play.`,
  };
}

/** The units that have yet to be activated in this round. Passengers are among them, and reserves are not. */
export const unplayedIn = (game: PlacedGame): PlacedUnit[] =>
  game.units.filter((unit) => !unit.activated && (isOnTable(unit) || (unit.aboard && !isWipedOut(unit))));

/** Play passes to the next side that has a unit left to activate. */
export function endActivation(ruleset: Ruleset, before: PlacedGame, id: UnitId): Step {
  const unit = unitById(before, id);
  if (ruleset.flow.order !== 'alternating') refuse('no-activations', `Units do not take turns in ${ruleset.name}.`);
  if (unit.activated) refuse('activated', `${nameOf(unit)} has already had its activation.`);
  const game = changeUnit(before, id, () => ({ activated: true }));
  const hasUnitLeft = (side: string): boolean => unplayedIn(game).some((other) => sameSide(other, { side }));
  const [own, ...others] = sidesFrom(game, unit.side);
  return { game: { ...game, active: others.find(hasUnitLeft) ?? own }, text: `${nameOf(unit)} ends its activation.` };
}
