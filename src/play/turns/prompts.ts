import { trackFinder } from '../../game/board/bindings';
import type { PlacedGame, PlacedUnit } from '../../game/game';
import type { UnitId } from '../../game/ids';
import type { Moment } from '../../game/history/journal';
import { settingOf } from '../../game/settings';
import { FOLLOW } from '../../game/table-rules';
import { isWipedOut, modelsOnTable } from '../../game/units/units';
import { centerOf } from '../../geometry/footprint';
import { apart } from '../../geometry/vector';
import type { Prompt, Ruleset } from '../../rules/ruleset';

/** What the rules ask of the players, about the game and, unless those are followed, about the moves of this turn. */
function allPrompts(ruleset: Ruleset, game: PlacedGame, moment: Moment): Prompt[] {
  if (!ruleset.promptAfterMove || settingOf(game, FOLLOW) || game.turn !== moment.game.turn)
    return ruleset.prompts(game);
  const tracksOf = trackFinder(game);
  const farthestMove = (unit: PlacedUnit): number =>
    tracksOf(modelsOnTable(unit).map(({ id }) => id)).reduce((most, track) => {
      const [from, to] = [moment.turnPlaces.get(track), moment.places.get(track)];
      return from && to ? Math.max(most, apart(centerOf(from.footprint), centerOf(to.footprint))) : most;
    }, 0);
  const afterMoves = game.units.flatMap((unit) => ruleset.promptAfterMove!(game, unit, farthestMove(unit)) ?? []);
  return [...ruleset.prompts(game), ...afterMoves];
}

/** Those that only a wiped-out unit could answer are left out. */
export function promptsIn(ruleset: Ruleset, game: PlacedGame, moment: Moment): Prompt[] {
  const gone = new Set<UnitId | undefined>(game.units.filter(isWipedOut).map(({ id }) => id));
  return allPrompts(ruleset, game, moment).filter(
    ({ controls }) => controls.length === 0 || controls.some(({ move }) => !gone.has(move.unit)),
  );
}
