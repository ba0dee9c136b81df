import { describe, expect, test } from 'vitest';
import { box } from '../../../test/support/play-positions';
import { refusal, TestTable } from '../../../test/support/play-table';
import { zonesFor } from '../../game/table/zone-shapes';

const labelsOf = (table: TestTable) => table.shapes.flatMap((shape) => (shape.kind === 'label' ? shape.text : []));
const GHOST = { kind: 'ghost', unit: 'unit-1', at: [20, 20] } as const;

describe('an aid', () => {
  test('takes the place of the verdicts and of the aid before it, and is not logged', async () => {
    const table = await TestTable.skirmish();
    const [before, verdicts] = [await table.exported(), table.shapes];
    await table.do({ type: 'aid', aid: GHOST });
    expect(labelsOf(table)).toContain('✓ target');
    await table.do({ type: 'aid', aid: { kind: 'rings', unit: 'unit-2', radius: 20 } });
    expect(table.state.selection!.unit).toBe('unit-2');
    expect(labelsOf(table).join()).not.toContain('✓');
    await table.do({ type: 'select', unit: 'unit-1' });
    expect(table.shapes).toEqual(verdicts);
    expect(await table.exported()).toEqual(before);
  });

  test('that one screen keeps to itself changes nothing that the others are told', async () => {
    const table = await TestTable.skirmish();
    const told = JSON.stringify([table.state, table.shapes]);
    const { view } = await table.do({ type: 'read-aid', aid: { ...GHOST, unit: 'unit-2' } });
    expect(view.ghost.footprints).toHaveLength(3);
    expect(JSON.stringify([table.state, table.shapes])).toBe(told);
  });

  test('follows the table, pauses with the camera, and works for a unit in reserve', async () => {
    const table = await TestTable.skirmish();
    await table.byHand();
    await table.do({ type: 'aid', aid: GHOST });
    table.put({ b1: [26, 19] });
    expect(table.state.aid!.rows[0].range).toBe('5″');
    table.see({ live: false });
    expect(table.state.aid).toBeUndefined();
    table.see({ live: true });
    await table.do({ type: 'withdraw', unit: 'unit-1' });
    expect(table.state.aid!.ghost!.footprints).toHaveLength(2);
    expect(await refusal(table.do({ type: 'aid', aid: { kind: 'sight', unit: 'unit-1' } }))).toBe('off-table');
    await table.do({ type: 'remove-unit', unit: 'unit-1' });
    expect(table.state.aid).toBeUndefined();
  });
});

test('the ruler measures inside a wood and along legs, and in centimetres, which a new game keeps', async () => {
  const table = await TestTable.skirmish();
  await table.do({ type: 'add-terrain', ...box('woods', 4, [0, 0], [20, 15]) });
  const [from, bend, to] = (
    [
      [2, 2],
      [5, 6],
      [5, 8.5],
    ] as const
  ).map((at) => ({ kind: 'spot', at }) as const);
  await table.do({ type: 'measure', from, via: [bend], to });
  expect(table.state.measurement).toMatchObject({ length: '7″', distance: '7.50', legs: ['5.0″', '2.5″'] });
  await table.do({ type: 'set-rule', key: 'centimetres', value: true });
  expect(table.state.measurement).toMatchObject({ length: '19.1 cm', distance: '7.50' });
  expect(labelsOf(table)).toContain('19.1 cm');
  await table.do({ type: 'new-game', ruleset: 'woods', keepTable: true });
  expect((await table.restarted()).state.ruleset.tape.centimetres).toBe(true);
});

test('hidden ranges are in no state or shape until a target is declared, and then for one phase', async () => {
  const table = await TestTable.skirmish();
  await table.do({ type: 'aid', aid: GHOST });
  await table.do({ type: 'set-rule', key: 'hideRanges', value: true });
  expect(table.state.aid).toBeUndefined();
  expect(table.state.selection!.targets).toEqual([]);
  expect(labelsOf(table).join()).not.toMatch(/\d+["″]/);
  expect(await table.do({ type: 'read-aid', aid: GHOST })).toBeUndefined();
  expect(await refusal(table.do({ type: 'measure', from: { kind: 'unit', id: 'unit-1' } }))).toBe('hidden');
  expect(await refusal(table.do({ type: 'tape', unit: 'unit-1', target: 'unit-2', inches: 1 }))).toBe('undeclared');

  const declare = table.state.selection!.buttons.find(({ command }) => command.type === 'declare')!.command;
  for (const tap of [declare, declare]) await table.do(tap);
  expect(table.target.range).toBe('19');
  expect(table.state.log.filter(({ text }) => text.includes('declares'))).toHaveLength(1);
  await table.nextPhase();
  expect(table.state.selection!.targets).toEqual([]);
});

test('a model astride its zone’s line is pointed out until the game gets going', async () => {
  const table = await TestTable.skirmish();
  const zones = (depth: number) =>
    zonesFor({ shape: 'strips', measures: [depth], atEnds: true }, { width: 72, depth: 48 }, ['red', 'green']);
  await table.do({ type: 'set-zones', zones: zones(10.5) });
  expect(table.state.questions).toEqual([]);
  table.put({ r2: [10.4, 22] });
  expect(table.state.questions).toMatchObject([{ models: ['r2'], text: expect.stringContaining('Not wholly within') }]);
  await table.press(table.state.questions[0].buttons, 'Deployment is over');
  expect(table.state.questions).toEqual([]);
  await table.do({ type: 'set-zones', zones: zones(9) });
  expect(table.state.questions[0].models).toEqual(['r1', 'r2']);
  await table.nextPhase();
  expect(table.state.questions).toEqual([]);
});

describe('a layout', () => {
  const PIECES = [
    box('woods', 4, [20, 10], [26, 16]),
    box('wall', 2, [40, 30], [48, 31]),
    box('building', 5, [50, 10], [54, 14]),
    box('hill', 1, [10, 30], [22, 42]),
  ];
  async function saved() {
    const table = await TestTable.skirmish();
    for (const piece of PIECES) await table.do({ type: 'add-terrain', ...piece });
    await table.do({ type: 'add-objective', at: [36, 24] });
    await table.do({
      type: 'set-zones',
      zones: zonesFor({ shape: 'quarters', measures: [9] }, { width: 72, depth: 48 }, ['red', 'blue']),
    });
    await table.do({ type: 'save-layout', name: 'Ford' });
    return { table, text: (await table.do({ type: 'export-layout', layout: 'ford' })) as string };
  }
  const upload = (table: TestTable, content: string | Buffer) =>
    table.upload('import-layout' as never, 'a.json', content);

  test('outlasts a restart, and goes through a file to another club’s table, in one step to undo', async () => {
    const { table, text } = await saved();
    const { terrain, zones } = table.state;
    expect(JSON.parse(text)).toMatchObject({ tablesight: 'layout', format: 1 });
    expect((await table.restarted()).layouts).toEqual([
      { name: 'Ford', summary: '72 × 48 in · 4 pieces · 1 objective · 2 zones' },
    ]);
    const other = await TestTable.skirmish();
    for (const content of [text, `\ufeff${JSON.stringify(JSON.parse(text), null, 2).replaceAll('\n', '\r\n')}`])
      await upload(other, content);
    await upload(other, text.replace('[36,24]', '[30,24]'));
    expect(other.layouts.map(({ name }) => name)).toEqual(['Ford', 'Ford (2)']);
    for (let tap = 0; tap < 2; tap++) await other.do({ type: 'use-layout', layout: 'Ford', terrain: true });
    expect(other.state.terrain.map(({ id, ...piece }) => piece)).toEqual(terrain.map(({ id, ...piece }) => piece));
    expect(other.state.zones).toEqual(zones);
    await other.do({ type: 'undo' });
    expect(other.state.terrain).toEqual([]);
  });

  test('shows which pieces are off their places, turned, absent or extra', async () => {
    const { table } = await saved();
    await table.do({ type: 'project-layout', layout: 'Ford' });
    table.survey([
      box('woods', 4, [23, 14], [29, 20]),
      box('wall', 2, [43.5, 26.5], [44.5, 34.5]),
      box('ruin', 5, [50.3, 10], [54.3, 14]),
      box('rough', 0, [60, 40], [62, 42]),
    ]);
    expect(table.state.projectedLayout!.notes.map(({ text }) => text)).toEqual([
      'In place: 1 of 4 pieces, by the camera.',
      'Woods: 5.0″ off',
      expect.stringContaining('Wall: turn 90°'),
      'Hill: not found',
      'Not in the layout: 1 piece',
    ]);
    expect(table.shapes.every(({ only }) => only !== 'screen')).toBe(true);
  });

  test('lies in the middle of a larger table, turned to fit, and is refused by a smaller one', async () => {
    const { table } = await saved();
    table.see({ size: { width: 50, depth: 80 } });
    await table.do({ type: 'use-layout', layout: 'Ford', terrain: true });
    expect(table.state.objectives[0].at).toEqual([25, 40]);
    expect(table.state.terrain[0].outline.map((corner) => corner.map(Math.round))).toContainEqual([39, 24]);
    table.see({ size: { width: 30, depth: 22 } });
    await expect(table.do({ type: 'project-layout', layout: 'Ford' })).rejects.toThrow(
      'does not fit on this one of 30 × 22 in',
    );
  });

  test('from a bad file is refused with the cause', async () => {
    const { table, text } = await saved();
    const faults = [
      [text.replace('"format":1', '"format":2'), 'from a newer Tablesight'],
      [text.replace('"woods"', '"swamp"'), 'terrain[0].kind'],
      [text.slice(0, 99), 'not valid JSON'],
      [JSON.stringify(await table.exported()), 'not a layout'],
      [text + ' '.repeat(2 ** 20), 'at most 1 MB'],
    ];
    for (const [content, cause] of faults) await expect(upload(table, content)).rejects.toThrow(cause);
    expect(table.layouts).toHaveLength(1);
  });
});
