import { trackFinder } from '../../game/board/bindings';
import { layOut } from '../../game/board/board';
import { decisionsIn, type PlacedGame, type PlacedUnit, type Step } from '../../game/game';
import type { UnitId } from '../../game/ids';
import type { Moment } from '../../game/history/journal';
import type { Tracks } from '../../game/board/miniature';
import { refuse } from '../../game/refusal';
import { isWipedOut, modelsOnTable } from '../../game/units/units';
import { centerOf } from '../../geometry/footprint';
import { apart } from '../../geometry/vector';
import { UNSETTLED, type Tap } from '../../protocol/taps';
import type { Prompt, Ruleset } from '../../rules/ruleset';
import type { Action } from '../steps';

/** What the rules ask of the players, about the game and about the moves that the camera has seen in this turn. */
function allPrompts(ruleset: Ruleset, game: PlacedGame, moment: Moment): Prompt[] {
  if (!ruleset.promptAfterMove || game.turn !== moment.game.turn) return ruleset.prompts(game);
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

const answers = (action: Action, { controls }: Prompt): boolean =>
  action.type === 'move' &&
  controls.some(({ move }) => move.name === action.move.name && move.unit === action.move.unit);

/** Corrections and casualties say what is so on the table, so nobody is asked whether they mean them. */
const CHOSEN: readonly Action['type'][] = ['move', 'next-phase', 'set-active', 'end-activation'];

interface Standing {
  readonly board: { readonly game: PlacedGame };
  readonly moment: Moment;
  readonly tracks: Tracks;
}

/** No prompt lapses in silence: the step's line in the log names it, and a player at a screen is warned first. */
export function mindingPrompts(ruleset: Ruleset, before: Standing, action: Action, step: Step, tap?: Tap): Step {
  const { board, moment, tracks } = before;
  const open = promptsIn(ruleset, board.game, moment).filter((prompt) => !answers(action, prompt));
  if (open.length === 0) return step;
  const after = layOut(decisionsIn(step.game), { tracks, lastSeen: moment.places }).game;
  const left = new Set(promptsIn(ruleset, after, moment).map(({ id }) => id));
  const lapsed = open.flatMap(({ id, text }) => (left.has(id) ? [] : text));
  if (lapsed.length === 0) return step;
  if (tap?.seen && !tap.anyway && CHOSEN.includes(action.type)) refuse(UNSETTLED, lapsed.join('\n'));
  return { ...step, text: `${step.text} Left unanswered: ${lapsed.map((text) => `“${text}”`).join(' ')}` };
}
