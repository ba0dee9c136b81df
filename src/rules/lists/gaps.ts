import type { Group, ListedUnit, Weapon } from '../../game/army/army';
import { plural } from '../../game/words/wording';
import { LONGEST } from './known';
import { listsOmit } from './omissions';
import { lacksRange, modelIn } from './wargear';

/** What a unit's list does not say, and nobody has yet. */
export interface Gaps {
  /** The unit and its attached leaders, as far as they have no move. */
  readonly unmoved: readonly Pick<Group, 'name' | 'stats' | 'rules'>[];
  readonly unranged: readonly Weapon[];
}

export function gapsIn(unit: ListedUnit): Gaps {
  const { game, groups = [], weapons } = unit;
  if (!game) return { unmoved: [], unranged: [] };
  const movers = listsOmit(game, 'move') ? [] : [unit, ...groups.filter(({ attached }) => attached)];
  const listed: Weapon[] = weapons.length === 0 && listsOmit(game, 'weapons') ? [{ name: LONGEST }] : weapons;
  return {
    unmoved: movers.filter(({ move }) => move === undefined),
    unranged: listed.filter(lacksRange),
  };
}

/** Such as "move, 3 ranges"; empty if nothing is lacking. */
export function describeGaps(unit: ListedUnit): string {
  const { unmoved, unranged } = gapsIn(unit);
  const named = unranged.filter(({ name }) => !modelIn(name));
  const gaps = [
    unit.size === undefined && 'size',
    unmoved.length > 0 && 'move',
    named.length > 0 && plural(named.length, 'range'),
    named.length < unranged.length && 'default weapons',
  ];
  return gaps.filter(Boolean).join(', ');
}
