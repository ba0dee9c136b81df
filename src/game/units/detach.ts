import { modelsIn, type Group, type Profile, type Weapon } from '../army/army';
import type { Game, Model, Step, Unit } from '../game';
import type { UnitId } from '../ids';
import { addUnit, unusedName } from '../army/muster';
import { refuse } from '../refusal';
import { stillAsked } from './roles';
import { changeUnit, nameOf, unitById } from './units';

const joinerOf = (group: Group): string | undefined => (group.attached ? (group.of ?? group.name) : undefined);

const groupsOf = (unit: Unit, joiner: string): Group[] => unit.groups?.filter((one) => joinerOf(one) === joiner) ?? [];

const isOf =
  (groups: readonly Group[]) =>
  ({ group }: Model): boolean =>
    groups.some(({ name }) => name === group);

/** The names of the units that have joined this one and can leave it. On the table, their models must be known. */
export const joinersOf = (unit: Unit): string[] =>
  [...new Set(unit.groups?.flatMap((group) => joinerOf(group) ?? []))].filter(
    (joiner) => unit.models.length === 0 || unit.models.some(isOf(groupsOf(unit, joiner))),
  );

/** The profile that the groups had before they joined, and the name that each of their weapons gets back. */
function profileFrom(host: Unit, joiner: string, groups: readonly Group[], weapons: readonly Weapon[]) {
  const restored = <T extends { name: string }>(one: T): T => ({ ...one, name: one.name.replace(` (${joiner})`, '') });
  const main = groups.find(({ name }) => name === joiner);
  const { base, height, move, stats, rules = [] } = main ?? groups[0]!;
  const size = modelsIn(groups);
  const others = groups
    .filter((group) => group !== main)
    .map(({ attached, of, ...group }) => ({ ...group, weapons: group.weapons?.map(restored) }));
  const profile: Profile = {
    ...{ name: joiner, size, base, height, move, stats, rules, game: host.game },
    weapons: weapons.map(restored).map(({ count, ...weapon }) => (count === size ? weapon : { ...weapon, count })),
    groups: others.length > 0 ? others : undefined,
  };
  return { profile, restored };
}

/** An attached leader becomes a unit of its own again, with its models and weapons. */
export function detach(before: Game, id: UnitId, joiner: string): Step {
  const host = unitById(before, id);
  if (!joinersOf(host).includes(joiner)) refuse('not-attached', `No model of ${nameOf(host)} is ${joiner}.`);
  const groups = groupsOf(host, joiner);
  const [leaving, size] = [host.models.filter(isOf(groups)), modelsIn(groups)];
  const staying = host.groups!.filter((group) => !groups.includes(group));
  const carried = groups.flatMap(({ weapons = [] }) => weapons.map(({ name }) => name));
  const taken = (host.weapons ?? []).filter(({ name }) => carried.includes(name));
  const { profile, restored } = profileFrom(host, joiner, groups, taken);

  const onItsOwn = ({ group, weapons, ...model }: Model): Model => ({
    ...model,
    group: group === joiner ? undefined : group,
    weapons: weapons?.filter(({ name }) => carried.includes(name)).map(restored),
  });
  const models = leaving.map(onItsOwn);
  // If the joiner's models were never pointed out, any that have no role will do.
  const packed = host.models.length === 0 ? (host.waiting ?? []) : [];
  const known = packed.filter(isOf(groups));
  const going = known.length > 0 ? known : packed.filter(({ group, weapons }) => !group && !weapons).slice(-size);
  const [away, waiting] = [going.map(onItsOwn), (host.waiting ?? []).filter((model) => !going.includes(model))];
  const losses = leaving.length > 0 ? Math.min(host.losses ?? 0, Math.max(0, size - leaving.length)) : 0;
  const name = unusedName(before.units.map(nameOf), joiner);
  const [added, made] = addUnit(before, host.side, { ...profile, name });
  const { state, activated, aboard } = host;
  const parted = changeUnit(added, made, () => ({
    ...{ models, losses, state, activated, aboard },
    waiting: away.length > 0 ? away : undefined,
  }));
  const rest: Unit = {
    ...host,
    size: Math.max(1, (host.size ?? 1) - size),
    weapons: host.weapons?.filter((weapon) => !taken.includes(weapon)),
    groups: staying.length > 0 ? staying : undefined,
    models: host.models.filter((model) => !leaving.includes(model)),
    waiting: waiting.length > 0 ? waiting : undefined,
    leader: leaving.some((model) => model.id === host.leader) ? undefined : host.leader,
    losses: (host.losses ?? 0) - losses,
  };
  const game = changeUnit(parted, id, () => ({ ...rest, asking: stillAsked(rest) }));
  return { game, text: `${name} leaves ${nameOf(host)}.` };
}
