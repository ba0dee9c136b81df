import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  aosAppText,
  armyForgeText,
  gwAppText,
  listForgeText,
  newRecruitText,
  sizeOf,
  spanishAppText,
  WATCH,
  wtcText,
  type Squad,
} from '../../../test/support/list-writers';
import { withLeadersAttached } from '../../game/army/muster';
import { describeWeapons } from '../../game/army/weapon-text';
import { parseArmyList } from '../armies/army-file';

const read = (text: string) => parseArmyList(Buffer.from(text), 'list.txt');
const unitsIn = (text: string) => read(text).armies[0].units;
const brief = (text: string) =>
  unitsIn(text).map(({ name, size, weapons }) => `${size ?? '?'} ${name}: ${describeWeapons(weapons)}`);

const WRITERS: [string, (squads: readonly Squad[]) => string][] = [
  ['the 40k app, with first bullets', (squads) => gwAppText(squads, 'first')],
  ['the 40k app, with hollow bullets', (squads) => gwAppText(squads, 'hollow')],
  ['the 40k app, in Spanish', spanishAppText],
  ['ListForge', listForgeText],
  ['WTC', wtcText],
  ['New Recruit', newRecruitText],
  ['Army Forge', armyForgeText],
  ['the Age of Sigmar app', aosAppText],
];

const weapons = fc.uniqueArray(
  fc.constantFrom<[string, number]>(
    ['Long gun', 24],
    ['Hook and chain', 0],
    ['Twin-bore flare pistol', 12],
    ['Mk 2 lamp', 6],
    ['Épée', 0],
  ),
  { minLength: 2, maxLength: 5 },
);
const kind = fc.record({
  name: fc.constantFrom('Watchman', 'Old hand', 'Ward’s runner'),
  size: fc.integer({ min: 1, max: 12 }),
  weapons,
});
const squads = fc.array(
  fc.record({
    name: fc.constantFrom('Watchmen', 'Lamp Warden', 'Bell Crew of the Gate', 'Éclaireurs'),
    points: fc.integer({ min: 10, max: 400 }),
    kinds: fc.array(kind, { minLength: 1, maxLength: 3 }),
  }),
  { minLength: 1, maxLength: 5 },
);
const RUNS = { numRuns: 40, seed: 7 };

/** As a mail program does it. */
const wrapped = (text: string, width: number): string =>
  text.replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}) `, 'g'), '$1\n');

describe.each(WRITERS)('the text of %s', (format, write) => {
  it('gives each unit with its models and all its weapons', () => {
    fc.assert(
      fc.property(squads, (army) => {
        const { armies, ignored, warnings } = read(write(army));
        expect([armies[0].name, ignored, warnings]).toEqual(['Night Watch', [], []]);
        const isBare = format.includes('Sigmar');
        const names = (squad: Squad) => new Set(squad.kinds.flatMap((one) => one.weapons.map(([name]) => name)));
        expect(
          armies[0].units.map((unit) => [
            unit.name,
            unit.size,
            unit.move,
            new Set(unit.weapons.map(({ name }) => name)),
          ]),
        ).toEqual(
          army.map((squad) => [
            squad.name,
            isBare ? undefined : sizeOf(squad),
            undefined,
            isBare ? new Set() : names(squad),
          ]),
        );
      }),
      RUNS,
    );
  });

  it('reads the same reflowed, re-indented, and as other programs save it', () => {
    const layout = fc.oneof(
      fc.integer({ min: 60, max: 100 }).map((width) => (text: string) => wrapped(text, width)),
      fc.constantFrom<(text: string) => string>(
        // ListForge has nothing but indents to tell models by.
        ...(format === 'ListForge' ? [] : [(text: string) => text.replace(/^ +/gm, '')]),
        (text) => text.replace(/^ +/gm, (indent) => '\t'.repeat(indent.length / 2)),
        (text) => text.replace(/^/gm, '    '),
        (text) => text.replace(/^/gm, '> '),
        (text) => text.replace(/\n+/g, '\n'),
        (text) => text.replaceAll('\n', '  \n\n'),
        (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
        (text) => text.replaceAll(' ', '\u00A0'),
        (text) => `\`\`\`\n${text}\`\`\``,
      ),
    );
    fc.assert(
      fc.property(squads, layout, (army, change) => {
        expect(read(change(write(army))).armies).toEqual(read(write(army)).armies);
      }),
      { numRuns: 150, seed: 7 },
    );
  });

  it('keeps the units before a cut, invents none, and says when some are gone', () => {
    fc.assert(
      fc.property(squads, fc.double({ min: 0, max: 1, noNaN: true }), (army, share) => {
        const [text, whole] = [write(army), unitsIn(write(army))];
        let list;
        try {
          list = read(text.slice(0, Math.round(share * text.length)));
        } catch (error) {
          return void expect((error as Error).message).toMatch(/not an army list|lists no units|empty/);
        }
        const { units } = list.armies[0];
        expect(units.slice(0, -1)).toEqual(whole.slice(0, units.length - 1));
        expect(units.at(-1)!.name).toBe(whole[units.length - 1].name);
        if (units.length < whole.length) expect(list.warnings).toEqual([expect.stringMatching(/cut off/)]);
      }),
      RUNS,
    );
  });
});

it('keeps mixed models, and how many of a weapon each has', () => {
  const [, watchmen] = unitsIn(gwAppText(WATCH, 'every'));
  expect(watchmen).toEqual({
    name: 'Watchmen',
    size: 5,
    weapons: [{ name: 'Long gun', count: 4 }, { name: 'Cudgel' }, { name: 'Flare pistol', count: 1 }],
    rules: [],
    groups: [{ name: 'Sergeant', size: 1, weapons: [{ name: 'Flare pistol' }, { name: 'Cudgel' }] }],
    game: 'w40k',
  });
  expect(brief('Bell Cart (90 points)\n  • 4x Long gun\n  • 1x Ram\nLamps (20 points)\n  • 3x Lamp')).toEqual([
    '1 Bell Cart: Long gun ? (4 each); Ram ?',
    '3 Lamps: ',
  ]);
});

it('goes by indents where there are some, and takes a priced weapon for a weapon', () => {
  const list =
    'Night (99 points)\nBell Cart (90 points)\n  • 2x Long gun\n  • 1x Ram\n    1x Lamp (10 points)\nOwl (9 points)\n  • 1x Beak';
  expect(brief(list)).toEqual(['1 Bell Cart: Long gun ? (2 each); Ram ?; Lamp ?', '1 Owl: Beak ?']);
  expect(read(`${gwAppText(WATCH)}see you at seven`).ignored).toEqual([expect.stringContaining('see you at seven')]);
});

it('attaches each leader of a French list to its own unit, of two with one name', () => {
  const party = (n: number, leader: string, gun: string) =>
    `Unité ${n} Attachée\nGuetteurs (50 points)\n• Attachée en tant que : Gardes du Corps\n  • 3x Guetteur\n    • 3x ${gun}\n` +
    `${leader} (40 points)\n• Attachée en tant que : Meneur (Personnage)\n  • 1x Canne\n    1x Lampe\n`;
  const list = `Nuit (1 180 points)\nForce de Frappe (2 000 points)\nUnités Attachées\n${party(1, 'Veilleur', 'Arc')}${party(2, 'Sonneur', 'Fronde')}`;
  const joined = withLeadersAttached(unitsIn(list));
  expect(joined.map(({ size, weapons, groups }) => [size, weapons[0].name, groups![0].name])).toEqual([
    [4, 'Arc', 'Veilleur'],
    [4, 'Fronde', 'Sonneur'],
  ]);
  expect(read(list).warnings).toEqual([expect.stringContaining('180 of the 1180 points')]);
});

it('reads the full WTC layout, and names the line that it cannot', () => {
  const list = `CHARACTER\nChar1: 1x Warden (50 pts)\n1 with 2x Pistol, Warlord\nEnhancement: Bright (+5 pts)\nLeading: Watchmen[1]\n
5x Watchmen (60 pts)\n• 5x Watchman\n    3 with Gun, Club\n    2 with Bow, Club\nsee you at seven`;
  expect(brief(list)).toEqual(['1 Warden: Pistol ? (2 each)', '5 Watchmen: 3x Gun ?; Club ?; 2x Bow ?']);
  expect(unitsIn(list)[0]).toMatchObject({ attachedTo: 'Watchmen', rules: ['Warlord', 'Enhancement: Bright'] });
  expect(read(list).ignored).toEqual(['line 11: see you at seven']);
});

it('takes the weapons out of New Recruit’s choices', () => {
  expect(brief('Cart [90 pts, 1CP]: 2 long guns (2x Long gun), Ram [5 pts]')).toEqual([
    '1 Cart: Long gun ? (2 each); Ram ?',
  ]);
});

it('reads Army Forge’s copies, joined heroes and equipment', () => {
  const list = `Warden [1] Q3+ D4+ | 50pts | Hero, Wings(Flying)\nClaw (A2)\n| Joined to:\nScouts [5] Q4+ D5+ | 60pts | 1x Stilts(Strider)
4x Bow (18", A1), Mortar (30", A1, Blast(3), Indirect)\n2x Cart [1] Q4+ D2+ | 90pts | \nRam (A3)`;
  expect(unitsIn(list)).toMatchObject([
    { name: 'Warden', attachedTo: 'Scouts', rules: ['Hero', 'Flying'], stats: { quality: 3, defense: 4 } },
    {
      size: 5,
      rules: ['1x Strider'],
      weapons: [
        { range: 18, count: 4 },
        { range: 30, count: 1, rules: ['Blast(3)', 'Indirect'] },
      ],
    },
    { name: 'Cart', weapons: [{ range: 0 }] },
    { name: 'Cart' },
  ]);
});

it('gives the units of a regiment of renown, and leaves out lores and terrain', () => {
  const list = `Dusk 500/1000 pts\nManifestation Lore - Embers (20)\nRegiment 1\nOwl Riders (2 models) (70)\nRegiments of Renown
The Hired Lamps (200)\nOld Wick\nTapers\nFaction Terrain\nBell Tower (20)`;
  expect(brief(list)).toEqual(['2 Owl Riders: ', '? Old Wick: ', '? Tapers: ']);
});
