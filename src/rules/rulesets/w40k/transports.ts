import { bodiesOf, isWhollyWithin } from '../../../game/board/measuring';
import type { PlacedGame, PlacedUnit, Step } from '../../../game/game';
import { changeUnit, findUnit, isOnTable, nameOf, unitById } from '../../../game/units/units';
import { lengthWords, limitWords } from '../../../game/words/lengths';
import { RANGE_SLACK } from '../../../geometry/distance';
import { closestBy } from '../../../geometry/tape';
import { errorBetween } from '../../kit/battlefield';
import { tapeOf } from '../../kit/shoot-and-charge/encounter';
import type { Move, Prompt } from '../../ruleset';
import { moveOf } from './positions';

/** Inches from its transport that a unit is set down wholly within. */
const DISEMBARK = { usual: 3, urgent: 6 };

/** Inches from a transport that each model must be within to board it. */
const BOARD = 3;

/** Players lift a model straight off the table when its move would take it to the transport, so such a one is given its Move. */
export function boardingFault(game: PlacedGame, unit: PlacedUnit, transport: PlacedUnit): string | undefined {
  if (!isOnTable(transport)) return undefined;
  const [tape, hull] = [tapeOf(game), bodiesOf(game, transport)];
  const asLastSeen = { ...unit, models: unit.models.map((model) => ({ ...model, missing: undefined })) };
  const tooFar = bodiesOf(game, asLastSeen).flatMap((body, i) => {
    const { to, distance } = closestBy(tape, [body], hull);
    const [error, isLifted] = [errorBetween(body, to), unit.models[i]!.missing];
    const move = isLifted ? (moveOf(unit) ?? Infinity) : 0;
    return distance - error - move > BOARD + RANGE_SLACK ? { distance, error, isLifted } : [];
  });
  const [worst] = tooFar.sort((a, b) => b.distance - a.distance);
  if (!worst) return undefined;
  const where = `${worst.isLifted ? 'stood' : 'is'} ${lengthWords(tape, worst)} from ${nameOf(transport)}`;
  return `A model of ${nameOf(unit)} ${where}, and each must ${worst.isLifted ? 'move to' : 'be'} within ${limitWords(tape, BOARD)} to board.`;
}

function promptFor(game: PlacedGame, unit: PlacedUnit, transport: PlacedUnit): Prompt {
  const [tape, hull] = [tapeOf(game), bodiesOf(game, transport)];
  // Nobody is accused of what the camera's error could explain.
  const keepsWithin = (inches: number): boolean =>
    bodiesOf(game, unit).every((body) => isWhollyWithin(tape, hull, body, inches + errorBetween(body, hull[0]!)));
  const within = (inches: number): string => `wholly within ${limitWords(tape, inches)} of ${nameOf(transport)}`;
  const [id, move] = [`disembark-${unit.id}`, { name: 'disembark', unit: unit.id }];
  if (keepsWithin(DISEMBARK.usual))
    return {
      id,
      text: `${nameOf(unit)} is ${within(DISEMBARK.usual)}.`,
      controls: [{ label: 'Done', move, weight: 'main' }],
    };
  if (keepsWithin(DISEMBARK.urgent)) {
    const text = `${nameOf(unit)} is not ${within(DISEMBARK.usual)}. Only a combat or emergency disembarkation allows that.`;
    return { id, text, controls: [{ label: 'It is one', move: { ...move, value: 'urgent' } }] };
  }
  const text = `${nameOf(unit)} may not disembark there: it is not ${within(DISEMBARK.urgent)}.`;
  return { id, text, controls: [{ label: 'Allow it', move: { ...move, value: 'allowed' } }] };
}

/** Says of each unit that has left a transport whether it may stand where it does. */
export const disembarkPrompts = (game: PlacedGame): Prompt[] =>
  game.units.flatMap((unit) => {
    const transport = unit.disembarked && findUnit(game, unit.disembarked);
    return transport && isOnTable(transport) && isOnTable(unit) ? promptFor(game, unit, transport) : [];
  });

export function disembark(game: PlacedGame, move: Move): Step {
  const unit = unitById(game, move.unit);
  const how = move.value === 'urgent' ? ', in combat or emergency' : move.value ? ', as the players allow' : '';
  return {
    game: changeUnit(game, unit.id, () => ({ disembarked: undefined })),
    text: `${nameOf(unit)} disembarks${how}.`,
  };
}
