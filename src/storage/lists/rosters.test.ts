import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import {
  gwAppText,
  profile,
  rosterOf,
  rosterWith,
  selection,
  WATCH,
  weapon,
  xmlOf,
  type Element,
} from '../../../test/support/list-writers';
import { armyToCsv } from '../../game/army/army-csv';
import { Known } from '../../rules/lists/known';
import { describeWeapons } from '../../game/army/weapon-text';
import { RULESETS } from '../../rules/rulesets';
import { statisticsOf } from '../../rules/referee/statistics';
import { parseArmyList } from '../armies/army-file';

const read = (content: string | Uint8Array) => parseArmyList(Buffer.from(content), 'list.bin');
const brief = (...units: Element[]) =>
  read(JSON.stringify({ roster: rosterWith(units) })).armies[0].units.map(
    ({ name, size, move, weapons }) => `${size} ${name} M${move ?? '?'}: ${describeWeapons(weapons)}`,
  );
const zipped = (text: string, name = 'list.ros') => Buffer.from(zipSync({ [name]: Buffer.from(text) }));

const XML = `<?xml version="1.0" encoding="UTF-8"?>\n${xmlOf('roster', rosterOf(WATCH))}`;
const JSON_ROSTER = JSON.stringify({ roster: rosterOf(WATCH) }, undefined, 1);

describe('a roster', () => {
  it('gives moves, ranges, keywords and mixed models', () => {
    expect(read(XML).armies[0].units[1]).toEqual({
      name: 'Watchmen',
      size: 5,
      move: 6,
      stats: { oc: 2 },
      weapons: [
        { name: 'Long gun', range: 24, count: 4 },
        { name: 'Cudgel', range: 0 },
        { name: 'Flare pistol', range: 12, count: 1 },
      ],
      rules: ['Infantry'],
      groups: [{ name: 'Sergeant', size: 1, weapons: [{ name: 'Flare pistol' }, { name: 'Cudgel' }] }],
      game: 'w40k',
    });
  });

  it.each([
    ['zipped', zipped(XML)],
    ['as JSON', JSON_ROSTER],
    ['with a BOM and CRLF', `\uFEFF${XML.replaceAll('\n', '\r\n')}`],
    ['as JSON with a BOM and CRLF', `\uFEFF${JSON_ROSTER.replaceAll('\n', '\r\n')}`],
    ['with no-break spaces', XML.replaceAll(' ', '\u00A0')],
    ['as JSON with no-break spaces', JSON_ROSTER.replaceAll(' ', '\u00A0')],
    ['in UTF-16', Buffer.from(`\uFEFF${XML}`, 'utf16le')],
  ])('reads the same %s', (_how, content) => {
    expect(read(content).armies).toEqual(read(XML).armies);
  });

  it('comes back from the app’s own CSV and JSON, as does a list with gaps', () => {
    for (const [army] of [read(XML).armies, read(gwAppText(WATCH)).armies, read('Regiment 1\nOwls (70)').armies]) {
      expect(read(armyToCsv(army, statisticsOf(RULESETS))).armies).toEqual([army]);
      expect(read(JSON.stringify(army)).armies).toEqual([army]);
    }
  });

  it('knows the habits of older data', () => {
    const track = (name: string, move: string) => profile('Unit', name, { M: move });
    expect(
      brief(
        selection('upgrade', 'Battle Size', 1),
        selection('unit', 'Cart', 1, {
          profiles: [
            track('Cart 2 (1-4 Wounds)', '4"'),
            track('Cart 1 (5+ Wounds)', '9"'),
            profile('Psychic Power', 'Glare', { Range: '40"' }),
          ],
          selections: [
            selection('upgrade', 'Lobber', 1, {
              profiles: [
                profile('Weapon', '➤ Lobber - hot', { Range: '12-48"' }),
                profile('Weapon', '➤ Lobber - cold', { Range: '48"' }),
              ],
            }),
          ],
        }),
        selection('unit', 'Pikemen', 1, {
          profiles: [
            profile('Unit', 'Pikemen', { Move: '5"' }),
            profile('Weapon', 'Pike', { Type: 'Melee', Range: '2"' }),
          ],
          selections: [selection('upgrade', '10 Pikemen', 2)],
        }),
        selection('upgrade', 'Owls', 1, {
          selections: [selection('upgrade', 'Owl', 3, { profiles: [track('Owl', '2D6"')] })],
        }),
        selection('model', 'Warden', 1, {
          profiles: [track('Warden', '20+"')],
          selections: [
            weapon('Staff', 0),
            weapon('Staff', 18),
            selection('model', 'Hound', 2, { profiles: [track('Hound', '20"')] }),
          ],
        }),
        selection('unit', 'Bell Tower', 1, { categories: [{ name: 'FACTION TERRAIN', primary: true }] }),
      ),
    ).toEqual([
      '1 Cart M9: Lobber 48"',
      '20 Pikemen M5: Pike melee',
      '3 Owls M?: ',
      '3 Warden M20: 1x Staff melee; 1x Staff - ranged 18"',
    ]);
  });
});

it('counts troopers that are typed as upgrades, but no upgrade that only holds weapons', () => {
  const armed = (type: string, name: string, size: number) =>
    selection(type, name, size, { selections: [weapon('Bow', 18, size)] });
  const unit = (name: string, ...selections: Element[]) =>
    selection('unit', name, 1, { profiles: [profile('Unit', name, { M: '8"' })], selections });
  expect(
    brief(
      unit('Owl Riders', armed('model', 'Captain', 1), armed('upgrade', 'Owl Rider', 9)),
      unit('Owl Riders', armed('model', 'Captain', 1), armed('upgrade', 'Outrunner', 4)),
      unit('Owl Riders', armed('upgrade', 'Owl Sergeant', 1), armed('upgrade', 'Rider w/ bow', 2)),
      unit('Bell Cart', armed('upgrade', 'Side mounts', 2)),
    ),
  ).toEqual([
    '10 Owl Riders M8: Bow 18"',
    '5 Owl Riders M8: Bow 18"',
    '3 Owl Riders M8: Bow 18"',
    '1 Bell Cart M8: Bow 18" (2 each)',
  ]);
});

it.each([
  [{ 'Remaining W': '5+', 'Characteristic 1': '9"', 'Characteristic 2': '3+' }, '9'],
  [{ 'Remaining W': '5+', 'Characteristic 1': '9', 'Characteristic 2': '3' }, '9'],
  [{ 'Remaining W': '5+', 'Characteristic 1': '3+' }, '?'],
])('takes a starred move from the wound track %o', (columns, move) => {
  const profiles = [profile('Unit', 'Cart', { M: '*', BS: '*' }), profile('Wound Track', 'Cart 1', columns)];
  expect(brief(selection('model', 'Cart', 1, { profiles }))).toEqual([`1 Cart M${move}: `]);
});

it('reads Army Forge’s JSON, with combined halves as one unit that a hero joins', () => {
  const gun = (name: string, range: number, count: number) => ({ name, range, count, type: 'ArmyBookWeapon' });
  const half = {
    name: 'Scouts',
    size: 5,
    quality: 4,
    defense: 5,
    bases: { round: '25' },
    rules: [{ name: 'Tough', rating: 3 }],
    combined: true,
  };
  const wings = {
    name: 'Wings',
    count: 1,
    bases: { round: '60x35' },
    content: [{ name: 'Flying', type: 'ArmyBookRule' }, gun('Talons', 0, 1)],
  };
  const units = [
    { ...half, selectionId: 'a', loadout: [gun('Bow', 18, 5)] },
    { ...half, selectionId: 'b', joinToUnit: 'a', loadout: [gun('Bow', 18, 4), gun('Mortar', 30, 1)] },
    {
      name: 'Warden',
      customName: 'Wick',
      size: 1,
      bases: { round: '32' },
      selectionId: 'c',
      joinToUnit: 'b',
      loadout: [wings],
    },
  ];
  expect(read(JSON.stringify({ name: 'Dusk', gameSystem: 'gf', units })).armies[0].units).toMatchObject([
    {
      name: 'Wick (Warden)',
      attachedTo: 'Scouts',
      base: { shape: 'oval', lengthMm: 60 },
      rules: ['Flying'],
      weapons: [{ name: 'Talons' }],
    },
    {
      size: 10,
      base: { diameterMm: 25 },
      rules: ['Tough(3)'],
      weapons: [
        { range: 18, count: 9 },
        { range: 30, count: 1 },
      ],
    },
  ]);
});

it('fills a text list from a catalogue, through its links and their circles', () => {
  const link = (targetId: string, type = 'selectionEntry') => ({ targetId, type });
  const catalogue = {
    name: 'Watch',
    sharedProfiles: [{ id: 'p', ...profile('Unit', 'Watchman', { M: '5"', OC: '2' }) }],
    sharedSelectionEntries: [
      { id: 'gun', ...weapon('Long gun', 30), entryLinks: [link('squad')] },
      { id: 'club', ...selection('upgrade', 'Cudgel', 1) },
      { id: 'flare', ...selection('upgrade', 'Flare pistol', 1), infoLinks: [link('in-another-file', 'profile')] },
      {
        id: 'squad',
        ...selection('unit', 'Watchmen', 1),
        infoLinks: [link('p', 'profile'), { ...link('r', 'rule'), name: 'Stealth' }],
        categoryLinks: [{ name: 'Infantry' }],
        selectionEntryGroups: [{ entryLinks: [link('gun'), link('club'), link('flare')] }],
      },
    ],
  };
  const { armies, facts } = read(zipped(xmlOf('catalogue', catalogue), 'watch.cat'));
  const known = new Known();
  known.learn(facts!);
  const { move, stats, rules, weapons } = known.filled(read(gwAppText(WATCH)).armies[0].units[1]);
  expect([armies, move, stats, rules]).toEqual([[], 5, { oc: 2 }, ['Stealth', 'Infantry']]);
  expect(describeWeapons(weapons)).toBe('4x Long gun 30"; 1x Flare pistol ?');
});

describe('a file that cannot be used', () => {
  const changed = (zip: Buffer, change: (copy: Buffer) => unknown) => {
    const copy = Buffer.from(zip);
    change(copy);
    return copy;
  };
  const stating = (zip: Buffer, size: number) =>
    changed(zip, (copy) => copy.writeUInt32LE(size, copy.lastIndexOf('PK\x01\x02') + 24));

  it.each(
    [
      [zipped(XML).subarray(0, 200), /zip is damaged/],
      [changed(zipped(XML), (copy) => (copy[150] ^= 0x10)), /zip is damaged/],
      [stating(zipped(XML), 2 ** 30), /unpacks to 1024 MB, over the limit of 20 MB/],
      [stating(zipped(XML), 100), /zip is damaged/],
      [zipSync({ 'xl/workbook.xml': Buffer.from('<a/>') }), /save the sheet as CSV/],
      [zipSync({ 'a.ros': Buffer.from(XML), 'b.ros': Buffer.from(XML) }), /holds 2 rosters/],
      ['<!DOCTYPE roster [<!ENTITY a "b">]><roster name="&a;"/>', /entities/],
      ['<roster name="&a;"/>', /undefined entity/],
      [XML.slice(0, 900), /damaged or cut off/],
      [`<roster>${'<a>'.repeat(50_000)}`, /nested more than 100/],
      [`{"roster":${'['.repeat(50_000)}`, /nested more than 100/],
      ['<svg></svg>', /not an army list.*<svg>/],
      ['<!doctype html><html>', /web page/],
      ['%PDF-1.7', /PDF/],
      [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0]), /not text/],
      ['Milk (2)\nEggs (12)', /not an army list/],
      ['{"name": "a package"}', /not an army list/],
      ['{"format": 1, "ruleset": "m42", "table": {}, "units": []}', /saved game, not an army list/],
      ['{"list": {"units": [{"id": "a", "selectionId": "b"}]}}', /Army Forge’s own save/],
      [xmlOf('roster', rosterWith([])), /lists no units/],
      [xmlOf('roster', rosterWith([selection('model', 'Owl', 1e9)])), /Owl: it has over 2000 models/],
      ['999999x Owls [5] Q4+ D4+ | 5pts |', /over 500 units/],
    ].map(([content, cause]) => ({ content, cause })),
  )('is refused with the cause: $cause', ({ content, cause }) => {
    expect(() => read(content as string)).toThrow(cause as RegExp);
  });
});
