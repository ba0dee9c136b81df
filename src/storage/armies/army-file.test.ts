import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Army } from '../../game/army/army';
import { armyToCsv } from '../../game/army/army-csv';
import { parseBase } from '../../game/army/base';
import { parseWeapons } from '../../game/army/weapon-text';
import { RULESETS } from '../../rules/rulesets';
import { statisticsOf } from '../../rules/referee/statistics';
import { parseArmyList } from './army-file';

const read = (content: string | Buffer) => parseArmyList(Buffer.from(content), 'Légion.csv');

const LEGION: Army = {
  name: 'Légion',
  side: 'red',
  units: [
    {
      name: 'Éclaireurs',
      size: 5,
      base: { shape: 'round', diameterMm: 28.5 },
      stats: { awareness: 12 },
      weapons: [{ name: 'Rifle', range: 24.5 }],
      rules: ['TacCom'],
    },
  ],
};
const PLAIN = 'Unit,Models,Base,Awareness,Weapons,Special rules\nÉclaireurs,5,28.5,12,Rifle 24.5,TacCom\n';
const UNIT_JSON =
  '{"Name": "Éclaireurs", "MODELS": "5", "base": 28.5, "aw": "12\\"", "weapons": {"Rifle": 24.5}, "rules": "TacCom",}';

describe('an army list', () => {
  it.each([
    ['plain', PLAIN],
    ['with a BOM and CRLF', `\uFEFF${PLAIN.replaceAll('\n', '\r\n')}`],
    ['in Windows-1252', Buffer.from(PLAIN, 'latin1')],
    ['as UTF-16 with tabs', Buffer.from(`\uFEFF${PLAIN.replaceAll(',', '\t')}`, 'utf16le')],
    ['with decomposed accents', PLAIN.normalize('NFD')],
    ['with semicolons and decimal commas', PLAIN.replaceAll(',', ';').replaceAll('.', ',')],
    ['with a title, empty rows and a total', `Club night, May\n\n${PLAIN.replace('\n', '\n,,,,,\n')}\nTotal,5\n`],
    [
      'with other headings and inch marks',
      'QTY,NAME,Base (mm),AW,Weapon,Range,rules\n5,Éclaireurs,28.5 mm,12",Rifle,"24.5""",TacCom',
    ],
    ['as typed JSON', `// May\n{"Units": [${UNIT_JSON}]}`],
    ['with a million empty rows after it', PLAIN + ',,,,,\r\n'.repeat(1_000_000)],
    ['in scientific format', PLAIN.replace(',12,', ',1.20E+01,')],
    ['in a code fence', `\`\`\`json\n[${UNIT_JSON}]\n\`\`\`\n`],
    ['as a bare JSON list', `[${UNIT_JSON}]`],
  ])('reads the same %s', (_name, content) => {
    expect(read(content)).toEqual({ format: expect.stringMatching(/CSV|JSON/), armies: [LEGION], ignored: [] });
  });

  it('carries army and side down, continues weapons on the next row, and names unused columns', () => {
    const { armies, ignored } = read(
      'Army,Side,Unit,Models,Weapons,Points\nA,Red,One,1,Gun 6,9\n,,,,Bomb 3,\n,,Two,2,,9\nB,Blue,Three,3,,9',
    );
    expect(armies).toMatchObject([
      { name: 'A', side: 'red', units: [{ weapons: [{ range: 6 }, { range: 3 }] }, { name: 'Two' }] },
      { name: 'B', side: 'blue', units: [{ name: 'Three' }] },
    ]);
    expect(ignored).toEqual(['Points']);
  });

  it('names the section titles that it passes over, and takes one in the Army column as a new army', () => {
    const { armies, ignored } = read('Army,Unit,Models\nA,,\n,Troops,\n,One,1\nB,,\n,Two,2');
    expect([armies.map(({ name }) => name), ignored]).toEqual([['A', 'B'], ['row 3 (Troops)']]);
  });

  it.each([
    ['Unit,Models,Move (cm),Height (mm),Base (cm),Weapon,Range (cm)\nOne,1,15,35,3.2,Rifle,60'],
    ['Unit,Models,Move in cm,Height [mm],Base,Weapons (cm)\nOne,1,15,35,32,Rifle 60'],
    ['Unit,Models,Move,Height,Base,Weapons\nOne,1,15 cm,35mm,32,Rifle 60 cm'],
    [
      '[{"name": "One", "size": 1, "moveCm": 15, "heightMm": 35, "base": 32, "weapons": [{"name": "Rifle", "rangeCm": 60}]}]',
    ],
  ])('converts other units of length: %s', (content) => {
    expect(read(content).armies[0].units).toMatchObject([
      { move: 5.91, height: 1.38, base: { diameterMm: 32 }, weapons: [{ range: 23.62 }] },
    ]);
  });

  it('reads Windows-1252 beyond Latin-1, and a roll with its plus', () => {
    const bytes = Buffer.from('Unit,Models,Ld,Weapons\nKing\x92s Own,1,7+,"Rifle (24\x94, A1)"', 'latin1');
    expect(read(bytes).armies[0].units).toMatchObject([
      { name: 'King’s Own', stats: { leadership: 7 }, weapons: [{ range: 24 }] },
    ]);
  });

  it.each(['Sum,1', 'Total units: 1,1', 'TOTAL:,1', 'Army total,1', 'Total (1 unit),1'])(
    'passes over the row %s',
    (row) => {
      const [{ units }] = read(`Unit,Models\nTotal Carnage,1\n${row}`).armies;
      expect(units.map(({ name }) => name)).toEqual(['Total Carnage']);
    },
  );

  it('reads mixed models and attached leaders', () => {
    const sheet = `Unit,Models,Base,Weapons,Part of,Attached to
Captain,1,32,Sword melee,,Rifles\nRifles,9,25,Rifle 24; Knife melee,,\nGun team,1,60,Cannon 48; knife,Rifles,`;
    expect(read(sheet).armies[0].units).toMatchObject([
      { attachedTo: 'Rifles' },
      {
        weapons: [{ name: 'Rifle' }, { name: 'Knife' }, { name: 'Cannon', range: 48, count: 1 }],
        groups: [
          { name: 'Gun team', size: 1, base: { diameterMm: 60 }, weapons: [{ name: 'Cannon' }, { name: 'Knife' }] },
        ],
      },
    ]);
  });

  it('keeps ranges in step with weapons when one has none', () => {
    const [{ units }] = read('Unit,Models,Weapons,Range\nOne,1,Axe; Gun; Fist,-; 12; Melee').armies;
    expect(units[0].weapons.map(({ range }) => range)).toEqual([0, 12, 0]);
  });

  it.each(
    [
      ['', /empty/],
      ['just a note', /no heading row/],
      ['Unit,Models\n', /lists no units/],
      ['Unit,Models\nOne,', /row 2 \(One\): the number of models is missing/],
      ['Unit,Models\nOne,2.5', /row 2 \(One\).*2\.5/],
      ['Unit,Models,Base\nOne,1,big', /"big" is not a base size/],
      ['Unit,Models,Awareness\nOne,1,3 feet', /awareness.*3 feet/],
      ['Unit,Models,Weapons\nOne,1,Rifle', /"Rifle" has no range/],
      ['Unit,Models,Weapons\nOne,1,Rifle 24,Pistol 12', /row 2 has more cells than the heading/],
      ['Unit,Models,Weapons\nOne,1,Rifle 24 Pistol 12', /more than one number/],
      ['Unit,Models,Part of\nOne,1,Two', /no unit above it/],
      ['Unit,Models,Part of\nOne,1,\nTwo,2,One', /its groups have more/],
      ['Unit,Models,Size\nOne,1,2', /"Models" and "Size" mean the same/],
      ['Unit,Models\n"One,1\nTwo,2', /row 2.*quotation mark/],
      ['PK\x03\x04\x14\0', /zip is damaged/],
      ['{"format": 3, "units": []}', /newer Tablesight/],
      [`Unit,Models\n${'One,10\n'.repeat(201)}`, /over 2000 models/],
      [`Unit,Models\n${'One,10\n'.repeat(200_000)}`, /over a million characters/],
      [`Unit,Models,Weapons\nOne,1,${'('.repeat(100_000)}`, /weapons has over 8000 characters/],
    ].map(([content, cause]) => ({ content, cause })),
  )('is refused with the cause: $cause', ({ content, cause }) => {
    expect(() => read(content as string)).toThrow(cause as RegExp);
  });

  it('comes back from its own CSV and JSON unchanged, with no cell that a spreadsheet would run', () => {
    const name = fc.stringMatching(/^[=+@A-Zé][a-z,;"<>' ]{0,8}[a-z]x$/).filter((text) => !text.includes('  '));
    const word = fc.stringMatching(/^[A-Z][a-z]{4,8}$/);
    const inches = fc.integer({ min: 0, max: 400 }).map((quarters) => quarters / 4);
    const weapon = fc.record(
      {
        name: word,
        range: inches,
        count: fc.integer({ min: 1, max: 9 }),
        rules: fc.array(word, { minLength: 1, maxLength: 2 }),
      },
      { requiredKeys: ['name'] },
    );
    const unit = fc.record(
      {
        name,
        size: fc.integer({ min: 1, max: 30 }),
        base: fc.constantFrom(...['28.5', '75x42', '25 square', '50x25 rect', 'hull'].map(parseBase)),
        move: inches,
        stats: fc.record({ nerve: fc.integer({ min: 0, max: 6 }) }),
        weapons: fc.array(weapon, { maxLength: 3 }),
        rules: fc.array(word, { maxLength: 3 }),
      },
      { requiredKeys: ['name', 'size', 'weapons', 'rules'] },
    );
    const armies = fc.record({
      name,
      side: fc.constantFrom('red', 'blue'),
      units: fc.array(unit, { minLength: 1, maxLength: 5 }),
    });
    fc.assert(
      fc.property(armies, (army) => {
        const csv = armyToCsv(army, statisticsOf(RULESETS));
        expect(csv).not.toMatch(/(^|,)"?[=+@]/m);
        expect(read(csv).armies).toEqual([army]);
        expect(read(JSON.stringify(army)).armies).toEqual([army]);
      }),
    );
  });
});

it.each([
  ['Rifle 24"', { name: 'Rifle', range: 24 }],
  ['Rifle - 24 in', { name: 'Rifle', range: 24 }],
  ['2x Mk 2 launcher (48)', { name: 'Mk 2 launcher', range: 48, count: 2 }],
  ['Launcher: 7,5 x2', { name: 'Launcher', range: 7.5, count: 2 }],
  ['Axe (melee)', { name: 'Axe', range: 0 }],
  ['Axe and shield melee', { name: 'Axe and shield', range: 0 }],
  ['Lasgun 24 Rapid Fire 1', { name: 'Lasgun', range: 24, rules: ['Rapid Fire 1'] }],
  ['Laspistol 12 Pistol 1', { name: 'Laspistol', range: 12, rules: ['Pistol 1'] }],
  ['Rifle (24″, A1, AP(2))', { name: 'Rifle', range: 24, rules: ['A1', 'AP(2)'] }],
  ['Rifle 24 (Heavy 2)', { name: 'Rifle', range: 24, rules: ['Heavy 2'] }],
  ['Claw (A2)', { name: 'Claw', range: 0, rules: ['A2'] }],
  ['Mk 2 launcher 48', { name: 'Mk 2 launcher', range: 48 }],
  ['AK 47 24', { name: 'AK 47', range: 24 }],
  ['88mm gun 72', { name: '88mm gun', range: 72 }],
  ['Mortar 12-48"', { name: 'Mortar', range: 48 }],
  ['Rifle(24)', { name: 'Rifle', range: 24 }],
])('reads the weapon %s', (text, weapon) => {
  expect(parseWeapons(text)).toEqual([weapon]);
});

it.each(['/', 'and', '+', '&', ','])('parts two weapons at %s', (joiner) => {
  expect(parseWeapons(`Rifle 24 ${joiner} Pistol 12`)).toEqual([
    { name: 'Rifle', range: 24 },
    { name: 'Pistol', range: 12 },
  ]);
});
