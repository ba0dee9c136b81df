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

/** Each leader joins the unit that its list names: of several with that name, the next one, or else the least joined. */
export function withLeadersAttached(listed: readonly ListedUnit[]): ListedUnit[] {
  const units: (ListedUnit | undefined)[] = [...listed];
  const isHost = (unit: ListedUnit | undefined): unit is ListedUnit => unit !== undefined && !unit.attachedTo;
  for (const [i, leader] of listed.entries()) {
    if (!leader.attachedTo) continue;
    const named = units.filter(isHost).filter(({ name }) => name === leader.attachedTo);
    const next = units.slice(i + 1).find(isHost);
    const host =
      named.find((unit) => unit === next) ?? named.sort((a, b) => (a.groups?.length ?? 0) - (b.groups?.length ?? 0))[0];
    if (!isCounted(host) || !isCounted(leader)) continue;
    units[units.indexOf(host)] = joinProfiles(host, leader)[0];
    units[i] = undefined;
  }
  return units.filter((unit) => unit !== undefined);
}

/** Brings an army's units into the game, in reserve until their models are pointed out. */
export function muster(game: Game, army: Army, side: string): Step {
  const mustered = withLeadersAttached(army.units).reduce(
    (sofar, profile) =>
      addUnit(sofar, side, { ...profile, name: unusedName(sofar.units.map(nameOf), profile.name) })[0],
    game,
  );
  return { game: mustered, text: `${army.name} takes the field for ${side}.` };
}
