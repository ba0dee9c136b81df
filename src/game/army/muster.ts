import type { Army, ListedUnit, Profile } from './army';
import { LIMITS } from '../fields';
import { withNewId, type Game, type Step } from '../game';
import { asUnitId, type UnitId } from '../ids';
import { withAttached } from './loadout';
import { refuse } from '../refusal';
import { checkRoom, nameOf, sameSide } from '../units/units';
import { capitalised } from '../words/wording';

export function addUnit<G extends Game>(before: G, side: string, { attachedTo, ...profile }: ListedUnit): [G, UnitId] {
  checkRoom(before.units.length + 1, 'units');
  const [game, id] = withNewId(before, 'unit');
  return [{ ...game, units: [...game.units, { ...profile, id, side, models: [] }] }, asUnitId(id)];
}

/** For a unit made at the table: "Red 2". */
export function freeName(game: Game, side: string): string {
  const names = new Set(game.units.map(nameOf));
  let number = game.units.filter((unit) => sameSide(unit, { side })).length + 1;
  const named = (): string => `${capitalised(side).slice(0, 70)} ${number}`;
  while (names.has(named())) number++;
  return named();
}

/** Targets and the log go by name, so a second "Rifles" becomes "Rifles 2". */
export function unusedName(taken: readonly string[], name: string): string {
  let unused = name;
  for (let copy = 2; taken.includes(unused); copy++) unused = `${name.slice(0, LIMITS.name - 5)} ${copy}`;
  return unused;
}

/** The two as one unit, and the name of the group that the one that joins has become. */
export function joinProfiles(unit: Profile, joining: Profile): [Profile, string] {
  const name = unusedName(
    (unit.groups ?? []).map((group) => group.name),
    joining.name,
  );
  const joined = withAttached(unit, { ...joining, name });
  if (joined.weapons.length > LIMITS.weapons || joined.groups!.length > LIMITS.groups || joined.size > LIMITS.models) {
    refuse('limit', `${unit.name} and ${joining.name} have too many models or weapons to be one unit.`);
  }
  return [joined, name];
}

const isCounted = (unit: ListedUnit | undefined): unit is Profile => unit?.size !== undefined;

/** The place of the unit that each leader joins: of several with the name, the next one, or else the least joined. */
export function hostsIn(listed: readonly Pick<ListedUnit, 'name' | 'attachedTo'>[]): (number | undefined)[] {
  const hosts: (number | undefined)[] = [];
  const free = listed.flatMap(({ attachedTo }, i) => (attachedTo ? [] : i));
  const joined = (host: number): number => hosts.filter((one) => one === host).length;
  for (const [i, { attachedTo }] of listed.entries()) {
    const named = free.filter((at) => listed[at]!.name === attachedTo);
    const next = free.find((at) => at > i);
    hosts.push(named.find((at) => at === next) ?? named.sort((a, b) => joined(a) - joined(b))[0]);
  }
  return hosts;
}

export function withLeadersAttached(listed: readonly ListedUnit[]): ListedUnit[] {
  const units: (ListedUnit | undefined)[] = [...listed];
  for (const [i, at] of hostsIn(listed).entries()) {
    const [leader, host] = [listed[i], units[at ?? -1]];
    if (!isCounted(host) || !isCounted(leader)) continue;
    units[at!] = joinProfiles(host, leader)[0];
    units[i] = undefined;
  }
  return units.filter((unit) => unit !== undefined);
}

/** Brings an army's units into the game, in reserve until their models are pointed out. */
export function muster(game: Game, army: Army, side: string): Step {
  if (army.units.length === 0) refuse('empty-army', `${army.name} has no units. Edit it, and add some.`);
  const mustered = withLeadersAttached(army.units).reduce(
    (sofar, profile) =>
      addUnit(sofar, side, { ...profile, name: unusedName(sofar.units.map(nameOf), profile.name) })[0],
    game,
  );
  const units = mustered.units.map((unit, i) => (i < game.units.length ? unit : { ...unit, army: army.name }));
  return { game: { ...mustered, units }, text: `${army.name} takes the field for ${side}.` };
}
