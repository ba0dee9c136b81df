import type { PlacedModel, PlacedUnit } from '../../game/game';
import { overrideOf, TAPE } from '../../game/overrides';
import { modelsOnTable, nameOf } from '../../game/units/units';
import { listed } from '../../game/words/wording';
import { centerOf, moveFootprint } from '../../geometry/footprint';
import { SAME_PLACE } from '../../geometry/same-place';
import type { Point } from '../../geometry/spaces';
import { rangeText } from '../../geometry/tape';
import { apart, lerp } from '../../geometry/vector';
import type { Doubt, Verdict } from '../ruleset';
import type { Trial } from './trial';

/** The models whose place, or who they are, the camera has guessed. */
export const guessedIn = (unit: PlacedUnit): PlacedModel[] => modelsOnTable(unit).filter(({ doubt }) => doubt);

/** Where else a guessed model may be: as near to `other` and as far as its error allows, and on its likely spots. */
function extremesOf({ footprint, uncertainty = 0, likelySpots = [] }: PlacedModel, other: PlacedUnit): Point[] {
  const center = centerOf(footprint);
  if (uncertainty <= SAME_PLACE) return [...likelySpots];
  const nearest = modelsOnTable(other)
    .map((model) => centerOf(model.footprint))
    .reduce((a, b) => (apart(b, center) < apart(a, center) ? b : a));
  const share = Math.min(1, uncertainty / apart(nearest, center));
  return [lerp(center, nearest, share), lerp(center, nearest, -share), ...likelySpots];
}

/** The unit with its guessed models at each of their extremes in turn. */
function elsewhere(unit: PlacedUnit, other: PlacedUnit): PlacedUnit[] {
  const extremes = new Map(guessedIn(unit).map((model) => [model, extremesOf(model, other)]));
  return Array.from({ length: Math.max(...[...extremes.values()].map(({ length }) => length)) }, (_, i) => ({
    ...unit,
    models: unit.models.map((model) => {
      const at = extremes.get(model)?.[i];
      return at ? { ...model, footprint: moveFootprint(model.footprint, at) } : model;
    }),
  }));
}

/** Whether the verdict would be another if the unit's guessed models were not there, or stood elsewhere. */
function restsOn(trial: Trial, unit: PlacedUnit): boolean {
  const { game, ruleset, shooter, target, verdict } = trial;
  const guessed = guessedIn(unit);
  if (guessed.length === 0) return false;
  if (guessed.length === modelsOnTable(unit).length) return true;
  const taped = overrideOf(game, TAPE, [shooter, target]) !== undefined;
  const gist = ({ outcome, gap }: Verdict): string => `${outcome} ${taped || rangeText(ruleset.tape, gap.distance)}`;
  const without = { ...unit, models: unit.models.filter((model) => !guessed.includes(model)) };
  if (gist(trial.with(without).verdict) !== gist(verdict)) return true;
  if (taped) return false;
  return elsewhere(unit, unit === shooter ? target : shooter).some((moved) => {
    const other = trial.with(moved).verdict;
    return gist(other) !== gist(verdict) || other.modelsInRange.length !== verdict.modelsInRange.length;
  });
}

export function doubtOnPlaces(trial: Trial): Doubt[] {
  const units = [trial.shooter, trial.target].filter((unit) => restsOn(trial, unit));
  const text = `This rests on a guess about ${listed(units.map(nameOf))}.`;
  return units.length > 0 ? [{ tag: 'unsure?', text, cure: { by: 'placing', units: units.map(({ id }) => id) } }] : [];
}
