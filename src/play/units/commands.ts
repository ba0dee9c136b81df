import { z } from 'zod';
import { loadoutSchema, plainProfile, profileSchema } from '../../game/army/army';
import { factsFrom } from '../../rules/lists/known';
import { nameSchema } from '../../game/fields';
import { assign } from '../../game/units/assign';
import { rebound, unbound } from '../../game/board/bindings';
import { enrol } from '../../game/board/board';
import { detach } from '../../game/units/detach';
import type { Game, Model, Unit } from '../../game/game';
import { modelIdSchema, modelIdsSchema, unitIdSchema, type ModelId, type UnitId } from '../../game/ids';
import { loadoutWith } from '../../game/army/loadout';
import { theirUnits } from '../../game/words/log-names';
import { addUnit, freeName, joinProfiles } from '../../game/army/muster';
import { refuse } from '../../game/refusal';
import { stillAsked, withRoleGiven } from '../../game/units/roles';
import { changeUnit, nameOf, profileOf, sameSide, takeModels, unitById, unitWith } from '../../game/units/units';
import { plural } from '../../game/words/wording';
import { action } from '../playing';
import { casualties } from './casualties';
import { released } from './noted-spots';

const idsOf = (models: readonly Model[]): ModelId[] => models.map(({ id }) => id);

function checkFree(game: Game, models: readonly ModelId[]): void {
  const owner = game.units.find((unit) => unit.models.some(({ id }) => models.includes(id)));
  if (owner) refuse('taken', `Some of those models are already in ${nameOf(owner)}.`);
}

function setLoose(game: Game, ids: readonly ModelId[]): Game {
  const [rest, models] = takeModels(game, ids);
  return { ...rest, loose: [...rest.loose, ...models] };
}

function withRole(game: Game, unit: Unit, model: ModelId, role: Partial<Model>): Game {
  return changeUnit(game, unit.id, (before) => {
    const models = withRoleGiven(before, model, role);
    return { models, asking: stillAsked({ ...before, models }) };
  });
}

/** Its passengers are left in reserve. */
const withoutUnit = (game: Game, id: UnitId): Game => ({
  ...game,
  units: game.units.flatMap((unit) =>
    unit.id === id ? [] : unit.aboard === id ? { ...unit, aboard: undefined } : unit,
  ),
});

const someModels = modelIdsSchema.min(1);

export const UNIT_COMMANDS = {
  assign: action({
    describe: 'Point out models',
    // With `ifFree`, two players who answer one question differently do not take the models from each other.
    input: { unit: unitIdSchema, models: someModels, leader: modelIdSchema.optional(), ifFree: z.boolean().optional() },
    step(board, { unit, models, leader, ifFree }) {
      if (ifFree && models.some((id) => !board.miniatures.has(id)))
        refuse('stale', 'Those models have just been settled.');
      if (ifFree) checkFree(board.game, models);
      return assign(board, unit, models, leader);
    },
  }),

  'create-unit': action({
    describe: 'New unit',
    input: { side: nameSchema, models: someModels, leader: modelIdSchema.optional() },
    step(board, { side, models, leader }) {
      checkFree(board.game, models);
      const profile = plainProfile(freeName(board.game, side), new Set(models).size, board.ruleset.statistics);
      const [game, unit] = addUnit(board.game, side, profile);
      return { ...assign({ ...board, game }, unit, models, leader), made: unit };
    },
  }),

  unassign: action({
    describe: 'Take out of the unit',
    input: { models: someModels },
    step(board, { models }) {
      const { game } = board;
      unitWith(game, models[0]!);
      return {
        game: setLoose(game, models),
        text: `${plural(models.length, 'model')} taken out${theirUnits(game, models)}.`,
        attend: released(board, models),
      };
    },
  }),

  'set-leader': action({
    describe: 'Point out the leader',
    input: { model: modelIdSchema },
    step({ game, attention }, { model }) {
      const unit = unitWith(game, model);
      return {
        game: changeUnit(game, unit.id, () => ({ leader: model, leaderless: undefined })),
        text: `The leader of ${nameOf(unit)} is pointed out.`,
        attend: { doubts: attention.doubts.filter((doubt) => doubt.unit !== unit.id) },
      };
    },
  }),

  'go-leaderless': action({
    describe: 'Go on without a leader',
    input: { unit: unitIdSchema },
    step: ({ game }, { unit }) => ({
      game: changeUnit(game, unit, () => ({ leader: undefined, leaderless: true })),
      text: `${nameOf(unitById(game, unit))} fights on without a leader.`,
    }),
  }),

  arm: action({
    describe: 'Give a weapon',
    input: { model: modelIdSchema, weapon: nameSchema.optional(), weapons: loadoutSchema.optional() },
    step({ game }, { model, weapon, weapons: given }) {
      const unit = unitWith(game, model);
      const bearer = unit.models.find(({ id }) => id === model);
      const weapons = given ?? (weapon === undefined ? undefined : loadoutWith(unit, bearer, weapon));
      const unknown = weapons?.find(({ name }) => !unit.weapons?.some((listed) => listed.name === name));
      if (unknown) refuse('no-weapon', `${nameOf(unit)} has no ${unknown.name}.`);
      const carried = weapons?.map(({ name }) => `the ${name}`).join(' and ') ?? 'the usual weapon';
      return {
        game: withRole(game, unit, model, { weapons }),
        text: `A model of ${nameOf(unit)} carries ${carried || 'nothing'}.`,
      };
    },
  }),

  'set-group': action({
    describe: 'Say who a model is',
    input: { model: modelIdSchema, group: nameSchema.optional() },
    step({ game }, { model, group }) {
      const unit = unitWith(game, model);
      if (group && !unit.groups?.some(({ name }) => name === group))
        refuse('no-group', `${nameOf(unit)} has no ${group}.`);
      return {
        game: withRole(game, unit, model, { group }),
        text: `A model of ${nameOf(unit)} is ${group ? `the ${group}` : 'like the others'}.`,
      };
    },
  }),

  'skip-role': action({
    describe: 'Skip',
    input: { unit: unitIdSchema, name: nameSchema },
    step: ({ game }, { unit, name }) => ({
      game: changeUnit(game, unit, (now) => ({
        asking: stillAsked({ ...now, asking: now.asking?.filter((one) => one !== name) }),
      })),
      text: `The ${name} of ${nameOf(unitById(game, unit))} is not pointed out.`,
    }),
  }),

  'edit-unit': action({
    describe: 'Change the profile',
    input: { unit: unitIdSchema, side: nameSchema, profile: profileSchema },
    step({ game }, { unit: id, side, profile }) {
      const { base, height, move, stats, groups, attachedTo, ...kept } = unitById(game, id);
      const refitted = (model: Model): Model => {
        const weapons = model.weapons?.filter(({ name }) => profile.weapons.some((listed) => listed.name === name));
        const group = profile.groups?.find(({ name }) => name === model.group)?.name;
        return { ...model, group, weapons: weapons?.length ? weapons : undefined };
      };
      const edited = {
        ...kept,
        ...profile,
        side,
        models: kept.models.map(refitted),
        waiting: kept.waiting?.map(refitted),
      };
      return {
        game: { ...game, units: game.units.map((unit) => (unit.id === id ? edited : unit)) },
        text: `The profile of ${profile.name} is changed.`,
        teaches: factsFrom([profile]),
      };
    },
  }),

  attach: action({
    describe: 'Attach',
    input: { unit: unitIdSchema, to: unitIdSchema },
    step({ game }, { unit: id, to }) {
      const [joining, host] = [unitById(game, id), unitById(game, to)];
      if (id === to || !sameSide(joining, host))
        refuse('not-friendly', 'A unit can only join another of its own side.');
      const [profile, name] = joinProfiles(profileOf(host), profileOf(joining));
      const grouped = (model: Model): Model => ({ ...model, group: model.group ?? name, weapons: undefined });
      const waiting = [...(host.waiting ?? []), ...(joining.waiting ?? []).map(grouped)];
      const joined = changeUnit<Model>(game, to, ({ models, losses = 0 }) => ({
        ...profile,
        models: [...models, ...joining.models.map(grouped)],
        waiting: waiting.length > 0 ? waiting : undefined,
        losses: losses + (joining.losses ?? 0),
      }));
      return { game: withoutUnit(joined, id), text: `${nameOf(joining)} joins ${nameOf(host)}.` };
    },
  }),

  detach: action({
    describe: 'Detach',
    input: { unit: unitIdSchema, group: nameSchema },
    step: ({ game }, { unit, group }) => detach(game, unit, group),
  }),

  withdraw: action({
    describe: 'Leave the table',
    input: { unit: unitIdSchema, aboard: unitIdSchema.optional() },
    asksFirst: ({ aboard }) => aboard !== undefined,
    step(board, { unit: id, aboard }) {
      const { game } = board;
      const [unit, transport] = [unitById(game, id), aboard && unitById(game, aboard)];
      if (transport && (transport === unit || !sameSide(unit, transport))) {
        refuse('not-friendly', 'A unit can only board another of its own side.');
      }
      const waiting = [...unit.models, ...(unit.waiting ?? [])];
      const left = changeUnit<Model>(game, id, () => ({
        models: [],
        waiting,
        aboard,
        disembarked: undefined,
        leader: undefined,
      }));
      return {
        game: unbound(left, idsOf(waiting)),
        text: `${nameOf(unit)} ${transport ? `boards ${nameOf(transport)}` : 'goes into reserve'}.`,
        attend: released(board, idsOf(unit.models)),
      };
    },
  }),

  'remove-unit': action({
    describe: 'Remove the unit',
    input: { unit: unitIdSchema },
    step(board, { unit: id }) {
      const unit = unitById(board.game, id);
      return {
        game: withoutUnit(setLoose(board.game, idsOf(unit.models)), id),
        attend: released(board, idsOf(unit.models)),
        text: `${nameOf(unit)} is taken out of the game.`,
      };
    },
  }),

  casualties: action({
    describe: 'Casualties',
    input: { models: someModels },
    step: ({ game }, { models }) => casualties(game, models),
  }),

  swap: action({
    describe: 'Swap two models',
    input: { models: z.tuple([modelIdSchema, modelIdSchema]) },
    countsAs: 'rebinding',
    step(board, { models: [a, b] }) {
      if (a === b) refuse('no-change', 'Tap two different models to swap them.');
      return {
        game: rebound(enrol(board, [a, b]), new Map([[a, b]]).set(b, a)),
        text: `Two models${theirUnits(board.game, [a, b])} swap identities.`,
      };
    },
  }),
};
