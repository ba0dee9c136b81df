import { couldBeOn } from '../army/base';
import { rebound } from '../board/bindings';
import { enrol, type Board } from '../board/board';
import { withoutEstimate, type Model, type PlacedUnit, type Step } from '../game';
import { dealHeirs, mixedUp, type Misfit } from './heirs';
import type { ModelId, UnitId } from '../ids';
import { rolesOf } from '../army/loadout';
import { theirUnits } from '../words/log-names';
import { refuse } from '../refusal';
import { characterOf, stillAsked } from './roles';
import { changeUnit, checkRoom, isLost, nameOf, takeModels, unitById } from './units';
import { plural } from '../words/wording';

/** A board, and how well any miniature on it fits a model. */
export interface Assigning extends Board {
  readonly misfit: Misfit;
}

/** A model that was lost from sight keeps who it is, and gains what the players said of the miniature that it now is. */
const standingIn = (model: Model, newcomer: Model): Model => ({
  ...withoutEstimate(model),
  base: model.base ?? newcomer.base,
  height: withoutEstimate(model).height ?? withoutEstimate(newcomer).height,
  state: newcomer.state ? { ...newcomer.state, ...model.state } : model.state,
});

/** The unit's waiting models. Those that the camera cannot tell apart keep their roles, on a guess. */
function unpacked({ miniatures, misfit }: Assigning, unit: PlacedUnit, heirs: ReadonlyMap<ModelId, ModelId>): Model[] {
  const { waiting = [] } = unit;
  const unsure = mixedUp(waiting, heirs, misfit);
  const guessed = ({ base, ...model }: Model): Model => {
    const [miniature] = [...heirs].find(([, heir]) => heir === model.id) ?? [];
    const fits = !base || !miniature || couldBeOn(miniatures.get(miniature)!.footprint, base);
    return { ...model, ...(fits && { base }), mixedUp: true };
  };
  return waiting.map((model) => (unsure.has(model.id) ? guessed(model) : model));
}

/** Puts miniatures in a unit. Each is most likely a model that was lost or off the table, set down again. */
export function assign(board: Assigning, id: UnitId, ids: readonly ModelId[], leader: ModelId | undefined): Step {
  const before = enrol(board, ids);
  const unit = unitById(before, id);
  const outsiders = ids.filter((modelId) => !unit.models.some((model) => model.id === modelId));
  const [rest, joining] = takeModels<Model>(before, outsiders);
  if (joining.length === 0) refuse('no-change', `Those models are already in ${nameOf(unit)}.`);
  if (leader && !ids.includes(leader)) refuse('not-in-unit', 'The leader must be one of the models.');

  const strength = unit.models.length + (unit.waiting?.length ?? 0);
  const hidden = unit.models.filter(({ doubt }) => doubt === 'hidden').length;
  const heirs = dealHeirs(
    [...unit.models.filter(isLost), ...(unit.waiting ?? [])],
    joining.map((model) => model.id),
    Math.max(0, (unit.size ?? 0) - strength) + hidden,
    board.misfit,
  );
  const newcomerFor = (model: Model): Model | undefined => joining.find((one) => heirs.get(one.id) === model.id);
  const waiting = unpacked(board, unit, heirs);
  const character = strength === 0 ? characterOf(unit) : undefined;
  const extra = joining
    .filter((model) => !heirs.has(model.id))
    .map((model) => (character && model.id === leader ? { ...model, group: character.name } : model));
  const models = [...unit.models, ...waiting.filter(newcomerFor)]
    .map((model) => (newcomerFor(model) ? standingIn(model, newcomerFor(model)!) : model))
    .concat(extra);
  const stillWaiting = waiting.filter((model) => !newcomerFor(model));
  const alone = models.length === 1 && (unit.size ?? 1) === 1 ? models[0]!.id : undefined;
  const asking = strength === 0 && !unit.losses ? rolesOf(unit).map(({ name }) => name) : unit.asking;
  const game = changeUnit(rebound(rest, heirs), id, () => ({
    models,
    waiting: stillWaiting.length > 0 ? stillWaiting : undefined,
    aboard: undefined,
    disembarked: unit.aboard ?? unit.disembarked,
    leader: leader ? (heirs.get(leader) ?? leader) : (unit.leader ?? alone),
    asking: stillAsked({ ...unit, models, asking }),
    losses: Math.max(0, (unit.losses ?? 0) - extra.length),
  }));
  checkRoom(game.units.flatMap((one) => one.models).length, 'models');
  const count = plural(joining.length, 'model') + theirUnits(before, outsiders, 'from');
  const text =
    unit.models.length === 0 ? `Deployed: ${nameOf(unit)}, ${count}.` : `${nameOf(unit)} is joined by ${count}.`;
  return { game, text };
}
