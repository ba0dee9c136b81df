// Finds the phase that a move belongs in: the first, from now on, in which the ruleset can make sense of it.
import type { Game, PlacedGame, PlacedUnit } from '../../game/game';
import { changeUnit, sidesOf, unitById } from '../../game/units/units';
import { capitalised } from '../../game/words/wording';
import type { Ruleset } from '../ruleset';
import type { Meaning, SeenMove } from '../seen-move';
import { activeSide, nextPhase } from './turn-flow';

/** `phase`: only the present one is tried. `turn`: the rest of this turn too. `round`: until the turn has come round again. */
export type Horizon = 'phase' | 'turn' | 'round';

/** Tells one side's turn from another. Where the sides act together or unit by unit, a turn is the whole round. */
export const turnOf = (ruleset: Ruleset, game: Game): string =>
  ruleset.flow.order === 'side-by-side' ? `${game.turn} ${activeSide(ruleset, game)!}` : String(game.turn);

/** The game with one unit's models placed as in `placed`. */
export const withPlacesOf = (game: PlacedGame, placed: Pick<PlacedUnit, 'id' | 'models'>): PlacedGame =>
  changeUnit(game, placed.id, ({ models }) => ({
    models: models.map((model) => {
      const { footprint, elevation } = placed.models.find(({ id }) => id === model.id) ?? model;
      return { ...model, footprint, elevation };
    }),
  }));

/** Each phase ends with the unit still where it set out from, since that is how objectives stood then. */
export function meaningOf(ruleset: Ruleset, seen: SeenMove, horizon: Horizon): Meaning | undefined {
  const { phases, order } = ruleset.flow;
  const turns = order === 'side-by-side' ? sidesOf(seen.before).length : 1;
  const ahead = horizon === 'phase' ? 0 : phases.length * (horizon === 'turn' ? 1 : 1 + turns) - seen.before.phase - 1;
  let { before, movedIn } = seen;
  for (let passed = 0; ; passed++) {
    const game = withPlacesOf(before, seen.unit);
    const meaning = ruleset.readMove?.(game, { ...seen, unit: unitById(game, seen.unit.id), before, movedIn });
    if (meaning || passed === ahead) return meaning;
    before = nextPhase(ruleset, before).game as PlacedGame;
    if (before.phase === 0) movedIn = () => [];
  }
}

/** Such as "Round 2: Red’s Movement phase begins." Undefined if it is the same phase. */
export function newPhaseText(ruleset: Ruleset, before: Game, after: Game): string | undefined {
  const { round, phases, order } = ruleset.flow;
  if (turnOf(ruleset, before) === turnOf(ruleset, after) && before.phase === after.phase) return undefined;
  if (phases.length === 1) return `${round} ${after.turn} begins.`;
  const whose = order === 'side-by-side' ? `${capitalised(activeSide(ruleset, after)!)}’s ` : 'the ';
  const text = `${whose}${phases[after.phase]!} phase begins.`;
  return after.turn === before.turn ? capitalised(text) : `${round} ${after.turn}: ${text}`;
}
