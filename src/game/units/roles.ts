import type { Group } from '../army/army';
import type { Unit } from '../game';
import { commonWeapons, hasRole, rolesOf, type Role } from '../army/loadout';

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
