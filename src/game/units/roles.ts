import type { Group } from '../army/army';
import type { Model, Unit } from '../game';
import { commonWeapons, groupOf, hasRole, rolesOf, type Role } from '../army/loadout';
import type { ModelId } from '../ids';

/** A list builder sets apart every sergeant with a sword. Only those that shoot, move or hold differently are asked for. */
function matters(unit: Unit, { kind, name }: Role): boolean {
  if (!unit.game) return true;
  const shoots = (weapon: { name: string }): boolean =>
    unit.weapons?.find((one) => one.name === weapon.name)?.range !== 0;
  if (kind === 'weapon') return shoots({ name });
  const guns = (weapons: readonly { name: string }[]): string =>
    String(
      weapons
        .filter(shoots)
        .map((one) => one.name)
        .sort(),
    );
  const { attached, move, stats, base, weapons } = unit.groups!.find((group) => group.name === name)!;
  return (
    (attached ?? move ?? stats ?? base) !== undefined ||
    (weapons !== undefined && guns(weapons) !== guns(commonWeapons(unit)))
  );
}

/** The character that a list builder's unit is set up by: the model that is tapped for the unit is taken to be it. */
export const characterOf = ({ game, groups }: Pick<Unit, 'game' | 'groups'>): Group | undefined =>
  game ? groups?.find(({ attached, size }) => attached && size === 1) : undefined;

/** The special weapons and groups that the players are asked to point out in a unit, in order. */
export function openRoles(unit: Unit): Role[] {
  const { models, asking } = unit;
  if (!asking || models.every(({ weapons, group }) => weapons ?? group)) return [];
  const lacks = (role: Role): boolean => models.filter((model) => hasRole(model, role)).length < role.count;
  return rolesOf(unit).filter((role) => asking.includes(role.name) && lacks(role) && matters(unit, role));
}

/** What is left of `asking`. A question that has been answered does not come back when the carrier falls. */
export function stillAsked(unit: Unit): string[] | undefined {
  const names = openRoles(unit).map(({ name }) => name);
  return names.length > 0 ? names : undefined;
}

export const askAbout = ({ kind, name }: Role, unit: string): string =>
  `Tap the model of ${unit} that ${kind === 'weapon' ? 'carries the' : 'is the'} ${name}`;

/** The unit's models once one is given a role. If the list has no more of it, it is taken from one that had it. */
export function withRoleGiven(unit: Unit, id: ModelId, given: Pick<Model, 'group' | 'weapons'>): Model[] {
  let models = unit.models.map((model) => (model.id === id ? { ...model, ...given, mixedUp: undefined } : model));
  for (const role of rolesOf(unit).filter((one) => hasRole({ id, ...given }, one))) {
    const others = models.filter((model) => model.id !== id && hasRole(model, role));
    const surplus = others
      .toSorted((a, b) => Number(!a.mixedUp) - Number(!b.mixedUp))
      .slice(0, Math.max(0, others.length + 1 - role.count));
    const lost = role.kind === 'group' ? { group: undefined } : { weapons: undefined };
    models = models.map((model) => (surplus.includes(model) ? { ...model, ...lost } : model));
  }
  return models;
}

/** A unit's record of the carriers that it has lost, once these models are casualties too. */
export function fallenAfter(unit: Unit, casualties: readonly ModelId[]): Unit['fallen'] {
  const known = unit.models
    .filter(
      (model) => casualties.includes(model.id) && !model.mixedUp && (model.weapons ?? groupOf(unit, model)?.weapons),
    )
    .map(({ group, weapons }) => ({ group, weapons }));
  return known.length > 0 ? [...(unit.fallen ?? []), ...known] : unit.fallen;
}
