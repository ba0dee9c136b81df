import { describe, expect, it } from 'vitest';
import { box } from '../../../test/support/play-positions';
import { refusal, TestTable } from '../../../test/support/play-table';
import { roundBase } from '../../game/army/base';

describe('a correction to a model', () => {
  it('outlasts jitter and lapses with a real move, but a base size is for good', async () => {
    const table = await TestTable.skirmish();
    await table.do({ type: 'move-model', model: 'b1', to: [25, 20] });
    await table.do({ type: 'lift-model', model: 'b1', elevation: 3 });
    await table.do({ type: 'resize-model', model: 'b1', base: roundBase(50.8) });
    table.put({ b1: [30.1, 20.1] });
    expect([table.target.distance, table.model('b1')!.elevation]).toEqual(['13.5', 3]);
    table.put({ b1: [28, 20] });
    expect([table.target.distance, table.model('b1')!.elevation]).toEqual(['16.5', 0]);
    table.put({ b1: [30, 20] });
    expect(table.target.distance).toBe('18.5');
  });

  it('stays as it is when the camera forgets the model', async () => {
    const table = await TestTable.skirmish();
    await table.do({ type: 'resize-model', model: 'b1', base: { shape: 'oval', lengthMm: 60, widthMm: 35 } });
    await table.do({ type: 'turn-model', model: 'b1', degrees: 15 });
    table.put({ b1: null });
    table.see();
    expect(table.model('b1')!.footprint).toMatchObject({ angleDeg: 15 });
  });

  it('lets a taller model see over a wall, until it is reset', async () => {
    const table = await TestTable.skirmish();
    await table.do({ type: 'add-terrain', ...box('wall', 2, [15, 10], [16, 30]) });
    expect(table.target.outcome).toBe('unseen');
    await table.do({ type: 'set-model-height', model: 'r1', height: 4 });
    expect(table.target.outcome).toBe('target');
    await table.do({ type: 'reset-model', model: 'r1' });
    expect(table.target.outcome).toBe('unseen');
  });

  it('keeps a false base away under any id, but not a real model elsewhere', async () => {
    const table = await TestTable.skirmish();
    table.put({ vent: [50, 10] });
    await table.do({ type: 'remove-model', model: 'vent' });
    table.put({ vent: null, ventAgain: [50.1, 10], real: [52, 10] });
    expect([table.model('ventAgain'), table.model('real')?.id]).toEqual([undefined, 'real']);
  });

  it('hands a model added by hand over to the camera once that finds it', async () => {
    const table = await TestTable.skirmish();
    const adding = { type: 'add-model', at: [27, 20], base: roundBase(25.4) } as const;
    await table.do(adding);
    expect(await refusal(table.do(adding))).toBe('occupied');
    await table.do({ type: 'assign', unit: 'unit-2', models: [table.match.models.value.at(-1)!.id] });
    expect(table.target.range).toBe('16');
    table.put({ late: [27.1, 20] });
    table.put({ late: [24, 20] });
    expect([table.target.range, table.match.models.value.length]).toEqual(['13', 6]);
  });
});

describe('a close call', () => {
  it('gives the exact distance, and takes the tape until a model moves', async () => {
    const table = await TestTable.skirmish();
    table.put({ b1: [35.98, 20], b2: [38, 22], b3: [38, 20] });
    expect(table.target.doubts).toMatchObject([
      {
        text: '24.9 in, give or take 0.07, at the very end of weapon range 24. Lay the tape along the orange line.',
        byTape: true,
      },
    ]);
    await table.do({ type: 'tape', unit: 'unit-1', target: 'unit-2', inches: 25.1 });
    table.put({ b1: [35.96, 20.05] });
    expect(table.target).toMatchObject({ outcome: 'out-of-range', doubts: [], tape: 25.1 });
    table.put({ b1: [35, 20] });
    expect(table.target).toMatchObject({ outcome: 'target', distance: '24.0', tape: undefined });
  });
});

describe('detected terrain', () => {
  // The gap between them lies across the line from each red model to a blue one.
  const walls = [box('wall', 5, [20, 10], [20.5, 20.95]), box('wall', 5, [20, 21.05], [20.5, 30])];
  const settle = (table: TestTable, accept: boolean) =>
    table.do({ type: 'settle-terrain', accept, offers: table.state.offers.map(({ id }) => id) });

  it('counts only once accepted, and solids that nearly meet are joined', async () => {
    const [table, byHand] = [await TestTable.skirmish(), await TestTable.skirmish()];
    table.survey(walls);
    expect(table.target.reason).toContain('Visible');
    await settle(table, true);
    for (const wall of walls) await byHand.do({ type: 'add-terrain', ...wall });
    expect([table.target.outcome, byHand.target.outcome]).toEqual(['unseen', 'target']);
  });

  it('is not offered again after being turned down', async () => {
    const table = await TestTable.skirmish();
    table.survey(walls);
    await settle(table, false);
    table.survey([box('wall', 4, [20.05, 10], [20.55, 21])]);
    expect([table.state.offers, table.state.terrain]).toEqual([[], []]);
  });

  it('refuses an outline that encloses nothing', async () => {
    const table = await TestTable.skirmish();
    expect(await refusal(table.do({ type: 'add-terrain', ...box('woods', 4, [5, 5], [9, 5]) }))).toBe('no-area');
  });
});
