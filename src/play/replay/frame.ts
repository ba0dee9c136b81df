import type { Board } from '../../game/board/board';
import type { UnitId } from '../../game/ids';
import { boardAt } from '../../game/history/journal';
import { byId, type Miniature } from '../../game/board/miniature';
import { sizeText } from '../../game/table/layout';
import { HIDE_RANGES, tapeIn } from '../../game/table-rules';
import { changesBetween, NO_CHANGES, type Changes } from '../../game/board/trails';
import { enemiesOf, findUnit, isOnTable, nameOf } from '../../game/units/units';
import { capitalised, plural } from '../../game/words/wording';
import type { Footprint } from '../../geometry/footprint';
import { strideText, type Tape } from '../../geometry/tape';
import { onlyFor, shapesOf } from '../../overlay/overlay';
import { playOverlay } from '../../overlay/play/play-overlay';
import { solidLines, trailLines } from '../../overlay/play/trail-layer';
import type { Aiming } from '../../overlay/play/verdict-layer';
import type { Shape } from '../../overlay/shapes';
import { weighed } from '../../rules/doubt/weigh';
import type { SelectionView } from '../screens/play-state';
import { moveSchema, type Move, type Ruleset } from '../../rules/ruleset';
import { activeSide } from '../../rules/referee/turn-flow';
import { verdictsFor } from '../../rules/referee/turns';
import { natureOf } from '../commands';
import { describeSelection } from '../screens/describe';
import { asShown, mayKnow } from '../turns/hidden-ranges';
import type { ReplayStep } from './timeline';

/** Its labels have yet to be laid out, round what is to stay `clear`. */
export interface TableMap {
  readonly shapes: readonly Shape[];
  readonly clear: readonly Footprint[];
}

/** All that a screen shows of one step. */
export interface Frame extends TableMap {
  readonly board: Board;
  /** Such as "Turn 2 · Action". */
  readonly heading: string;
  readonly text: string;
  /** The reason that the app gave at the time, for an action that rested on a verdict. */
  readonly grounds?: string;
  /** The unit that the viewer chose, or else the one that moved or acted. */
  readonly unit?: UnitId;
  readonly movers: readonly UnitId[];
  /** Worked out from where the models stood. */
  readonly selection?: SelectionView;
}

const moveIn = ({ entry }: ReplayStep): Move | undefined => moveSchema.safeParse(entry?.action?.move).data;

function changesIn(step: ReplayStep, after = boardAt(step.after)): Changes {
  const { entry } = step;
  if (!entry || entry.replaced || entry.carried || natureOf(entry) === 'rebinding') return NO_CHANGES;
  return changesBetween(boardAt(step.before), after);
}

/** For each unit, how many of its models moved and how far. */
export function describeTrails({ trails }: Changes, tape: Tape): string {
  const sentences = [...new Set(trails.map(({ unit }) => unit))].map((unit) => {
    const distances = trails.filter((trail) => trail.unit === unit).map(({ distance }) => distance);
    const some = distances.length < unit.models.length ? `${plural(distances.length, 'model')} of ` : '';
    return `${some}${nameOf(unit)} moved ${distances.length > 1 ? 'up to ' : ''}${strideText(tape, Math.max(...distances))}.`;
  });
  return sentences.join(' ');
}

function textOf({ entry, after, inferred }: ReplayStep, changes: Changes, tape: Tape): string {
  if (!entry) return after.game.log.length > 0 ? 'The record of this game starts here.' : 'The table at the start.';
  if (entry.carried) return `The table is marked anew, at ${sizeText(entry.carried.table)}.`;
  if (entry.kind === 'table')
    return [describeTrails(changes, tape) || 'Models were moved, and put back.', inferred].filter(Boolean).join(' ');
  return `${{ action: '', undo: 'Undone: ', redo: 'Redone: ' }[entry.kind]}${entry.text ?? ''}`;
}

function headingOf(ruleset: Ruleset, { game }: Board): string {
  const side = activeSide(ruleset, game);
  const parts = [`${ruleset.flow.round} ${game.turn}`, side && capitalised(side), ruleset.flow.phases[game.phase]];
  return parts.filter(Boolean).join(' · ');
}

/** A board as a map from above, with what led to it. */
export function mapOf(board: Board, ruleset: Ruleset, changes: Changes, aiming?: Aiming): TableMap {
  // A recalled miniature counts as covered, which would be drawn as a doubt.
  const plain = (one: Miniature): Miniature => (one.state === 'covered' ? { ...one, state: 'seen' } : one);
  const miniatures = byId([...board.miniatures.values()].map(plain));
  const overlay = playOverlay({ board: { ...board, miniatures }, ruleset: asShown(board.game, ruleset), aiming });
  return {
    shapes: [...solidLines(board), ...shapesOf(onlyFor('screen', overlay)), ...trailLines(board.game, changes)],
    clear: [
      ...[...miniatures.values(), ...changes.fallen].map(({ footprint }) => footprint),
      ...changes.trails.map(({ from }) => from),
      ...overlay.flatMap(({ clear = [] }) => clear),
    ],
  };
}

/** All the targets of a chosen unit, or else the one that a move was aimed at. Hidden ranges stay hidden. */
function aimingAt(board: Board, ruleset: Ruleset, move?: Move, chosen?: UnitId): Aiming | undefined {
  const { game } = board;
  const shooter = findUnit(game, chosen ?? (move?.target && move.unit));
  if (!shooter || !isOnTable(shooter)) return undefined;
  const aimedAt = enemiesOf(game, shooter).filter(({ id }) => id === move?.target);
  const all = chosen ? verdictsFor(ruleset, game, shooter) : aimedAt.map((one) => ruleset.verdict(game, shooter, one));
  const known = all.filter(({ unit }) => mayKnow(game, shooter, unit));
  const verdicts = weighed(ruleset, game, shooter, known);
  const focus = verdicts.find(({ unit }) => shooter.id === move?.unit && unit === move.target)?.unit;
  return { shooter, verdicts, focus, picked: [] };
}

const withRangesHidden = (board: Board): Board => ({
  ...board,
  game: { ...board.game, settings: { ...board.game.settings, [HIDE_RANGES.key]: true } },
});

/**
 * `chosen` is a unit whose verdicts the viewer wants. With `hidesRanges` they are hidden even at a step from before the
 * house rule, where the models may stand as they do now. A step that was damaged in its file may throw.
 */
export function frameOf(step: ReplayStep, ruleset: Ruleset, chosen?: UnitId, hidesRanges = false): Frame {
  const move = moveIn(step);
  // A shot changes what its shooter may do, so its verdict is that of the moment before.
  const then = boardAt(move?.target ? step.before : step.after);
  const board = hidesRanges ? withRangesHidden(then) : then;
  const changes = changesIn(step, move?.target ? undefined : board);
  const aiming = aimingAt(board, ruleset, move, chosen);
  const logged = step.entry?.kind === 'action' ? step.after.game.log.at(-1) : undefined;
  return {
    board,
    heading: headingOf(ruleset, board),
    text: textOf(step, changes, tapeIn(board.game, ruleset.tape)),
    grounds: logged?.detail,
    unit: chosen ?? move?.unit ?? changes.trails[0]?.unit.id,
    movers: changes.trails.map(({ unit }) => unit.id),
    selection: aiming && describeSelection(board.game, asShown(board.game, ruleset), aiming),
    ...mapOf(board, ruleset, changes, aiming),
  };
}
