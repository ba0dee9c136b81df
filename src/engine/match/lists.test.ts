import { describe, expect, it } from 'vitest';
import {
  ABRIDGED_WATCH,
  aosAppText,
  gwAppText,
  rosterOf,
  WATCH,
  WATCH_CATALOGUE,
  xmlOf,
} from '../../../test/support/list-writers';
import { refusal, TestTable } from '../../../test/support/play-table';
import { armyToCsv } from '../../game/army/army-csv';
import { describeGaps } from '../../rules/lists/gaps';
import { describeWeapons } from '../../game/army/weapon-text';
import type { ListPreview } from '../../protocol/lists';

const TEXT = gwAppText(WATCH);
const ROSTER = xmlOf('roster', { ...rosterOf(WATCH), name: 'Full' });

async function preview(table: TestTable, content: string): Promise<ListPreview> {
  const data = Buffer.from(content).toString('base64');
  await table.do({ type: 'read-list', list: 'l', name: 'list', part: 0, last: false, data: data.slice(0, 8) });
  return table.do({ type: 'read-list', list: 'l', name: 'list', part: 1, last: true, data: data.slice(8) });
}

async function take(table: TestTable, content: string, side?: string) {
  await preview(table, content);
  await table.do({ type: 'take-list', list: 'l', side, ruleset: 'w40k' });
}

const gaps = (table: TestTable) => table.state.units.map(({ profile }) => describeGaps(profile));
const ownArmies = (table: TestTable) => table.armies.armies.filter(({ sample }) => !sample).map(({ name }) => name);
const fact = (name: string, range: number | null, unit = 'Watchmen') => ({ game: 'w40k', unit, name, range });
const row = (ids: string[], y: number) =>
  Object.fromEntries(ids.map((id, i) => [id, [10 + 1.5 * i, y] as [number, number]]));
const FIVE = ['a', 'b', 'c', 'd', 'e'];

describe('a list from a list builder', () => {
  it('is saved only once it is taken, takes the field once, and brings its rules in the same step', async () => {
    const table = await TestTable.open();
    await preview(table, ROSTER);
    expect([ownArmies(table), describeGaps((await preview(table, TEXT)).armies[0].units[1])]).toEqual([
      [],
      'move, 3 ranges',
    ]);
    await take(table, TEXT, 'blue');
    expect(await refusal(table.do({ type: 'take-list', list: 'l', side: 'blue' }))).toBe('not-found');
    expect([ownArmies(table), table.state.ruleset.id, table.state.units.length]).toEqual([['Night Watch'], 'w40k', 2]);
    await table.do({ type: 'undo' });
    expect([table.state.ruleset.id, table.state.units]).toEqual(['m42', []]);
    await take(table, TEXT, 'red');
    expect(table.armies.armies.filter(({ sample }) => !sample)).toMatchObject([{ side: 'blue' }]);
  });

  it('is asked for each gap once, in this game and after a restart', async () => {
    let table = await TestTable.open();
    await take(table, TEXT, 'red');
    const units = [{ game: 'w40k', name: 'Watchmen', move: 5, rules: ['Infantry'] }];
    await table.do({
      type: 'teach',
      facts: { units, weapons: [fact('Long gun', 30), fact('Flare pistol', 9), fact('Cudgel', null)] },
    });
    expect(gaps(table)).toEqual(['move, 1 range', '']);
    table = await table.restarted();
    const { move, rules, weapons } = (await preview(table, TEXT)).armies[0].units[1];
    expect([move, rules, describeWeapons(weapons)]).toEqual([5, ['Infantry'], '4x Long gun 30"; 1x Flare pistol 9"']);
  });

  it('is filled in by a roster, but not by another game’s or by namesakes that disagree', async () => {
    const table = await TestTable.open();
    await take(table, TEXT, 'red');
    await take(table, ROSTER.replaceAll('"OC"', '"Ld"'));
    await table.do({
      type: 'teach',
      facts: { units: [], weapons: [fact('Long gun', 18, 'Owls'), fact('Long gun', 36, 'Bats')] },
    });
    expect(gaps(table)).toEqual(['move, 2 ranges', 'move, 3 ranges']);
    await take(table, ROSTER);
    expect([gaps(table), table.state.units[0].profile.move]).toEqual([['', ''], 7]);
  });

  it('gets its default weapons from a catalogue that comes after it has taken the field', async () => {
    let table = await TestTable.open();
    await take(table, ABRIDGED_WATCH, 'red');
    expect(gaps(table)).toEqual(['move, 2 ranges, default weapons']);
    await take(table, JSON.stringify({ catalogue: WATCH_CATALOGUE }));
    expect([gaps(table), describeWeapons(table.state.units[0].profile.weapons)]).toEqual([
      [''],
      '1x Sling 9"; 3x Long gun 24"; 5x Cudgel melee; 2x Flare pistol 12"; 1x Hook and chain melee',
    ]);
    table = await table.restarted();
    expect((await preview(table, ABRIDGED_WATCH)).armies[0].units.map(describeGaps)).toEqual(['', '']);
  });

  it('is not asked about wargear that plainly does not shoot', async () => {
    const table = await TestTable.open();
    const gear = ['Long gun', 'Long gun and chainsword', 'Close combat weapon', 'Icon of the Moon', 'Shield Drone'];
    await take(table, `OTHER DATASHEETS\nCart (9 points)\n${gear.map((name) => `• 1x ${name}\n`).join('')}`, 'red');
    expect(gaps(table)).toEqual(['move, 2 ranges']);
  });

  it('takes a correction in the editor as the last word', async () => {
    const table = await TestTable.open();
    await take(table, ROSTER, 'red');
    const { id, profile } = table.state.units[1];
    await table.do({ type: 'edit-unit', unit: id, side: 'red', profile: { ...profile, move: 4 } });
    expect((await preview(table, TEXT)).armies[0].units[1].move).toBe(4);
  });

  it('takes the tapped model for the attached leader, whose own gaps are asked by its own name', async () => {
    const table = await TestTable.open();
    const joined = TEXT.replace('OTHER DATASHEETS', 'Attached unit 1')
      .replace('(90 points)', '(90 points)\n• Attached as: Leader')
      .replace('(110 points)', '(110 points)\n• Attached as: Bodyguard');
    await take(table, joined, 'red');
    table.put(row([...FIVE, 'f'], 10));
    await table.do({ type: 'assign', unit: table.state.units[0].id, models: [...FIVE, 'f'], leader: 'c' });
    await take(table, ROSTER);
    const [{ members, profile, asking, oddities }] = table.state.units;
    expect([members, profile.groups![1].move, gaps(table)]).toEqual([{ c: 'Lamp Warden' }, 7, ['']]);
    expect([asking.map(({ name }) => name), oddities, table.state.questions]).toEqual([['Sergeant'], [], []]);
  });

  it('is counted by the camera if it gives no sizes', async () => {
    const table = await TestTable.open();
    await take(table, aosAppText(WATCH), 'red');
    table.put(row(FIVE, 10));
    await table.do({ type: 'assign', unit: table.state.units[1].id, models: FIVE });
    expect(table.state.units).toMatchObject([
      { uncounted: true },
      { uncounted: false, profile: { size: 5 }, oddities: [] },
    ]);
  });
});

it('knows its own export of an army whose side has a capital', async () => {
  const table = await TestTable.open();
  const army = { name: 'Owls', side: 'Blue', units: [{ name: 'Owl', size: 1, weapons: [], rules: [] }] };
  await table.do({ type: 'save-army', army });
  await table.upload('import-army', 'Owls.csv', armyToCsv(army, []));
  expect(ownArmies(table)).toEqual(['Owls']);
});

it('warns of a unit that does not fit its list, a second carrier, and a giant', async () => {
  const table = await TestTable.open();
  await take(table, 'Unit,Models,Base,Weapons\nRiders,3,75x42,Gun 12; 1x Lance 6', 'red');
  const warnings = () => table.state.units[0].oddities.map(({ text }) => text);
  table.put(row(FIVE, 10));
  await table.do({ type: 'assign', unit: table.state.units[0].id, models: FIVE });
  await table.do({ type: 'arm', model: 'a', weapon: 'Lance' });
  expect(warnings()).toEqual([
    expect.stringMatching(/^Riders has 5 models on other bases, but its list has 3 models on 75.*oval/),
  ]);
  const { id, profile } = table.state.units[0];
  const weapons = profile.weapons.map((weapon) => (weapon.count ? { ...weapon, count: 2 } : weapon));
  await table.do({ type: 'edit-unit', unit: id, side: 'red', profile: { ...profile, weapons } });
  await table.do({ type: 'arm', model: 'b', weapon: 'Lance' });
  await table.do({ type: 'edit-unit', unit: id, side: 'red', profile: { ...profile, height: 500 } });
  expect(warnings().slice(1)).toEqual([
    '2 models of Riders carry the Lance, but its list has 1.',
    'Riders: A height of 500 in is unlikely. Is it in inches?',
  ]);
});

it('forgets a gap’s answer with an undo, also after a restart, and has it again with a redo', async () => {
  let table = await TestTable.open();
  await take(table, TEXT, 'red');
  const teach = (name: string, range: number) =>
    table.do({ type: 'teach', facts: { units: [], weapons: [fact(name, range)] } });
  const ranges = async () => describeWeapons((await preview(table, TEXT)).armies[0].units[1].weapons);
  await teach('Long gun', 3);
  table = await table.restarted();
  await table.do({ type: 'undo' });
  expect(await ranges()).not.toContain('3"');
  await table.do({ type: 'redo' });
  expect(await ranges()).toContain('Long gun 3"');
  await table.do({ type: 'undo' });
  await teach('Flare pistol', 9);
  expect(JSON.stringify(table.state.units)).not.toContain('"range":3');
});

it('changes the rules of a game that has been played only for the host, who keeps a copy and is told', async () => {
  const table = await TestTable.skirmish();
  await table.do({ type: 'set-rule', key: 'centimetres', value: true });
  for (const unit of ['unit-1', 'unit-2']) await table.do({ type: 'remove-unit', unit });
  await preview(table, TEXT);
  const taking = { type: 'take-list', list: 'l', side: 'red', ruleset: 'w40k' } as const;
  expect(await refusal(table.do(taking, { id: 'phone-tap', byHost: false }))).toBe('host-only');
  expect([table.state.ruleset.id, ownArmies(table)]).toEqual(['m42', []]);
  await table.do(taking);
  const { games } = await table.do({ type: 'list-kept', from: 0 });
  expect([table.state.ruleset.id, games[0].summary.ruleset, table.notices.get('game-replaced')]).toEqual([
    'w40k',
    'm42',
    expect.stringContaining('Earlier games'),
  ]);
});
