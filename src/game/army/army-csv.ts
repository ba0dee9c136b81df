import Papa from 'papaparse';
import type { Army, Group, ListedUnit } from './army';
import { describeBase } from './base';
import { describeLoadout } from './group-text';
import type { Statistic } from './statistics';
import { describeWeapons } from './weapon-text';

/** The statistics to give a column: those of the game that is being played, and any others that the army has. */
export const columnsFor = ({ units }: Army, own: readonly Statistic[], known: readonly Statistic[]): Statistic[] => [
  ...own,
  ...known.filter(
    ({ key }) => !own.some((one) => one.key === key) && units.some(({ stats }) => stats?.[key] !== undefined),
  ),
];

/** An army's units as rows of text under a heading. A unit's groups follow it, and a column that none needs is left out. */
export function armyRows({ units }: Army, statistics: readonly Statistic[]): string[][] {
  const cellsOf = (
    { name, size, base, height, move, stats, rules = [] }: ListedUnit | Group,
    weapons: string,
  ): string[] => [
    name,
    String(size ?? '?'),
    base ? describeBase(base) : '',
    ...[height, move, ...statistics.map(({ key }) => stats?.[key])].map((value) => String(value ?? '')),
    weapons,
    rules.join('; '),
  ];
  const rows = units.flatMap((unit) => [
    [...cellsOf(unit, describeWeapons(unit.weapons)), '', unit.attachedTo ?? '', unit.game ?? ''],
    ...(unit.groups ?? []).map((group) => [...cellsOf(group, describeLoadout(group.weapons)), unit.name, '', '']),
  ]);
  const always = [
    'Unit',
    'Models',
    'Base',
    'Height',
    'Move',
    ...statistics.map(({ label }) => label),
    'Weapons',
    'Special rules',
  ];
  const isNeeded = (_cell: string, column: number): boolean =>
    column < always.length || rows.some((row) => row[column]);
  return [[...always, 'Part of', 'Attached to', 'From game'], ...rows].map((row) => row.filter(isNeeded));
}

/** Starts with a byte order mark, for Excel. A name that a spreadsheet would run as a formula is kept as text. */
export function armyToCsv(army: Army, statistics: readonly Statistic[]): string {
  const rows = armyRows(army, statistics).map((row, i) => [
    ...(i === 0 ? ['Army', 'Side'] : [army.name, army.side]),
    ...row,
  ]);
  return `\uFEFF${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
}
