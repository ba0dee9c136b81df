import { ARMY_FORMAT } from '../../game/army/army';
import { baseSchema, describeBase } from '../../game/army/base';
import { LIMITS } from '../../game/fields';
import type { Statistic } from '../../game/army/statistics';
import { folded } from '../../game/words/wording';
import { columnFor, measureIn, tidyCell, type Row, type Table } from './army-table';
import { conform, isRecord } from '../disk/json';
import { checkFormat } from '../migrations/migrations';

type Fields = Record<string, unknown>;
const fieldOf = (fields: Fields, ...names: string[]): unknown =>
  Object.entries(fields).find(([key]) => names.includes(folded(key)))?.[1] ?? undefined;

function textOf(value: unknown, what: string): string {
  if ([value].flat(Infinity).some(isRecord)) throw new Error(`${what} should be text or a number`);
  return String(value ?? '');
}

/** A group's weapon with no range is one of its unit's, by name. */
function weaponText(weapon: unknown, unknownRange = '?'): string {
  if (!isRecord(weapon)) return textOf(weapon, 'a weapon');
  const [name = '', count, each, rules] = ['name', 'count', 'each', 'rules'].map((key) => fieldOf(weapon, key));
  const key = Object.keys(weapon).find((one) => columnFor(one, []) === 'range') ?? '';
  for (const part of [name, count, each, rules, weapon[key]]) textOf(part, 'each thing said of a weapon');
  const range = String(weapon[key] ?? unknownRange).replace(/\d$/, (digit) => `${digit} ${measureIn(key, []) ?? 'in'}`);
  const keywords = [rules ?? []].flat().join(', ');
  const parts = [
    count !== undefined && `${String(count)}x`,
    name,
    range,
    each && `(${String(each)} each)`,
    keywords && `[${keywords}]`,
  ];
  return parts.filter(Boolean).join(' ');
}

/** A JSON field as the text of a cell, so that both kinds of file have one reader. */
function cellText(column: string, value: unknown, ofGroup: boolean): string {
  if (Array.isArray(value) && column === 'weapons') {
    return value.map((weapon) => weaponText(weapon, ofGroup ? '' : '?')).join('\n') || (ofGroup ? 'unarmed' : '');
  }
  if (Array.isArray(value)) return value.map((item) => textOf(item, column)).join('\n');
  if (!isRecord(value) || (column !== 'base' && column !== 'weapons')) return textOf(value, column);
  if (column === 'base') return describeBase(conform(baseSchema, value));
  if (fieldOf(value, 'range') !== undefined) return weaponText(value);
  return Object.entries(value)
    .map(([name, range]) => weaponText({ name, range }))
    .join('\n');
}

/** Takes an army, a list of armies, or a bare list of units. */
export function tableFromJson(data: unknown, statistics: readonly Statistic[]): Table {
  checkFormat(data, ARMY_FORMAT);
  const top = isRecord(data) ? (fieldOf(data, 'armies') ?? [data]) : data;
  const isArmy = (item: unknown): item is Fields => isRecord(item) && Array.isArray(fieldOf(item, 'units'));
  if (!Array.isArray(top) || (isRecord(data) && !top.every(isArmy)))
    throw new Error('this is not an army list: it has no list of "units"');
  const ignored = new Set<string>();
  const rowsOf = (unit: unknown, place: string, inherited: Fields): Row[] => {
    if (!isRecord(unit)) throw new Error(`${place} should be an object with a name`);
    const { stats, groups, game, ...others } = unit;
    // Only a unit from a list builder may lack its size.
    const from = game !== undefined && { fromGame: game, models: '?' };
    const given = Object.entries({ ...inherited, ...from, ...others, ...(isRecord(stats) ? stats : { stats }) }).filter(
      ([, value]) => value !== undefined,
    );
    const row: Row = { place, cells: {}, measures: {} };
    for (const [key, value] of given) {
      const column = columnFor(key, statistics);
      if (!column) ignored.add(key);
      else
        [row.cells[column], row.measures[column]] = [
          tidyCell(cellText(column, value, 'partOf' in inherited)),
          measureIn(key, statistics),
        ];
    }
    const parts = Array.isArray(groups) ? groups : [];
    return [
      row,
      ...parts.flatMap((group, i) =>
        rowsOf(group, `${place}, group ${i + 1}`, { ...inherited, partOf: row.cells.name }),
      ),
    ];
  };
  const rows = (top.every(isArmy) ? top : [{ units: top }]).flatMap((army) => {
    const units = fieldOf(army, 'units') as unknown[];
    if (units.length > LIMITS.units) throw new Error(`it has ${units.length} units, over the limit of ${LIMITS.units}`);
    const inherited = { army: fieldOf(army, 'name', 'army'), side: fieldOf(army, 'side') };
    return units.flatMap((unit, i) => rowsOf(unit, `unit ${i + 1}`, inherited));
  });
  return { rows, ignored: [...ignored] };
}
