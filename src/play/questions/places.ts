import type { PlacedGame, PlacedModel, PlacedUnit } from '../../game/game';
import { leftBehind } from '../../game/board/keeping';
import { isOnTable, nameOf } from '../../game/units/units';
import { plural } from '../../game/words/wording';
import { centerOf } from '../../geometry/footprint';
import { apart } from '../../geometry/vector';
import { guessedIn } from '../../rules/doubt/guesses';
import type { Button } from '../screens/play-state';
import type { Ruleset } from '../../rules/ruleset';
import { leavingButtons } from '../units/regrouping';
import type { Draft } from './draft';

const MOST_SPOTS = 3;
/** Inches. Nearer spots are one hiding place. */
const SPOTS_APART = 1;

/** Players take the rank and file as casualties, so a leader or a specialist is the likeliest to be still in play. */
function survivorsFirst(unit: PlacedUnit, models: readonly PlacedModel[]): PlacedModel[] {
  const isSpecial = ({ id, weapons, group }: PlacedModel): number => Number(id === unit.leader || !!(weapons ?? group));
  return models.toSorted((a, b) => isSpecial(b) - isSpecial(a));
}

/** The ways to say where one of the models is: on a likely spot, or wherever the player taps. */
function whereabouts(unit: PlacedUnit, unplaced: readonly PlacedModel[]): Pick<Draft, 'spots' | 'locates'> {
  const models = survivorsFirst(unit, unplaced);
  const spots = models
    .flatMap(({ id, footprint, missing, likelySpots = [] }) =>
      likelySpots
        .filter((at) => missing || apart(at, centerOf(footprint)) >= SPOTS_APART)
        .map((at, rank) => ({ id, at, rank })),
    )
    .sort((a, b) => a.rank - b.rank)
    .filter(({ at }, i, all) => all.slice(0, i).every((other) => apart(other.at, at) >= SPOTS_APART))
    .slice(0, MOST_SPOTS)
    .map(({ id, at }) => ({ at, command: { type: 'choose-spot' as const, model: id, at } }));
  return { spots, locates: models[0]!.id };
}

function casualtyButton(fallen: readonly PlacedModel[]): Button {
  const models = fallen.map(({ id }) => id);
  return { label: models.length === 1 ? 'Casualty' : 'Casualties', command: { type: 'casualties', models } };
}

export function aboutMissing(
  game: PlacedGame,
  ruleset: Ruleset,
  unit: PlacedUnit,
  gone: readonly PlacedModel[],
): Draft {
  const [models, one] = [gone.map(({ id }) => id), gone.length === 1];
  const movedOn = leftBehind(unit, ruleset.coherency.gap(game)).some((id) => models.includes(id));
  const keeping = movedOn ? `With ${one ? 'its' : 'their'} unit` : 'Still there';
  const buttons: Button[] = [
    { ...casualtyButton(gone), weight: 'main' },
    { label: keeping, command: { type: 'keep-models', models } },
    ...(ruleset.regroups && !isOnTable(unit) ? leavingButtons(game, unit) : []),
  ];
  const answers = whereabouts(unit, gone);
  const count = `${nameOf(unit)}: ${plural(gone.length, 'model')} ${one ? 'is' : 'are'}`;
  const text = answers.spots?.length
    ? `${count} gone. Where ${one ? 'is it' : 'are they'}?`
    : `${count} gone from the table.`;
  return { id: `missing-${unit.id}`, text, buttons, models, ...answers };
}

/** Not a question that needs an answer: play goes on with the guess. */
export function aboutGuess(unit: PlacedUnit): Draft[] {
  const guessed = guessedIn(unit);
  if (guessed.length === 0) return [];
  const [models, one] = [guessed.map(({ id }) => id), guessed.length === 1];
  const hidden = guessed.filter(({ doubt }) => doubt === 'hidden');
  const count = plural(guessed.length, 'model');
  const text =
    hidden.length === guessed.length
      ? `${nameOf(unit)}: ${count} ${one ? 'is' : 'are'} out of view, probably in the orange ring.`
      : `${nameOf(unit)}: the camera is unsure of the ${one ? 'model' : count} ringed in orange.`;
  const buttons: Button[] = [
    { label: 'Confirm', weight: 'main', command: { type: 'confirm-places', models } },
    ...(hidden.length > 0 ? [casualtyButton(hidden)] : []),
  ];
  return [{ id: `guess-${unit.id}`, text, buttons, models, ...whereabouts(unit, hidden[0] ? hidden : guessed) }];
}
