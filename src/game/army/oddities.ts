import type { Army, ListedUnit } from './army';
import { couldBeOn, describeBase, type Base } from './base';
import type { PlacedUnit } from '../game';
import { groupOf, hasRole, rolesOf } from './loadout';
import { nameOf } from '../units/units';
import { plural } from '../words/wording';

/** In inches: more than any game's, so most likely in another unit or a slip of the finger. */
const UNLIKELY = { height: 24, move: 60, range: 300 };

/** Undefined for a likely length. */
export function doubtAbout(what: keyof typeof UNLIKELY, inches: number | undefined): string | undefined {
  return inches !== undefined && inches > UNLIKELY[what]
    ? `A ${what} of ${inches} in is unlikely. Is it in inches?`
    : undefined;
}

function doubtsIn(unit: ListedUnit): string[] {
  const models = [unit, ...(unit.groups ?? [])];
  return [
    ...models.flatMap(({ height, move }) => [doubtAbout('height', height), doubtAbout('move', move)]),
    ...unit.weapons.map(({ range }) => doubtAbout('range', range)),
  ].filter((doubt) => doubt !== undefined);
}

/** What is allowed in a list, but probably a mistake. */
export const warningsAbout = ({ units }: Army): string[] =>
  units.flatMap((unit) => {
    const isAlone = unit.attachedTo !== undefined && !units.some(({ name }) => name === unit.attachedTo);
    const hosts = units.filter(({ name }) => name === unit.attachedTo);
    const isUncounted = hosts.length > 0 && [unit, ...hosts].some(({ size }) => size === undefined);
    const doubts = [
      ...doubtsIn(unit),
      ...(isUncounted ? [`It or ${unit.attachedTo} has no size, so attach it once both are on the table.`] : []),
      ...(isAlone ? [`It is attached to ${unit.attachedTo}, which is not in the army.`] : []),
    ];
    return doubts.map((doubt) => `${unit.name}: ${doubt}`);
  });

/** Something about a unit on the table that does not agree with its list. The key changes when the oddity does. */
export interface Oddity {
  readonly key: string;
  readonly text: string;
}

function misfit(unit: PlacedUnit): Oddity[] {
  const { models, size, base, groups = [], waiting = [], losses = 0 } = unit;
  if (models.length === 0 || size === undefined) return [];
  const count = models.length + waiting.length + losses;
  const fits = ({ footprint }: (typeof models)[number], listed: Base | undefined): boolean =>
    !listed || couldBeOn(footprint, listed);
  // One odd base is allowed for, as for a weapons team in a squad.
  const odd = models.filter(
    (model) =>
      !model.base &&
      ![groupOf(unit, model)?.base ?? base, ...groups.map((one) => one.base ?? base)].some((one) => fits(model, one)),
  );
  const wrongBases = base !== undefined && odd.length > models.length / 2;
  if (count === size && !wrongBases) return [];
  const listed = `${plural(size, 'model')}${wrongBases ? ` on ${describeBase(base)}` : ''}`;
  const text = `${nameOf(unit)} has ${plural(count, 'model')}${wrongBases ? ' on other bases' : ''}, but its list has ${listed}.`;
  return [{ key: `fit-${count}-${wrongBases}`, text }];
}

function surplusRoles(unit: PlacedUnit): Oddity[] {
  return rolesOf(unit).flatMap((role, i) => {
    const holders = unit.models.filter((model) => hasRole(model, role)).length;
    const text = `${holders} models of ${nameOf(unit)} ${role.kind === 'weapon' ? 'carry' : 'are'} the ${role.name}, but its list has ${role.count}.`;
    return holders > role.count ? { key: `role-${i}-${holders}`, text } : [];
  });
}

function giants(unit: PlacedUnit): Oddity[] {
  const tallest = Math.max(0, ...[unit, ...(unit.groups ?? []), ...unit.models].map(({ height }) => height ?? 0));
  const doubt = doubtAbout('height', tallest);
  return doubt && unit.models.length > 0 ? [{ key: `height-${tallest}`, text: `${nameOf(unit)}: ${doubt}` }] : [];
}

export const odditiesOf = (unit: PlacedUnit): Oddity[] => [...misfit(unit), ...surplusRoles(unit), ...giants(unit)];
