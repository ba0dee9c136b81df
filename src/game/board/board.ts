import { moveFootprint, outerRadius, turnFootprint } from '../../geometry/footprint';
import type { TableSize } from '../../geometry/spaces';
import type { Camera } from '../../optics/camera';
import { couldBeOn, onBase } from '../army/base';
import { straysOf } from './bindings';
import { spotAmong } from './free-spot';
import type { Binding, Fix, Game, Model, Override, PlacedGame, PlacedUnit, Unit } from '../game';
import { freeModelId, type ModelId, type TrackId } from '../ids';
import { groupOf, heightOf } from '../army/loadout';
import {
  byId,
  hasLeft,
  placeOf,
  recalled,
  type LastSeen,
  type Miniature,
  type Miniatures,
  type Tracks,
} from './miniature';
import { TAPE } from '../overrides';
import { isSame } from '../history/patch';
import { found } from '../refusal';
import { flatTerrain, onItsLevel } from '../table/levels';
import { estimateFor } from './stature';

/** The players' decisions laid over what the camera sees. It is worked out afresh, and never edited. */
export interface Board {
  /** The game that was laid out, less the corrections that have lapsed; the very same one if none has. */
  readonly decided: Game;
  /** That, with every unit's models where they stand. */
  readonly game: PlacedGame;
  /** Corrected; those in no unit too. */
  readonly miniatures: Miniatures;
  /** Uncorrected. */
  readonly sighted: Miniatures;
  /** The miniatures that no action has named yet, under the ids that they will then keep. */
  readonly strays: ReadonlyMap<ModelId, TrackId>;
  /** The models whose tracks the camera does not have, as after a file is opened. */
  readonly unfollowed: ReadonlySet<ModelId>;
  readonly camera?: Camera;
}

/** What a game is laid over. */
export interface Sightings {
  readonly tracks: Tracks;
  /** For the models whose tracks the camera has forgotten. */
  readonly lastSeen?: ReadonlyMap<TrackId, LastSeen>;
  readonly camera?: Camera;
}

/** The same list if nothing changed, so that nothing derived from it is worked out again. */
function keepIfSame<T>(before: T[] | undefined, after: T[]): T[] {
  return before?.length === after.length && before.every((item, i) => item === after[i]) ? before : after;
}

function sightingOf(binding: Binding, { tracks, lastSeen }: Sightings): Miniature | undefined {
  const id = binding.model;
  if ('placed' in binding) return { ...recalled(id, { footprint: binding.placed }), state: 'seen' };
  const [track, last] = [tracks.get(binding.track), lastSeen?.get(binding.track)];
  return track ? { ...track, id } : last && recalled(id, { ...last, missing: true });
}

/** On the floor that it is seen on. One that was put down out of view is where the camera guessed. */
export function onFloors({ eye, terrain, settledOffers }: Game, seen: Miniature): Miniature {
  if (!eye || terrain.length === 0 || (seen.doubtful && seen.state === 'covered')) return seen;
  return onItsLevel({ position: eye }, seen, flatTerrain(terrain), settledOffers.length > 0);
}

/** Inches. The camera is often a size out on a wider base, and a size there is half an inch of every range. */
const LARGE_RADIUS = 1.1;

function corrected(game: Game, sighted: Miniature, model: Model, fix: Fix | undefined, unit?: Unit): Miniature {
  const seen = fix?.elevation === undefined && !fix?.center ? onFloors(game, sighted) : sighted;
  const listed = unit && (groupOf(unit, model)?.base ?? unit.base);
  const base = model.base ?? (listed && couldBeOn(seen.footprint, listed) ? listed : undefined);
  let footprint = base ? onBase(seen.footprint, base) : seen.footprint;
  if (fix?.center) footprint = moveFootprint(footprint, fix.center);
  if (fix?.turnedDeg) footprint = turnFootprint(footprint, fix.turnedDeg);
  const state = fix?.present && seen.state === 'missing' ? 'covered' : seen.state;
  const { doubtful, likelySpots, ...sure } = seen;
  // The players' word on where it stands ends the camera's doubt, until it goes missing from there.
  const known =
    fix?.center && state !== 'missing' ? { ...sure, uncertainty: fix.uncertainty ?? seen.uncertainty } : seen;
  const unsized =
    unit && !(model.base ?? listed) && footprint.shape !== 'polygon' && outerRadius(footprint) > LARGE_RADIUS;
  const stature =
    unit && game.eye && (estimateFor(unit, model, footprint, seen.leaning) ?? { height: heightOf(unit, model)! });
  const told = {
    ...known,
    footprint,
    elevation: fix?.elevation ?? seen.elevation,
    state,
    ...(unsized && { unsized }),
    ...(stature && { stature }),
  };
  return fix?.pointed ? onFloors(game, told) : told;
}

/** Guesses a place among its unit for each model that is known only to be with it. It so moves when the unit does. */
function placeWithUnit(
  table: TableSize,
  members: readonly Miniature[],
  isWithUnit: (id: ModelId) => boolean,
): Miniature[] {
  const mates = members.filter(({ id, state }) => state !== 'missing' && !isWithUnit(id)).map((one) => one.footprint);
  return members
    .filter(({ id }) => isWithUnit(id))
    .map((lost) => {
      const around = mates.length > 0 ? mates : [lost.footprint];
      const { center, uncertainty } = spotAmong(table, lost.footprint, around, lost.likelySpots);
      const footprint = moveFootprint(lost.footprint, center);
      mates.push(footprint);
      return { ...lost, footprint, elevation: 0, uncertainty, doubtful: true };
    });
}

function withoutLapsed(binding: Binding, seen: Miniature | undefined): Binding {
  const { fix } = binding;
  if (!fix || !seen) return binding;
  const isOver = hasLeft(seen.footprint, fix.seenAt) || (fix.withUnit && seen.state !== 'missing');
  return isOver ? { ...binding, fix: undefined } : binding;
}

function stillHolds({ kind, anchors }: Override, miniatures: Miniatures): boolean {
  return anchors.every(({ model, at }) => {
    const miniature = miniatures.get(model);
    // A casualty may be the very model that the tape was laid to.
    return miniature ? !hasLeft(miniature.footprint, at) : kind !== TAPE;
  });
}

function idsIn({ units, loose, casualties }: Game): Set<ModelId> {
  const models = [...units.flatMap(({ models, waiting = [] }) => [...models, ...waiting]), ...loose];
  return new Set([...models.map(({ id }) => id), ...casualties]);
}

/** Units that are as they were on the `previous` board are the very same objects. */
export function layOut(game: Game, sightings: Sightings, previous?: Board): Board {
  const sighted = byId(game.bindings.flatMap((binding) => sightingOf(binding, sightings) ?? []));
  const bindings = keepIfSame(
    game.bindings,
    game.bindings.map((binding) => withoutLapsed(binding, sighted.get(binding.model))),
  );
  const fixes = new Map(bindings.map(({ model, fix }) => [model, fix]));
  const miniatures = new Map<ModelId, Miniature>();
  const correct = (model: Model, unit?: Unit): Miniature | undefined => {
    const seen = sighted.get(model.id);
    if (seen && (unit || seen.state !== 'missing'))
      miniatures.set(model.id, corrected(game, seen, model, fixes.get(model.id), unit));
    return miniatures.get(model.id);
  };

  const isWithUnit = (id: ModelId): boolean => fixes.get(id)?.withUnit ?? false;

  const before = byId(previous?.game.units ?? []);
  const units = game.units.map((unit): PlacedUnit => {
    const members = unit.models.flatMap((model) => correct(model, unit) ?? []);
    for (const guess of placeWithUnit(game.table, members, isWithUnit)) miniatures.set(guess.id, guess);
    const models = unit.models.flatMap((model) => {
      const miniature = miniatures.get(model.id);
      const estimate = miniature?.stature?.heightError === undefined ? undefined : miniature.stature;
      return miniature ? { ...model, ...placeOf(miniature), ...estimate } : [];
    });
    const [was, now] = [before.get(unit.id), { ...unit, models }];
    return was && isSame(was, now) ? was : now;
  });
  for (const model of game.loose) correct(model);
  const [taken, strays] = [idsIn(game), new Map<ModelId, TrackId>()];
  for (const stray of straysOf(game, sightings.tracks)) {
    const id = freeModelId(stray.id, taken);
    taken.add(id);
    strays.set(id, stray.id);
    sighted.set(id, { ...stray, id });
    miniatures.set(id, onFloors(game, sighted.get(id)!));
  }

  const overrides = keepIfSame(
    game.overrides,
    game.overrides.filter((override) => stillHolds(override, miniatures)),
  );
  const decided = bindings === game.bindings && overrides === game.overrides ? game : { ...game, bindings, overrides };
  const laidOut = keepIfSame(previous?.game.units, units);
  const isAsBefore = previous?.decided === decided && previous.game.units === laidOut;
  const placed = isAsBefore ? previous.game : { ...decided, units: laidOut };
  const unfollowed = new Set(
    bindings.flatMap((one) => ('track' in one && !sightings.tracks.has(one.track) ? one.model : [])),
  );
  return { decided, game: placed, miniatures, sighted, strays, unfollowed, camera: sightings.camera };
}

/** The board's game, in which these miniatures are models. Refuses one that is not on the table. */
export function enrol({ game, miniatures, strays }: Board, ids: readonly ModelId[]): PlacedGame {
  for (const id of ids) found(miniatures.get(id), 'model');
  const fresh = [...new Set(ids)].filter((id) => strays.has(id));
  return {
    ...game,
    loose: [...game.loose, ...fresh.map((id) => ({ id }))],
    bindings: [...game.bindings, ...fresh.map((model) => ({ model, track: strays.get(model)! }))],
  };
}
