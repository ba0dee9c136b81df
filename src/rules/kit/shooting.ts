import { weaponRangeOf, weaponsOf } from '../../game/army/loadout';
import type { PlacedGame, PlacedUnit, Step } from '../../game/game';
import { refuse } from '../../game/refusal';
import { isOnTable, modelsOnTable, nameOf, sameSide, unitById } from '../../game/units/units';
import { memoised } from '../../geometry/memoised';
import { edgeOf, type Tape } from '../../geometry/tape';
import type { Control, Move, Ring, Verdict } from '../ruleset';

/** The two units of a move that is aimed at an enemy. */
export function opponents(game: PlacedGame, move: Move): [shooter: PlacedUnit, target: PlacedUnit] {
  const [shooter, target] = [unitById(game, move.unit), unitById(game, move.target)];
  if (sameSide(shooter, target)) refuse('friendly', `${nameOf(target)} is on the same side as ${nameOf(shooter)}.`);
  for (const unit of [shooter, target])
    if (!isOnTable(unit)) refuse('off-table', `${nameOf(unit)} is not on the table.`);
  return [shooter, target];
}

export function choiceOf<Choice extends string>(move: Move, choices: readonly Choice[]): Choice {
  const choice = choices.find((one) => one === move.value);
  return choice ?? refuse('bad-choice', `Choose one of ${choices.join(', ')}.`);
}

/** A switch says which way it goes, so that two players who tap it at once do not cancel each other. */
export const switchControl = (label: string, unit: PlacedUnit, name: string, on: boolean | undefined): Control => ({
  label,
  move: { name, unit: unit.id, value: on ? 'off' : 'on' },
  active: on ?? false,
});

export const isSwitchedOn = (move: Move): boolean => choiceOf(move, ['on', 'off']) === 'on';

/** The buttons for a roll that players make with real dice. */
export const rollControls = (group: string, move: Move): Control[] => [
  { label: 'Passed', group, move: { ...move, value: 'passed' }, weight: 'main' },
  { label: 'Failed', group, move: { ...move, value: 'failed' } },
];

/** What the battle log keeps of the verdict that an action rested on. */
export const groundsOf = ({ reason, gap, facts }: Verdict): Pick<Step, 'detail' | 'inputs'> => ({
  detail: reason,
  inputs: { distance: gap.distance, ...facts },
});

/** The longest range of each model on the table, which every verdict asks for. */
export const rangesOf = memoised((unit: PlacedUnit) => modelsOnTable(unit).map((model) => weaponRangeOf(unit, model)));

export function longestRange(unit: PlacedUnit): number | undefined {
  const ranges = rangesOf(unit).filter((range) => range !== undefined);
  return ranges.length > 0 ? Math.max(...ranges) : undefined;
}

/** A ring for each weapon, round the models that carry it. */
export function weaponRings(unit: PlacedUnit, tape: Tape): Ring[] {
  const carriers = new Map<number, { names: Set<string>; around: Set<Ring['around'][number]> }>();
  for (const model of modelsOnTable(unit)) {
    for (const { name, range = 0 } of weaponsOf(unit, model)) {
      const ring = carriers.get(range) ?? { names: new Set(), around: new Set() };
      carriers.set(range, { names: ring.names.add(name), around: ring.around.add(model.footprint) });
    }
  }
  return [...carriers]
    .filter(([range]) => range > 0)
    .map(([range, { names, around }]) => ({
      kind: 'weapon',
      label: `${[...names].join(', ')} ${range}"`,
      around: [...around],
      distance: edgeOf(tape, range),
    }));
}

/** The end of a verdict's sentence, for a target that can be seen. */
export function rangeClause(shooter: PlacedUnit, inRange: number, range: string): string {
  const [longest, models] = [longestRange(shooter), modelsOnTable(shooter).length];
  if (longest === undefined) return 'though the unit has no weapon with a range';
  if (inRange === 0) return `though at ${range} in no weapon reaches it (the longest has ${longest} in)`;
  if (models === 1) return `and at ${range} in it is in range`;
  if (inRange === 2 && models === 2) return 'and both models are in range';
  return `and ${inRange === models ? 'all' : `${inRange} of`} ${models} models ${inRange === 1 ? 'is' : 'are'} in range`;
}
