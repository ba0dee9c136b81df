import { z } from 'zod';
import { tapeIn } from '../../game/table-rules';
import { withNewObjective } from '../../game/table/terrain';
import { heightWords } from '../../game/words/lengths';
import { centerOf, footprintContains, moveFootprint, outerRadius, spot } from '../../geometry/footprint';
import type { Point } from '../../geometry/spaces';
import { apart } from '../../geometry/vector';
import { apparentPlace } from '../../optics/camera';
import { baseSchema, describeBase, onBase } from '../../game/army/base';
import { trackFinder, unbound } from '../../game/board/bindings';
import { enrol, onFloors, type Board } from '../../game/board/board';
import { withNewId, type Binding, type Fix, type Game, type PlacedModel, type Step } from '../../game/game';
import { degreesSchema, inchesSchema, pointSchema } from '../../game/fields';
import { freeModelId, modelIdSchema, modelIdsSchema, unitIdSchema, type ModelId } from '../../game/ids';
import { leftBehind, onItsMark, onLikelySpot } from '../../game/board/keeping';
import { theirUnits } from '../../game/words/log-names';
import { HAND_PLACED_UNCERTAINTY, hasLeft, isGuessed, type Miniature } from '../../game/board/miniature';
import { found, refuse } from '../../game/refusal';
import { underPicture } from '../../game/table/as-seen';
import { flatTerrain, floorUnder, isUnderFloor } from '../../game/table/levels';
import { aStoreyOn, WAYS } from '../../game/table/storeys';
import { changeModels, checkRoom, nameOf, takeModels, unitById } from '../../game/units/units';
import { plural } from '../../game/words/wording';
import { action } from '../playing';

const withFixes = (
  game: Game,
  models: readonly ModelId[],
  fixFor: (model: ModelId, fix?: Fix) => Fix | undefined,
): Game => ({
  ...game,
  bindings: game.bindings.map((one) =>
    models.includes(one.model) ? { ...one, fix: fixFor(one.model, one.fix) } : one,
  ),
});

type Change = (now: Miniature, fix?: Fix) => Partial<Fix>;

const corrected = (board: Board, models: readonly ModelId[], change: Change): Game =>
  withFixes(enrol(board, models), models, (model, fix) => ({
    ...fix,
    ...change(board.miniatures.get(model)!, fix),
    seenAt: centerOf(board.sighted.get(model)!.footprint),
  }));

/** The camera has no track to correct for such a model, so it is told to start one on the spot. */
function placedAfresh({ unfollowed, sighted }: Board, game: Game, models: readonly ModelId[]): Game {
  const bindings = game.bindings.map((binding): Binding => {
    const { model, fix } = binding;
    if (!models.includes(model) || !unfollowed.has(model) || !fix?.center) return binding;
    const { footprint, elevation } = sighted.get(model)!;
    const floor = fix.elevation ?? elevation;
    const placed = moveFootprint(footprint, fix.center);
    return {
      model,
      placed,
      ...((floor > 0 || isUnderFloor(game.terrain, { footprint: placed, elevation: floor })) && {
        fix: { seenAt: fix.center, elevation: floor, ...(fix.pointed && { pointed: true }) },
      }),
    };
  });
  return { ...game, bindings };
}

/** The players' word on where models stand, which also keeps them in play if the camera has lost them. */
function located(board: Board, models: readonly ModelId[], change: Change): Game {
  const game = corrected(board, models, (now, fix) => ({
    present: board.sighted.get(now.id)!.state === 'missing' || fix?.present,
    withUnit: undefined,
    // Its place goes with the floor that it is now taken to be on.
    ...(now.elevation !== board.sighted.get(now.id)!.elevation && { elevation: now.elevation }),
    ...change(now, fix),
  }));
  return placedAfresh(board, game, models);
}

const subject = (game: Game, model: ModelId): string => `A model${theirUnits(game, [model])}`;

/** Corrects where a model stands, until it moves. */
const fixStep = (board: Board, model: ModelId, what: string, change: Change): Step => ({
  game: corrected(board, [model], change),
  text: `${subject(board.game, model)} ${what}.`,
});

/** Corrects what a model is, for good. */
const modelStep = (board: Board, model: ModelId, what: string, change: Partial<PlacedModel>): Step => ({
  game: changeModels(enrol(board, [model]), [model], () => change),
  text: `${subject(board.game, model)} ${what}.`,
});

/** The floor that is seen at a spot of the picture, for a base of this radius. */
const floorAt = ({ camera, game }: Board, apparent: Point, radius: number): number | undefined =>
  camera && floorUnder(camera, apparent, radius, 0, flatTerrain(game.terrain));

/** Inches. */
const SAME_FLOOR_WITHIN = 3;

/** The camera's base there is ignored from now on. */
function withoutModel(board: Board, model: ModelId): Game {
  const game = enrol(board, [model]);
  const { state, footprint } = found(board.sighted.get(model), 'model');
  const cameraSeesIt = trackFinder(game)([model]).length > 0 && state !== 'missing';
  const falseBases = cameraSeesIt ? [...game.falseBases, centerOf(footprint)] : game.falseBases;
  return { ...unbound(takeModels(game, [model])[0], [model]), falseBases };
}

export const CORRECTION_COMMANDS = {
  'add-model': action({
    describe: 'Add a model',
    input: { at: pointSchema, base: baseSchema },
    step(board, { at, base }) {
      if (base.shape === 'hull')
        refuse('no-size', 'Choose a size for the new model; a rectangle can stand for a hull.');
      const elevation = floorAt(board, at, outerRadius(onBase(spot(at), base))) ?? 0;
      const center = underPicture(board.camera, at, elevation);
      const placed = onBase(spot(center), base);
      const isThere = (one: Miniature): boolean =>
        !hasLeft(one.footprint, center) && (elevation === 0 || !isUnderFloor(board.game.terrain, one));
      if ([...board.miniatures.values()].some((one) => one.state !== 'missing' && isThere(one))) {
        refuse('occupied', 'There is already a model on that spot.');
      }
      checkRoom(board.miniatures.size + 1, 'models');
      const [game, name] = withNewId(board.game, 'added');
      const id = freeModelId(name, board.sighted);
      const upstairs = elevation > 0 && { fix: { seenAt: center, elevation, pointed: true } };
      const bindings = [...game.bindings, { model: id, placed, ...upstairs }];
      // A false base there would keep the camera's track from ever becoming this model's.
      const falseBases = game.falseBases.filter((one) => !footprintContains(placed, one));
      const text = `A model is added by hand (${describeBase(base)}).`;
      return { game: { ...game, loose: [...game.loose, { id, base }], bindings, falseBases }, made: id, text };
    },
  }),

  'move-model': action({
    describe: 'Correct a model’s place',
    input: { model: modelIdSchema, to: pointSchema },
    step: (board, { model, to }) => ({
      game: located(board, [model], (now, fix) => {
        const { state, footprint, elevation, uncertainty } = now;
        // One that the players have put on a level, or that is hidden under a floor, is dragged about on that level.
        const keepsLevel =
          (fix?.elevation !== undefined && !fix.pointed) ||
          (state !== 'missing' && isUnderFloor(board.game.terrain, now));
        // One that was lost on an upper floor need not be on one where it turns up.
        const level = state === 'missing' && apart(centerOf(footprint), to) > SAME_FLOOR_WITHIN ? 0 : elevation;
        const floor = (keepsLevel ? undefined : floorAt(board, to, outerRadius(footprint))) ?? level;
        return {
          center: underPicture(board.camera, to, floor),
          ...(floor !== elevation && { elevation: floor }),
          ...(board.camera && !keepsLevel && { pointed: true }),
          uncertainty: Math.min(uncertainty, HAND_PLACED_UNCERTAINTY),
        };
      }),
      text: `${subject(board.game, model)} is put in its right place.`,
    }),
  }),

  'resize-model': action({
    describe: 'Resize a base',
    input: { model: modelIdSchema, base: baseSchema },
    step: (board, { model, base }) => modelStep(board, model, `is resized (${describeBase(base)})`, { base }),
  }),

  'resize-models': action({
    describe: 'Give the size of large bases',
    input: { models: modelIdsSchema.min(1), base: baseSchema },
    step: (board, { models, base }) => ({
      game: changeModels(enrol(board, models), models, () => ({ base })),
      text: `The base of ${plural(models.length, 'model')}${theirUnits(board.game, models)} is ${describeBase(base)}.`,
    }),
  }),

  'turn-model': action({
    describe: 'Turn a model',
    input: { model: modelIdSchema, degrees: degreesSchema },
    repeats: true,
    step: (board, { model, degrees }) =>
      fixStep(board, model, 'is turned', (_now, fix) => ({ turnedDeg: (fix?.turnedDeg ?? 0) + degrees })),
  }),

  'lift-model': action({
    describe: 'Set a model’s floor',
    input: { model: modelIdSchema, elevation: inchesSchema.max(24) },
    step: (board, { model, elevation }) =>
      fixStep(
        board,
        model,
        elevation > 0 ? `stands ${heightWords(tapeIn(board.game), elevation)} up` : 'stands on the table',
        (now) => {
          const { camera } = board;
          if (camera && elevation >= camera.position[2]) refuse('too-high', 'That is higher than the camera.');
          const center = centerOf(now.footprint);
          const apparent = camera ? apparentPlace(camera, center, now.elevation) : center;
          return {
            elevation,
            center: underPicture(board.camera, apparent, elevation),
            withUnit: undefined,
            pointed: undefined,
          };
        },
      ),
  }),

  'change-storey': action({
    describe: 'Move a unit up or down a storey',
    input: { unit: unitIdSchema, way: z.enum(WAYS) },
    step(board, { unit: id, way }) {
      const unit = unitById(board.game, id);
      const places = new Map(unit.models.map((model) => [model.id, aStoreyOn(board.game, model, way)]));
      const going = [...places.keys()].filter((model) => places.get(model));
      if (going.length === 0)
        refuse('no-floor', `There is no storey ${way === 'up' ? 'above' : 'below'} ${nameOf(unit)}.`);
      const game = corrected(board, going, (now) => {
        const [wanted, seen] = [places.get(now.id)!, onFloors(board.game, board.sighted.get(now.id)!)];
        // Back on the floor that the camera has it on, it is where the camera says.
        const isAsSeen = seen.state !== 'missing' && seen.elevation > 0 && seen.elevation === wanted.elevation;
        const { footprint, elevation } = isAsSeen ? seen : wanted;
        return { center: centerOf(footprint), elevation, withUnit: undefined, pointed: undefined };
      });
      return { game, text: `${nameOf(unit)} goes ${way} a storey: ${plural(going.length, 'model')}.` };
    },
  }),

  'set-model-height': action({
    describe: 'Set a model’s height',
    input: { model: modelIdSchema, height: inchesSchema },
    step: (board, { model, height }) =>
      modelStep(board, model, `is ${heightWords(tapeIn(board.game), height)} tall`, { height, heightError: undefined }),
  }),

  'keep-models': action({
    describe: 'Still there',
    input: { models: modelIdsSchema.min(1) },
    step(board, { models }) {
      const lost = models.filter((id) => found(board.miniatures.get(id), 'model').state === 'missing');
      const behind = board.game.units.flatMap((unit) => leftBehind(unit, board.ruleset.coherency.gap(board.game)));
      return {
        game: located(board, lost, (now) =>
          behind.includes(now.id) ? { center: undefined, withUnit: true, pointed: undefined } : onItsMark(now),
        ),
        text: `Kept in play: ${plural(lost.length, 'model')}${theirUnits(board.game, lost)} that the camera cannot find.`,
      };
    },
  }),

  'confirm-places': action({
    describe: 'Confirm places',
    input: { models: modelIdsSchema.min(1) },
    step(board, { models }) {
      const guessed = models.filter((id) => isGuessed(found(board.miniatures.get(id), 'model')));
      return {
        game: located(board, guessed, onItsMark),
        text: `Confirmed: the place of ${plural(guessed.length, 'model')}${theirUnits(board.game, guessed)}.`,
      };
    },
  }),

  'choose-spot': action({
    describe: 'Say where a model is',
    input: { model: modelIdSchema, at: pointSchema },
    step(board, { model, at }) {
      const now = found(board.miniatures.get(model), 'model');
      if (now.state !== 'missing' && !now.doubtful) refuse('stale', 'That model’s place has just been settled.');
      return {
        game: located(board, [model], () => onLikelySpot(board, now, at)),
        text: `${subject(board.game, model)} is put where it is hidden.`,
      };
    },
  }),

  'reset-model': action({
    describe: 'Drop a correction',
    input: { model: modelIdSchema },
    step(board, { model }) {
      const step = modelStep(board, model, 'goes back to what the camera sees', { base: undefined, height: undefined });
      return { ...step, game: withFixes(step.game, [model], () => undefined) };
    },
  }),

  'remove-model': action({
    describe: 'Not a model',
    input: { model: modelIdSchema },
    countsAs: 'correction',
    step: (board, { model }) => ({
      game: withoutModel(board, model),
      text: `${subject(enrol(board, [model]), model)} is removed: it is not a model.`,
    }),
  }),

  'make-objective': action({
    describe: 'It is an objective',
    input: { model: modelIdSchema },
    countsAs: 'correction',
    step(board, { model }) {
      const { game, text } = withNewObjective(
        withoutModel(board, model),
        centerOf(found(board.miniatures.get(model), 'model').footprint),
      );
      return { game, text: `${text} The camera took its marker for a model.` };
    },
  }),
};
