import { armouryOf, bearersOf, firersIn, surelyFiring, type Tally } from '../../game/army/armoury';
import type { PlacedGame, PlacedModel, PlacedUnit, Step } from '../../game/game';
import { refuse } from '../../game/refusal';
import { isOnTable, nameOf, sameSide, unitById } from '../../game/units/units';
import { lengthWords, reachWords } from '../../game/words/lengths';
import type { Gap } from '../../geometry/distance';
import { memoised } from '../../geometry/memoised';
import { edgeOf, reachText, type Tape } from '../../geometry/tape';
import { unrangedIn } from '../doubt/gaps';
import type { Control, Move, Ring, Verdict } from '../ruleset';
import type { Ruler } from './ruler';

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

/** The weapons of known range that may be on the table. */
const rangedIn = memoised((unit: PlacedUnit) =>
  armouryOf(unit).flatMap((stock) => {
    const [{ name, range }, bearers] = [stock.weapon, bearersOf(stock)];
    return range === undefined || bearers.length === 0 ? [] : { name, range, bearers, isSure: stock.open === 0 };
  }),
);

export function longestRange(unit: PlacedUnit): number | undefined {
  const ranges = rangedIn(unit).map(({ range }) => range);
  return ranges.length > 0 ? Math.max(...ranges) : undefined;
}

/** A unit's ranged weapons by their range, each with the models that carry one or may. */
export function rangesOf(
  unit: PlacedUnit,
): { range: number; names: string[]; bearers: PlacedModel[]; isSure: boolean }[] {
  const guns = rangedIn(unit).filter(({ range }) => range > 0);
  return [...new Set(guns.map(({ range }) => range))].map((range) => {
    const alike = guns.filter((gun) => gun.range === range);
    const bearers = [...new Set(alike.flatMap((gun) => gun.bearers))];
    return { range, names: alike.map(({ name }) => name), bearers, isSure: alike.some(({ isSure }) => isSure) };
  });
}

export const weaponRings = (unit: PlacedUnit, tape: Tape): Ring[] =>
  rangesOf(unit).map(({ range, names, bearers, isSure }) => ({
    kind: 'weapon',
    label: `${names.join(', ')} ${reachText(tape, range)}${isSure ? '' : ' at most'}`,
    around: bearers.map(({ footprint }) => footprint),
    distance: edgeOf(tape, range),
  }));

/** Such as "3 of 5". With `atMost` it may be fewer, and then "of 5" adds nothing to "at most 5". */
export const shareOf = (some: number, all: number, atMost = false): string =>
  `${atMost ? 'at most ' : ''}${some}${atMost && some === all ? '' : ` of ${all}`}`;

/** Why nothing is in range, for a unit that has a weapon of known range. */
export function shortfall(tape: Tape, shooter: PlacedUnit, gap: Pick<Gap, 'distance' | 'error'>): string {
  const which = unrangedIn(shooter).length > 0 ? 'no weapon of known range' : 'no weapon';
  return `at ${lengthWords(tape, gap)} ${which} reaches it (the longest has ${reachWords(tape, longestRange(shooter)!)})`;
}

/** For a target that only a weapon reaches whose carrier nobody has pointed out, wherever in the unit that is. */
export function whoeverCarries(tallies: readonly Tally[]): string | undefined {
  const firing = tallies.filter(({ most }) => most.length > 0);
  const isOpen = firing.length > 0 && firing.every(({ stock }) => stock.sure.length === 0);
  const sure = isOpen && firing.find(({ least }) => least > 0);
  if (!sure || firing.length > 1) return undefined;
  const { name } = sure.stock.weapon;
  return `${sure.least < sure.most.length ? 'at least one' : 'the'} ${name} is in range, whoever carries it`;
}

/** The end of a verdict's sentence, for a target that can be seen. */
export function rangeClause({ measure, shooter, closest, firers }: Ruler, tallies: readonly Tally[]): string {
  const [inRange, models] = [firersIn(tallies).length, firers.length];
  if (longestRange(shooter) === undefined)
    return `though ${unrangedIn(shooter).length > 0 ? 'its list gives no weapon a range' : 'the unit has no weapon with a range'}`;
  if (inRange === 0) return `though ${shortfall(measure, shooter, closest)}`;
  const [whoever, upTo] = [whoeverCarries(tallies), surelyFiring(tallies) < inRange];
  if (whoever) return `and ${whoever} (${shareOf(inRange, models, upTo)})`;
  if (upTo && models === 1) return 'and it is in range if this model has the weapon';
  if (upTo) return `and ${shareOf(inRange, models, true)} models ${inRange === 1 ? 'is' : 'are'} in range`;
  if (models === 1) return `and at ${lengthWords(measure, closest)} it is in range`;
  if (inRange === 2 && models === 2) return 'and both models are in range';
  return `and ${inRange === models ? 'all' : `${inRange} of`} ${models} models ${inRange === 1 ? 'is' : 'are'} in range`;
}
