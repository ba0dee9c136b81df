import Papa from 'papaparse';
import type { Army } from './army';
import { describeBase } from './base';
import { describeWeapons } from './weapon-text';

/** An army's units as rows of text under a heading. */
export function armyRows({ units }: Army): string[][] {
  return [
    ['Unit', 'Models', 'Base', 'Height', 'Move', 'Leadership', 'Nerve', 'Awareness', 'Weapons', 'Special rules'],
    ...units.map((unit) => [
      unit.name,
      String(unit.size),
      unit.base ? describeBase(unit.base) : '',
      ...[unit.height, unit.move, unit.leadership, unit.nerve, unit.awareness].map((value) => String(value ?? '')),
      describeWeapons(unit.weapons),
      unit.rules.join('; '),
    ]),
  ];
}

/** Starts with a byte order mark, for Excel. A name that a spreadsheet would run as a formula is kept as text. */
export function armyToCsv(army: Army): string {
  const rows = armyRows(army).map((row, i) => [...(i === 0 ? ['Army', 'Side'] : [army.name, army.side]), ...row]);
  return `\uFEFF${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
}
