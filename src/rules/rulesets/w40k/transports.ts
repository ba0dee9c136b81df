import { bodiesOf, isWhollyWithin } from '../../../game/board/measuring';
import type { PlacedGame, PlacedUnit, Step } from '../../../game/game';
import { changeUnit, findUnit, isOnTable, nameOf, unitById } from '../../../game/units/units';
import { limitWords } from '../../../game/words/lengths';
import { tapeOf } from '../../kit/shoot-and-charge/encounter';
import type { Move, Prompt } from '../../ruleset';

/** Inches from its transport that a unit is set down wholly within. */
const DISEMBARK = { usual: 3, urgent: 6 };

function promptFor(game: PlacedGame, unit: PlacedUnit, transport: PlacedUnit): Prompt {
  const [tape, hull] = [tapeOf(game), bodiesOf(game, transport)];
  // Nobody is accused of what the camera's error could explain.
  const keepsWithin = (inches: number): boolean =>
    bodiesOf(game, unit).every((body) =>
      isWhollyWithin(
        tape,
        hull,
        body,
        inches + Math.hypot(body.model.uncertainty ?? 0, hull[0]!.model.uncertainty ?? 0),
      ),
    );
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
