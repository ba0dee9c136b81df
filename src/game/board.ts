import { centerOf, footprintContains, moveFootprint, type Footprint } from '../geometry/footprint';
import { toRadians, type Point } from '../geometry/spaces';
import { add, apart, rotate, subtract } from '../geometry/vector';
import type { Camera } from '../optics/camera';
import { couldBeOn, onBase } from './base';
import type { Fix, Game, Model, Override, Unit } from './game';
import { TAPE } from './overrides';
import { renameModels } from './units';

/** A miniature as the camera reports it, or as the players have corrected that. */
export interface Miniature {
  readonly id: string;
  readonly footprint: Footprint;
  readonly elevation: number;
  readonly confidence: number;
  readonly uncertainty: number;
  readonly state: 'seen' | 'covered' | 'missing';
}

export type Miniatures = ReadonlyMap<string, Miniature>;

/** The players' decisions laid over what the camera sees. */
export interface Board {
  /** With every model where it stands now, and without the corrections that have lapsed. */
  readonly game: Game;
  /** Corrected; those in no unit too. */
  readonly miniatures: Miniatures;
  /** Uncorrected. */
  readonly sighted: Miniatures;
  readonly camera?: Camera;
}

/** Inches. The camera's own error stays well below this, so a model that shifts farther has really moved. */
export const REAL_MOVE = 0.25;
/** A false base is found again within this of where it was removed. */
const SAME_SPOT = 0.4;
/** A fingertip on a picture of the table is about this good. */
const HAND_PLACED_UNCERTAINTY = 0.1;

export const hasLeft = (footprint: Footprint, spot: Point): boolean => apart(centerOf(footprint), spot) > REAL_MOVE;

/** The same list if nothing changed, which is what caches of verdicts and shapes go by. */
function keepIfSame<T>(before: T[], after: T[]): T[] {
  return before.length === after.length && before.every((item, i) => item === after[i]) ? before : after;
}

function turned(footprint: Footprint, degrees: number): Footprint {
  if (footprint.shape === 'round') return footprint;
  if (footprint.shape !== 'polygon') return { ...footprint, angleDeg: footprint.angleDeg + degrees };
  const center = centerOf(footprint);
  const points = footprint.points.map((point) => add(center, rotate(subtract(point, center), toRadians(degrees))));
  return { shape: 'polygon', points };
}

function corrected(seen: Miniature, fix: Fix | undefined, unit: Unit | undefined): Miniature {
  const base = fix?.base ?? (unit?.base && couldBeOn(seen.footprint, unit.base) ? unit.base : undefined);
  let footprint = base ? onBase(seen.footprint, base) : seen.footprint;
  if (fix?.center) footprint = moveFootprint(footprint, fix.center);
  if (fix?.turnedDeg) footprint = turned(footprint, fix.turnedDeg);
  const state = fix?.present && seen.state === 'missing' ? 'covered' : seen.state;
  return { ...seen, footprint, elevation: fix?.elevation ?? seen.elevation, state };
}

function withoutLapsed(fix: Fix, seen: Miniature | undefined): Fix[] {
  if (!seen) return [fix];
  if (!hasLeft(seen.footprint, fix.seenAt)) {
    return [fix.present && seen.state === 'seen' ? { ...fix, present: undefined } : fix];
  }
  const { model, base, height } = fix;
  return base || height !== undefined ? [{ model, base, height, seenAt: centerOf(seen.footprint) }] : [];
}

function stillHolds({ kind, anchors }: Override, miniatures: Miniatures): boolean {
  return anchors.every(({ model, at }) => {
    const miniature = miniatures.get(model);
    // A casualty may be the very model that the tape was laid to.
    return miniature ? !hasLeft(miniature.footprint, at) : kind !== TAPE;
  });
}

function placed(model: Model, miniature: Miniature, height: number | undefined): Model {
  const { footprint, elevation, uncertainty, state } = miniature;
  const next = { ...model, footprint, elevation, uncertainty, height, missing: state === 'missing' || undefined };
  return JSON.stringify(next) === JSON.stringify(model) ? model : next;
}

/** Once the camera finds a model that was placed by hand, it follows that model from then on. */
function adoptAdded(game: Game, strays: readonly Miniature[]): Game {
  const names = new Map<string, string>();
  for (const { id, footprint } of game.added) {
    const stray = strays.find((one) => footprintContains(footprint, centerOf(one.footprint)));
    if (stray && ![...names.values()].includes(stray.id)) names.set(id, stray.id);
  }
  if (names.size === 0) return game;
  return { ...renameModels(game, names), added: game.added.filter(({ id }) => !names.has(id)) };
}

const unitsByModel = (game: Game): Map<string, Unit> =>
  new Map(game.units.flatMap((unit) => unit.models.map((model) => [model.id, unit] as const)));

/** What the camera sees that is in no unit, and is neither a casualty nor a false base. */
function straysOf(game: Game, sighted: Miniatures): Miniature[] {
  const [units, casualties] = [unitsByModel(game), new Set(game.casualties)];
  const isFalse = (center: Point): boolean => game.falseBases.some((spot) => apart(spot, center) <= SAME_SPOT);
  return [...sighted.values()].filter(
    ({ id, state, footprint }) =>
      !units.has(id) && !casualties.has(id) && state !== 'missing' && !isFalse(centerOf(footprint)),
  );
}

const remembered = (
  { id, footprint, elevation = 0 }: Pick<Model, 'id' | 'footprint' | 'elevation'>,
  state: Miniature['state'],
): Miniature => ({ id, footprint, elevation, confidence: 1, uncertainty: HAND_PLACED_UNCERTAINTY, state });

/** The models of a saved game, before the camera has had a look. */
export const rememberedMiniatures = (game: Game): Miniatures =>
  new Map(
    (game.lastSeen ?? game.units.flatMap((unit) => unit.models)).map((model) => [
      model.id,
      remembered(model, 'covered'),
    ]),
  );

export function layOut(decided: Game, fromCamera: Miniatures, camera?: Camera): Board {
  const game = decided.added.length > 0 ? adoptAdded(decided, straysOf(decided, fromCamera)) : decided;
  const sighted = new Map(fromCamera);
  // The game remembers these as they were once corrected, so their corrections neither lapse nor apply again.
  const forgotten = new Set<string>();
  for (const model of game.added) sighted.set(model.id, remembered(model, 'seen'));
  for (const model of game.units.flatMap((unit) => unit.models)) {
    if (sighted.has(model.id)) continue;
    sighted.set(model.id, remembered(model, 'missing'));
    forgotten.add(model.id);
  }

  const fixes = keepIfSame(
    game.fixes,
    game.fixes.flatMap((fix) => (forgotten.has(fix.model) ? fix : withoutLapsed(fix, sighted.get(fix.model)))),
  );
  const fixOf = new Map(
    fixes.map((fix) => [fix.model, forgotten.has(fix.model) ? { ...fix, turnedDeg: undefined } : fix]),
  );
  const miniatures = new Map<string, Miniature>();
  const correct = (id: string, unit?: Unit): Miniature => {
    const miniature = corrected(sighted.get(id)!, fixOf.get(id), unit);
    miniatures.set(id, miniature);
    return miniature;
  };

  const units = game.units.map((unit) => {
    const heightOf = (model: Model): number | undefined => fixOf.get(model.id)?.height ?? unit.height ?? model.height;
    const models = keepIfSame(
      unit.models,
      unit.models.map((model) => placed(model, correct(model.id, unit), heightOf(model))),
    );
    return models === unit.models ? unit : { ...unit, models };
  });
  const strays = [...straysOf(game, fromCamera), ...game.added.filter(({ id }) => !miniatures.has(id))];
  for (const { id } of strays) correct(id);

  const overrides = game.overrides.filter((override) => stillHolds(override, miniatures));
  const changes = { units: keepIfSame(game.units, units), fixes, overrides: keepIfSame(game.overrides, overrides) };
  const same = changes.units === game.units && fixes === game.fixes && changes.overrides === game.overrides;
  return { game: same ? game : { ...game, ...changes }, miniatures, sighted, camera };
}
