import { RANGE_SLACK } from '../../geometry/distance';
import { centerOf, type Footprint } from '../../geometry/footprint';
import type { Route } from '../../geometry/route/route';
import { SAME_PLACE } from '../../geometry/same-place';
import type { Point } from '../../geometry/spaces';
import { apart } from '../../geometry/vector';
import type { Place, PlacedGame, PlacedUnit } from '../game';
import type { ModelId, UnitId } from '../ids';
import { LOWEST_FLOOR, type Standing } from '../table/levels';
import { findUnit, modelsOnTable } from '../units/units';

export type Origins = ReadonlyMap<ModelId, Standing>;

/** Where the models of the units that have moved in this phase stood before. */
export interface Departures {
  readonly origins: Origins;
  /** The unit that moved last. */
  readonly unit?: UnitId;
  /** The rules have a place for its move in this phase. */
  readonly isRead?: boolean;
}

export const NO_DEPARTURES: Departures = { origins: new Map() };

export const originsIn = (unit: PlacedUnit | undefined): Origins =>
  new Map(unit?.models.map(({ id, footprint, elevation = 0 }) => [id, { footprint, elevation }]));

/** Whether two places of a model are more than `inches` or a storey apart. */
export const movedBetween = (from: Standing | undefined, to: Place | undefined, inches = SAME_PLACE): boolean =>
  !!from &&
  !!to &&
  (apart(centerOf(from.footprint), centerOf(to.footprint)) > inches ||
    Math.abs((to.elevation ?? 0) - from.elevation) >= LOWEST_FLOOR);

/** Compares two looks at the table, between which the players did nothing in the app. */
export function noteDepartures(departures: Departures, before: PlacedGame, after: PlacedGame): Departures {
  let { origins, unit: last } = departures;
  for (const unit of after.units) {
    const was = originsIn(findUnit(before, unit.id));
    if (!unit.models.some((model) => movedBetween(was.get(model.id), model))) continue;
    origins = new Map([...was, ...origins]);
    last = unit.id;
  }
  return origins === departures.origins ? departures : { origins, unit: last };
}

/** Forgets one unit's move, so that its next is measured from where it stands. */
export function endMove({ origins }: Departures, unit: PlacedUnit): Departures {
  return { origins: new Map([...origins].filter(([id]) => !unit.models.some((model) => model.id === id))) };
}

export interface Stride {
  readonly model: ModelId;
  readonly from: Footprint;
  readonly to: Footprint;
  /** The cheapest way, and what that costs; the straight line where there is no way through. */
  readonly path: readonly Point[];
  readonly distance: number;
  /** How far out the camera may have that. */
  readonly error: number;
  /** The part of that which is spent going up and down a ruin's floors. */
  readonly climb: number;
  readonly tooFar: boolean;
  readonly noWay: boolean;
  /** Terrain made it cost more than the straight line. */
  readonly hindered: boolean;
  /** The limit that it broke, if ground on its way sets one. */
  readonly cap?: number;
}

export interface Movement {
  readonly unit: PlacedUnit;
  readonly reach?: number;
  /** One for each model whose place is known, moved yet or not. */
  readonly strides: readonly Stride[];
  readonly outOfCoherency: readonly ModelId[];
}

/** Inches. */
const NOTICEABLE = 0.1;

/** Undefined when every model is back where it stood. */
export function movementOf(
  unit: PlacedUnit,
  { origins }: Departures,
  reach: number | undefined,
  outOfCoherency: readonly ModelId[],
  wayOf: (from: Standing, to: Standing) => { route?: Route; climb: number },
): Movement | undefined {
  // Nobody is accused of a move that is the camera's guess.
  const models = modelsOnTable(unit).filter(({ doubt }) => !doubt);
  const strides = models.map(({ id, footprint, elevation = 0, uncertainty = 0 }): Stride => {
    const origin = origins.get(id) ?? { footprint, elevation };
    const from = origin.footprint;
    const ends = [centerOf(from), centerOf(footprint)] as const;
    const straight = { path: ends, cost: apart(...ends) };
    const { route, climb } = wayOf(origin, { footprint, elevation });
    const { path, cost } = route ?? straight;
    const distance = cost + climb;
    // Nobody is accused of a move that the camera's error could explain.
    const error = Math.SQRT2 * uncertainty + RANGE_SLACK;
    const breaks = (limit = Infinity): boolean => distance > limit + error;
    const cap = breaks(route?.cap) ? route?.cap : undefined;
    const hindered = cost > straight.cost + NOTICEABLE;
    return {
      model: id,
      from,
      to: footprint,
      path,
      distance,
      error,
      climb,
      tooFar: breaks(cap ?? reach),
      noWay: !route,
      hindered,
      cap,
    };
  });
  if (strides.every(({ distance }) => distance <= SAME_PLACE)) return undefined;
  // A missing model may be what joins the others.
  const isWhole = !unit.models.some(({ missing }) => missing);
  const strayed = isWhole ? outOfCoherency.filter((id) => models.some((model) => model.id === id)) : [];
  return { unit, reach, strides, outOfCoherency: strayed };
}
