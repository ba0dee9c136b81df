import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  ABRIDGED_WATCH,
  profile,
  selection,
  WATCH_CATALOGUE,
  weapon,
  xmlOf,
  type Element,
} from '../../../test/support/list-writers';
import { factsSchema } from '../../game/army/facts';
import { describeWeapons } from '../../game/army/weapon-text';
import { Known } from '../../rules/lists/known';
import { parseArmyList } from '../armies/army-file';

const read = (content: string) => parseArmyList(Buffer.from(content), 'file');
const factsIn = (catalogue: Element) => read(JSON.stringify({ catalogue })).facts!;

function filled(list: string, ...catalogues: Element[]) {
  const known = new Known();
  for (const catalogue of catalogues) known.learn(factsIn(catalogue));
  return read(list).armies[0].units.map((unit) => describeWeapons(known.filled(unit).weapons));
}

it('reads the same from JSON as from XML', () => {
  expect(factsIn(WATCH_CATALOGUE)).toEqual(read(xmlOf('catalogue', WATCH_CATALOGUE)).facts);
  expect(factsIn(WATCH_CATALOGUE).units).toMatchObject([{ move: 7 }, { move: 5, stats: { oc: 2 }, game: 'w40k' }]);
});

it('gives each model the default weapons that its list has not replaced', () => {
  expect(filled(ABRIDGED_WATCH, WATCH_CATALOGUE)).toEqual([
    'Flare pistol 12" (2 each); Hook and chain melee',
    '1x Sling 9"; 3x Long gun 24"; Cudgel melee; 1x Flare pistol 12"',
  ]);
  expect(filled('Ligne 1 : 10 Watchmen [90pts] 3 Sling\n--- Sergeant', WATCH_CATALOGUE)).toEqual([
    '3x Sling 9"; 6x Long gun 24"; Cudgel melee; 1x Flare pistol 12"',
  ]);
});

it('leaves the gap where a catalogue has only choices, and the list names none', () => {
  const cart = { profiles: [profile('Unit', 'Cart', { M: '9"', OC: '1' })], selectionEntries: [weapon('Ram', 3)] };
  expect(filled('Char1: 1x Cart (9 pts)', { sharedSelectionEntries: [selection('model', 'Cart', 1, cart)] })).toEqual([
    'Default weapons of Cart ?',
  ]);
});

it('finds a default weapon in another file, whichever is added first', () => {
  const link = { name: 'Ram', targetId: 'ram', type: 'selectionEntry', defaultAmount: 1 };
  const profiles = [profile('Unit', 'Cart', { M: '9"', OC: '1' })];
  const own = { sharedSelectionEntries: [selection('model', 'Cart', 1, { profiles, entryLinks: [link] })] };
  const library = {
    profileTypes: [{ name: 'Unit', characteristicTypes: [{ name: 'M' }, { name: 'OC' }] }],
    sharedSelectionEntries: [{ id: 'ram', ...weapon('Ram', 3) }],
  };
  const list = 'Char1: 1x Cart (9 pts)';
  expect([filled(list, own), filled(list, own, library), filled(list, library, own)].flat()).toEqual([
    'Ram ?',
    'Ram 3"',
    'Ram 3"',
  ]);
});

it('grants no rule that is hidden behind a condition', () => {
  const when = (type: string, value: number) => ({ conditions: [{ type, value, childId: 'a-detachment' }] });
  const hiding = (value: boolean, condition: Element) => ({
    modifiers: [{ type: 'set', field: 'hidden', value, ...condition }],
  });
  const rule = (name: string, more: Element = {}) => ({ name, type: 'rule', targetId: name, ...more });
  const infoLinks = [
    rule('Stealth'),
    rule('Deep Strike', hiding(true, when('lessThan', 1))),
    rule('Infiltrators', { hidden: true, ...hiding(false, when('atLeast', 1)) }),
    rule('Scouts', { modifierGroups: [{ ...when('equalTo', 0), ...hiding(true, {}) }] }),
    rule('Hover', hiding(true, { conditionGroups: [{ type: 'or', ...when('notInstanceOf', 1) }] })),
    rule('Gloom'),
    rule('Fly', hiding(true, when('greaterThan', 0))),
    rule('Lone Operative', { modifiers: [{ type: 'append', field: 'name', value: '18"' }] }),
  ];
  const catalogue = {
    sharedRules: [{ id: 'Gloom', ...hiding(true, when('lessThan', 1)) }],
    sharedSelectionEntries: [
      selection('model', 'Owl', 1, { profiles: [profile('Unit', 'Owl', { M: '9"' })], infoLinks }),
    ],
  };
  expect(factsIn(catalogue).units[0].rules).toEqual(['Stealth', 'Fly', 'Lone Operative 18"']);
});

it('takes a game system, and names the library that holds a catalogue’s units', () => {
  expect(read('{"gameSystem": {"name": "Dusk"}}')).toMatchObject({ armies: [], facts: { units: [] }, warnings: [] });
  expect(read('{"catalogue": {"catalogueLinks": [{"name": "Watch Library"}]}}').warnings).toEqual([
    expect.stringContaining('“Watch Library”'),
  ]);
});

it('gives facts that can be saved, however its entries are linked', () => {
  const id = fc.constantFrom('a', 'b', 'c', 'd');
  const type = fc.constantFrom('selectionEntry', 'selectionEntryGroup');
  const entry = fc.record({
    id,
    name: fc.constantFrom('', 'Owl', 'x'.repeat(200)),
    type: fc.constantFrom('unit', 'model', 'upgrade'),
    defaultSelectionEntryId: id,
    profiles: fc.subarray([profile('Unit', 'Owl', { M: '9"' }), profile('Weapon', 'Beak', { Range: '2"' })]),
    entryLinks: fc.array(fc.record({ targetId: id, type, defaultAmount: fc.constantFrom(0, 1, -3, 1e9, 'x') }), {
      maxLength: 3,
    }),
  });
  fc.assert(
    fc.property(fc.array(entry, { maxLength: 4 }), (sharedSelectionEntries) => {
      expect(factsSchema.safeParse(factsIn({ sharedSelectionEntries })).error).toBeUndefined();
    }),
    { numRuns: 60, seed: 7 },
  );
});
