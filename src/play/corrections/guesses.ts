import type { PlacedGame, PlacedModel, PlacedUnit } from '../../game/game';
import type { UnitId } from '../../game/ids';
import { overrideOf, TAPE } from '../../game/overrides';
import { modelsOnTable, unitById } from '../../game/units/units';
import { centerOf, moveFootprint } from '../../geometry/footprint';
import { SAME_PLACE } from '../../geometry/same-place';
import type { Point } from '../../geometry/spaces';
import { rangeText } from '../../geometry/tape';
import { apart, lerp } from '../../geometry/vector';
import type { Ruleset, Verdict } from '../../rules/ruleset';
import { verdictSupposing } from './suppose';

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
function restsOn(game: PlacedGame, ruleset: Ruleset, shooter: PlacedUnit, verdict: Verdict, unit: PlacedUnit): boolean {
  const guessed = guessedIn(unit);
  if (guessed.length === 0) return false;
  if (guessed.length === modelsOnTable(unit).length) return true;
  const pair = [shooter, unitById(game, verdict.unit)] as const;
  const taped = overrideOf(game, TAPE, pair) !== undefined;
  const gist = ({ outcome, gap }: Verdict): string => `${outcome} ${taped || rangeText(ruleset.tape, gap.distance)}`;
  const without = { ...unit, models: unit.models.filter((model) => !guessed.includes(model)) };
  if (gist(verdictSupposing(game, ruleset, pair, without)) !== gist(verdict)) return true;
  if (taped) return false;
  return elsewhere(unit, pair[unit === shooter ? 1 : 0]).some((moved) => {
    const other = verdictSupposing(game, ruleset, pair, moved);
    return gist(other) !== gist(verdict) || other.modelsInRange.length !== verdict.modelsInRange.length;
  });
}

/** For each target whose verdict rests on a guess: the units, of it and the shooter, whose models are guessed. */
export function guessesUnder(
  game: PlacedGame,
  ruleset: Ruleset,
  shooter: PlacedUnit,
  verdicts: readonly Verdict[],
): Map<UnitId, PlacedUnit[]> {
  return new Map(
    verdicts.flatMap((verdict) => {
      const pair = verdict.brief ? [] : [shooter, unitById(game, verdict.unit)];
      const units = pair.filter((unit) => restsOn(game, ruleset, shooter, verdict, unit));
      return units.length > 0 ? [[verdict.unit, units] as const] : [];
    }),
  );
}
