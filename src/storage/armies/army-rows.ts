import { z } from 'zod';
import {
  armySchema,
  listedUnitSchema,
  modelsIn,
  weaponSchema,
  type Army,
  type ListedUnit,
  type Weapon,
} from '../../game/army/army';
import { parseBase, type Base } from '../../game/army/base';
import { LIMITS } from '../../game/fields';
import { addGroup, parseLoadout } from '../../game/army/group-text';
import { MILLIMETRES, parseLength, withoutPlus } from '../../game/words/length-text';
import { statisticFields, statsAmong, type Statistic } from '../../game/army/statistics';
import { parseWeapon, parseWeapons, splitList, splitNames } from '../../game/army/weapon-text';
import { messageOf } from '../../protocol/refusal';
import type { Row } from './army-table';
import { conform } from '../disk/json';

/** A Range column gives the ranges of the weapons, in the same order. */
function weaponsOf({ cells: { weapons = '', range = '' }, measures }: Row): Weapon[] {
  // In a list of ranges, a dash holds the place of a weapon that has none.
  const ranges = splitList(range.replace(/[/+]| and /g, ';').replace(/(?<=^|[;,|\n]) ?[-–—] ?(?=$|[;,|\n])/g, 'melee'));
  const names = splitList(weapons).length === ranges.length ? splitList(weapons) : splitNames(weapons);
  if (ranges.length > 0 && names.length > 0 && names.length !== ranges.length) {
    throw new Error(`there are ${names.length} weapons but ${ranges.length} ranges`);
  }
  const named = (length: string, i: number): Weapon => {
    const { range: reach, rules } = parseWeapon(length, measures.range);
    return { ...(rules && { rules }), ...parseWeapon(`${names[i] ?? 'Weapon'} ?`), range: reach };
  };
  const found = ranges.length > 0 ? ranges.map(named) : parseWeapons(weapons, measures.weapons);
  return found.map((weapon) => conform(weaponSchema, weapon));
}

function baseOf({ cells: { base: text }, measures: { base: unit = 'mm' } }: Row): Base | undefined {
  if (!text) return undefined;
  const inMm = (size: string): string =>
    String(Math.round(10 * Number(size.replace(',', '.')) * MILLIMETRES[unit]) / 10);
  const base = parseBase(unit === 'mm' || /mm/i.test(text) ? text : text.replace(/\d+([.,]\d+)?/g, inMm));
  if (!base) throw new Error(`"${text}" is not a base size; write it like 32, 75x42 oval or hull`);
  return base;
}

/** How a spreadsheet saves a number in its scientific format. */
const SCIENTIFIC = /^\d+([.,]\d+)?e[-+]?\d+$/i;

/** What is no number stays text, for the schema to refuse by name. */
function numbersOf({ cells, measures }: Row, statistics: readonly Statistic[]): Record<string, number | string> {
  const columns = [
    { key: 'size', whole: true },
    { key: 'height', whole: false },
    { key: 'move', whole: false },
    ...statistics,
  ];
  const numbers = columns.flatMap(({ key, whole }) => {
    const written = cells[key]?.replace(key === 'size' ? /^x\s*|\s*(x|models?)$|^\?$/i : /^\?$/, '');
    if (!written) return [];
    const text = SCIENTIFIC.test(written) ? String(Number(written.replace(',', '.'))) : written;
    return [[key, whole ? withoutPlus(text) : (parseLength(text, measures[key]) ?? text)] as const];
  });
  return Object.fromEntries(numbers);
}

function profileOf(row: Row, statistics: readonly Statistic[], weapons: Weapon[]): ListedUnit {
  const { name, size, rules = '', joins, game } = row.cells;
  const base = baseOf(row);
  if (!size) throw new Error('the number of models is missing');
  const numbers = numbersOf(row, statistics);
  const stats = statsAmong(conform(z.object(statisticFields(statistics)), numbers), statistics);
  const links = { ...(joins && { attachedTo: joins }), ...(game && { game }) };
  return conform(listedUnitSchema, { name, ...numbers, base, stats, weapons, rules: splitList(rules), ...links });
}

/** A row that is part of a unit above it gives some of that unit's models. */
function withGroup(units: readonly ListedUnit[], row: Row, statistics: readonly Statistic[]): ListedUnit[] {
  const { partOf = '', weapons = '' } = row.cells;
  const at = units.findLastIndex(({ name }) => name.toLowerCase() === partOf.toLowerCase());
  if (at < 0) throw new Error(`it is part of "${partOf}", but no unit above it has that name`);
  const { size, weapons: _none, rules, attachedTo, game, ...own } = profileOf(row, statistics, []);
  if (!size) throw new Error('the number of models is missing');
  const carried = row.cells.range ? weaponsOf(row) : parseLoadout(weapons, units[at]!.weapons, row.measures.weapons);
  return units.with(at, addGroup(units[at]!, { ...own, size, ...(rules.length > 0 && { rules }) }, carried));
}

const LONGEST_CELL = 8000;

/** One army for each name and side. Those two carry down to the rows that leave them blank, as merged cells do. */
export function armiesFrom(rows: readonly Row[], defaultName: string, statistics: readonly Statistic[]): Army[] {
  const armies = new Map<string, Army>();
  let [name, side] = [defaultName, 'red'];
  let last: Army | undefined;
  let models = 0;
  for (const row of rows) {
    const { army, side: given, name: unit, weapons, range, ...others } = row.cells;
    [name, side] = [army || name, given?.normalize('NFKC').replace(/\.$/, '') || side];
    const key = JSON.stringify([name.toLowerCase(), side.toLowerCase()]);
    try {
      const long = Object.entries(row.cells).find(([, text]) => text && text.length > LONGEST_CELL);
      if (long) throw new Error(`${long[0]} has over ${LONGEST_CELL} characters, which is the limit`);
      if (!unit && (last || !weapons) && !Object.values(others).some(Boolean)) {
        // A row with nothing but a weapon continues the unit above.
        last?.units.at(-1)!.weapons.push(...weaponsOf(row));
        continue;
      }
      if (!unit) throw new Error('the unit has no name');
      last = armies.get(key) ?? { name, side: side.toLowerCase(), units: [] };
      armies.set(key, last);
      if (others.partOf) last.units = withGroup(last.units, row, statistics);
      else last.units.push(profileOf(row, statistics, weaponsOf(row)));
    } catch (error) {
      throw new Error(`${row.place}${unit ? ` (${unit.slice(0, 40)})` : ''}: ${messageOf(error)}`, { cause: error });
    }
    if (!others.partOf) models += modelsIn(last.units.slice(-1));
    if (models > LIMITS.models) throw new Error(`it has over ${LIMITS.models} models, which is the limit`);
  }
  if (armies.size === 0) throw new Error('it lists no units');
  return [...armies.values()].map((army) => conform(armySchema, army));
}
