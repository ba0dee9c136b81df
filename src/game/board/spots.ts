import { centerOf, outlineOf, type Footprint } from '../../geometry/footprint';
import { SAME_PLACE, SET_UP_AGAIN } from '../../geometry/same-place';
import type { Point } from '../../geometry/spaces';
import { apart, dot, rotate, subtract } from '../../geometry/vector';
import { apparentPlace, truePlace } from '../../optics/camera';
import { sizeRatio } from '../army/base';
import { enrol, type Board } from './board';
import type { Binding, Game, PlacedUnit } from '../game';
import type { ModelId, UnitId } from '../ids';
import { SAME_FLOOR } from '../table/levels';
import { hasLeft, isStanding, type Miniature } from './miniature';

/** Where a model once stood. */
export interface Spot {
  readonly model: ModelId;
  readonly footprint: Footprint;
  readonly elevation: number;
}

/** The players are putting models back on their spots. */
export interface PuttingBack {
  /** Undefined for the whole table. */
  readonly unit?: UnitId;
  /** How many of the journal's entries led to the moment that they go back to. */
  readonly to: number;
  readonly spots: readonly Spot[];
  /** Where each miniature stood when they began. */
  readonly stood: ReadonlyMap<ModelId, Point>;
}

export interface SpotState extends Spot {
  readonly unit: PlacedUnit;
  /** The miniature on or just beside it. */
  readonly taken?: Miniature;
  /** `near`: it needs a nudge. `askew`: it needs turning. */
  readonly state: 'empty' | 'near' | 'askew' | 'home';
}

/** The camera may be a size out. */
const MOST_SIZE_RATIO = 1.35;
/** Inches by which the end of a long base or a hull may be out of line. */
const MOST_SKEW = 0.4;
const DIRECTIONS = Array.from({ length: 8 }, (_, i) => rotate<'table'>([1, 0], (i * Math.PI) / 4));

/** Starts putting back, on the `now` board, the models that were on the table `then`. */
export function spotsFrom(then: Board, now: Board, unit?: UnitId): Omit<PuttingBack, 'to'> {
  const wanted = now.game.units.filter(({ id }) => !unit || id === unit).flatMap(({ models }) => models);
  const spots = wanted.flatMap(({ id }) => {
    const was = then.miniatures.get(id);
    return was ? { model: id, footprint: was.footprint, elevation: was.elevation } : [];
  });
  const standing = [...now.miniatures.values()].filter(isStanding);
  return { unit, spots, stood: new Map(standing.map(({ id, footprint }) => [id, centerOf(footprint)])) };
}

function reaches(footprint: Footprint): number[] {
  const [center, outline] = [centerOf(footprint), outlineOf(footprint, 0.02)];
  const all = DIRECTIONS.map((direction) => Math.max(...outline.map((at) => dot(subtract(at, center), direction))));
  const mean = all.reduce((sum, reach) => sum + reach) / all.length;
  return all.map((reach) => reach - mean);
}

function isAskew(spot: Footprint, standing: Footprint): boolean {
  if (spot.shape === 'round' || standing.shape === 'round') return false;
  const wanted = reaches(spot);
  return reaches(standing).some((reach, i) => Math.abs(reach - wanted[i]!) > MOST_SKEW / 2);
}

/** The camera cannot tell which floor a newcomer stands on, so places are compared as they look in its picture. */
const inPicture = ({ camera }: Board, { footprint, elevation }: Spot | Miniature): Point =>
  camera && elevation > 0 ? apparentPlace(camera, centerOf(footprint), elevation) : centerOf(footprint);

/**
 * Which spots are filled. It goes by place and size and not by who the camera takes a miniature for, since the camera
 * loses track of that when many are lifted at once.
 */
export function spotStates(board: Board, { spots, stood }: PuttingBack): SpotState[] {
  const unitOf = new Map(board.game.units.flatMap((unit) => unit.models.map(({ id }) => [id, unit] as const)));
  const open = spots.filter(({ model }) => unitOf.has(model));
  const moving = new Set(open.map(({ model }) => unitOf.get(model)));
  const mayFill = ({ model }: Spot, { id, footprint }: Miniature): boolean => {
    const [unit, was] = [unitOf.get(id), stood.get(id)];
    // Another unit's model that has stood there all along is only in the way.
    return !unit || unit === unitOf.get(model) || (moving.has(unit) && (!was || hasLeft(footprint, was)));
  };
  const standing = [...board.miniatures.values()].filter(isStanding).map((one) => ({ one, at: inPicture(board, one) }));
  const pairs = open.flatMap((spot) => {
    const place = inPicture(board, spot);
    return standing
      .filter(({ at }) => apart(at, place) <= SET_UP_AGAIN)
      .filter(({ one }) => sizeRatio(one.footprint, spot.footprint) <= MOST_SIZE_RATIO && mayFill(spot, one))
      .map(({ one, at }) => ({ spot, taken: one, off: apart(at, place) }));
  });
  const [filled, used] = [new Map<Spot, { taken: Miniature; off: number }>(), new Set<Miniature>()];
  for (const { spot, taken, off } of pairs.sort((a, b) => a.off - b.off)) {
    if (filled.has(spot) || used.has(taken)) continue;
    filled.set(spot, { taken, off });
    used.add(taken);
  }
  return open.map((spot) => {
    const [unit, filling] = [unitOf.get(spot.model)!, filled.get(spot)];
    if (!filling) return { ...spot, unit, state: 'empty' };
    const { taken, off } = filling;
    const state = off > SAME_PLACE ? 'near' : isAskew(spot.footprint, taken.footprint) ? 'askew' : 'home';
    return { ...spot, unit, taken, state };
  });
}

/** A miniature's binding, on the floor of the spot that it fills. */
function onFloor(board: Board, binding: Binding, spot: Spot, taken: Miniature): Binding {
  if (Math.abs(taken.elevation - spot.elevation) < SAME_FLOOR) return binding;
  const apparent = inPicture(board, taken);
  const center = board.camera ? truePlace(board.camera, apparent, spot.elevation) : apparent;
  const seenAt = centerOf(board.sighted.get(taken.id)!.footprint);
  return { ...binding, fix: { seenAt, center, elevation: spot.elevation } };
}

/** Makes each model the miniature on its spot. One whose miniature is taken gets the one that the taker had. */
export function boundToSpots(board: Board, states: readonly SpotState[]): Game {
  const filled = states.flatMap(({ taken, ...spot }) => (taken ? { spot, taken } : []));
  const game = enrol(
    board,
    filled.map(({ taken }) => taken.id),
  );
  const miniatures = new Map(game.bindings.map((binding) => [binding.model, binding]));
  const held = new Map(miniatures);
  for (const { spot, taken } of filled) {
    const wanted = miniatures.get(taken.id)!;
    const [holder] = [...held].find(([, binding]) => binding === wanted)!;
    held.set(holder, held.get(spot.model)!).set(spot.model, wanted);
  }
  for (const { spot, taken } of filled) held.set(spot.model, onFloor(board, held.get(spot.model)!, spot, taken));
  // What was in no unit has become a model of one.
  const loose = game.loose.filter(({ id }) => !filled.some(({ taken }) => taken.id === id));
  const gone = new Set(game.loose.filter((model) => !loose.includes(model)).map(({ id }) => id));
  const bindings = [...held].flatMap(([model, binding]) => (gone.has(model) ? [] : { ...binding, model }));
  return { ...game, loose, bindings };
}
