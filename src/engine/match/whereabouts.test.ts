import { describe, expect, it } from 'vitest';
import { inchBase } from '../../../test/support/play-positions';
import { refusal, TestTable } from '../../../test/support/play-table';
import { roundBase } from '../../game/army/base';
import { measureOverlay } from '../../overlay/measure';
import { frameOf } from '../../play/replay/frame';
import { timelineOf } from '../../play/replay/timeline';
import { RULESETS } from '../../rules/rulesets';

const MISSING = { state: 'missing' } as const;
const FOUND = { state: 'seen', doubtful: undefined, likelySpots: undefined, uncertainty: 0.05 } as const;
const hiddenAt = (at) => ({ footprint: inchBase(at), state: 'covered', doubtful: true, uncertainty: 1.5 }) as const;

const texts = (table: TestTable) => table.state.questions.map(({ text }) => text);
const labels = ({ buttons }) => buttons.map(({ label }) => label);
const answer = (table: TestTable, label: string) => table.press(table.state.questions[0].buttons, label);
const told = (table: TestTable) =>
  table.match.hints.value.pointedOut.map(({ track, footprint, elevation }) => [track, footprint.center, elevation]);
const marks = (shapes) => shapes.filter(({ subject }) => /^(guess|spot)-/.test(subject));

describe('the tracker is told', () => {
  it('of a model added by hand until it follows it, and of none after an undo', async () => {
    const table = await TestTable.skirmish();
    await table.do({ type: 'add-model', at: [50, 10], base: roundBase(40) });
    expect(table.match.hints.value.pointedOut).toEqual([
      { footprint: { shape: 'round', diameterMm: 40, center: [50, 10] }, elevation: 0 },
    ]);
    await table.do({ type: 'undo' });
    expect(told(table)).toEqual([]);
    await table.do({ type: 'redo' });
    table.put({ started: [50, 10], stray: [60, 10] });
    expect([told(table), table.match.hints.value.named]).toEqual([[], ['r1', 'r2', 'b1', 'b2', 'b3', 'started']]);
  });

  it('of a model added by mistake, which an undo takes away although it is followed', async () => {
    let table = await TestTable.skirmish();
    const model = await table.do({ type: 'add-model', at: [50, 10], base: roundBase(25) });
    table.put({ started: [50, 10] });
    await table.do({ type: 'undo' });
    table = await table.restarted();
    expect(table.match.models.value).toHaveLength(5);
    await table.do({ type: 'redo' });
    table.put({ started: [52, 10] });
    expect(table.model(model)!.footprint.center).toEqual([52, 10]);
  });

  it('of a model added where scenery was taken for one', async () => {
    const table = await TestTable.skirmish();
    table.put({ vent: [50, 10] });
    await table.do({ type: 'remove-model', model: 'vent' });
    const model = await table.do({ type: 'add-model', at: [50, 10], base: roundBase(25) });
    table.put({ vent: [54, 10] });
    expect(table.model(model)!.footprint.center).toEqual([54, 10]);
  });

  it('of a correction until the model moves', async () => {
    const table = await TestTable.skirmish();
    await table.do({ type: 'move-model', model: 'b1', to: [28, 20] });
    await table.do({ type: 'lift-model', model: 'b1', elevation: 3 });
    expect(told(table)).toEqual([['b1', [28, 20], 3]]);
    table.put({ b1: [26, 20] });
    expect(told(table)).toEqual([]);
  });

  it('of one that is still there, through an undo and a redo, until it goes again', async () => {
    const table = await TestTable.skirmish();
    table.put({ b1: MISSING });
    await answer(table, 'Still there');
    table.put({ b1: { state: 'seen' } });
    await table.do({ type: 'undo' });
    expect(told(table)).toEqual([]);
    table.put({ b1: MISSING });
    await table.do({ type: 'redo' });
    expect([told(table), texts(table)]).toEqual([[['b1', [30, 20], 0]], []]);
    table.put({ b1: { state: 'covered' } });
    table.put({ b1: MISSING });
    expect([told(table), texts(table)]).toEqual([[], ['Blue 1: 1 model is gone from the table.']]);
  });

  it('after a restart that it had lost a model which the players have placed', async () => {
    let table = await TestTable.skirmish();
    table.put({ b1: MISSING });
    await table.do({ type: 'move-model', model: 'b1', to: [28, 20] });
    table.put({ b1: { state: 'seen' } });
    table = await table.restarted();
    expect(table.match.tracksToFind.filter(({ missing }) => missing)).toMatchObject([{ id: 'b1' }]);
    expect([told(table), texts(table)]).toEqual([[['b1', [28, 20], 0]], []]);
  });

  it('to start afresh on a model of an opened game that it has no track for', async () => {
    const table = await TestTable.skirmish();
    const saved = JSON.stringify(await table.exported());
    table.put({ b1: null });
    await table.upload('open-game', 'saved.json', saved);
    await answer(table, 'Still there');
    expect(told(table)).toEqual([[undefined, [30, 20], 0]]);
    table.put({ started: [30, 20] });
    table.put({ started: [29, 19] });
    expect(table.model('b1')!.footprint.center).toEqual([29, 19]);
  });
});

describe('a missing model', () => {
  const likelySpots = [
    [27, 20],
    [27.2, 20],
    [33, 18],
  ];

  it('is not asked about while it may be in a hand', async () => {
    const table = await TestTable.skirmish();
    table.hurried = true;
    table.put({ b1: MISSING });
    table.wait(1.5);
    table.put({ b2: { state: 'covered' } });
    table.wait(1.5);
    expect(texts(table)).toEqual([]);
    table.wait(0.5);
    expect(texts(table)).toEqual(['Blue 1: 1 model is gone from the table.']);
    table.put({ b2: { state: 'seen' } });
    expect(texts(table)).toHaveLength(1);
  });

  it('is asked about in the end on a table that is never still', async () => {
    const table = await TestTable.skirmish();
    table.hurried = true;
    table.put({ b1: MISSING });
    const asked = Array.from({ length: 13 }, (_, second) => {
      table.wait(1);
      table.put({ r1: [11 - (second % 2), 20] });
      return texts(table).length;
    });
    expect(asked.indexOf(1)).toBe(11);
  });

  it('has its likely spots offered and marked, also after a restart', async () => {
    let table = await TestTable.skirmish();
    table.put({ b1: { ...MISSING, likelySpots } });
    table = await table.restarted();
    const [question] = table.state.questions;
    expect([question.text, labels(question), question.locates]).toEqual([
      'Blue 1: 1 model is gone. Where is it?',
      ['Casualty', 'At A', 'At B', 'Still there'],
      'b1',
    ]);
    expect(marks(table.shapes).map(({ text }) => text)).toEqual(['A', 'B']);
    await answer(table, 'At B');
    expect(await refusal(table.press(question.buttons, 'At A'))).toBe('stale');
    expect([texts(table), told(table), table.model('b1')!.uncertainty]).toEqual([[], [['b1', [33, 18], 0]], 0.5]);
    table.put({ b1: { state: 'seen' } });
    await table.do({ type: 'undo' });
    table.put({ b1: MISSING });
    expect([labels(table.state.questions[0]), told(table)]).toEqual([labels(question), []]);
  });

  it('is not put on a spot once it has been found', async () => {
    const table = await TestTable.skirmish();
    table.put({ b1: { ...MISSING, likelySpots } });
    const { buttons } = table.state.questions[0];
    table.put({ b1: FOUND });
    expect(await refusal(table.press(buttons, 'At A'))).toBe('stale');
  });

  it('stands beside another that shares its hiding place, the leader first', async () => {
    const table = await TestTable.skirmish();
    await table.do({ type: 'set-leader', model: 'b2' });
    table.put({ b1: { ...MISSING, likelySpots }, b2: { ...MISSING, likelySpots } });
    await answer(table, 'At A');
    await answer(table, 'At A');
    const [[x, y], leader] = ['b1', 'b2'].map((id) => table.model(id)!.footprint.center);
    expect(leader).toEqual([27, 20]);
    expect(Math.hypot(x - 27, y - 20)).toBeCloseTo(1.15, 0);
    expect(Math.hypot(x - 27, y - 20)).toBeGreaterThan(1);
  });

  it('whose unit has moved on is kept with it, as a guess, and breaks no rule', async () => {
    let table = await TestTable.skirmish();
    table.put({ b1: MISSING, b2: [30, 27], b3: [32, 26] });
    const { buttons } = table.state.questions[0];
    // Both players tap.
    await Promise.all([table.press(buttons, 'With its unit'), table.press(buttons, 'With its unit')]);
    const offCentre = ([x, y]) => Math.hypot(...table.model('b1')!.footprint.center.map((at, i) => at - [x, y][i]));
    expect(table.state.movement).toEqual({ text: 'Blue 1 moved up to 5.0″ of its 6″.', fault: false });
    expect([texts(table), told(table), table.model('b1')!.doubtful, offCentre([31, 26.5])]).toEqual([[], [], true, 0]);
    await table.do({ type: 'end-move' });
    table = await table.restarted();
    table.put({ b2: [30, 32], b3: [32, 31] });
    expect([table.state.movement!.fault, offCentre([31, 31.5])]).toEqual([false, 0]);
    table.put({ b1: [30, 20] });
    expect([table.model('b1')!.doubtful, offCentre([30, 20])]).toEqual([undefined, 0]);
  });

  it('or a hidden one may be what holds its unit together', async () => {
    const table = await TestTable.skirmish();
    table.put({ b1: [30, 18], b2: [30, 23.5], b3: MISSING });
    expect(table.state.movement!.fault).toBe(false);
    table.put({ b3: hiddenAt([33, 21]) });
    expect(table.state.movement!.fault).toBe(false);
    table.put({ b3: FOUND });
    expect(table.state.movement!.text).toContain('Out of coherency');
  });
});

describe('a doubtful model', () => {
  it('raises no question, is ringed on every display, and makes a verdict that rests on it unsure', async () => {
    const table = await TestTable.skirmish();
    table.put({ b1: hiddenAt([27, 20]) });
    expect(texts(table)).toEqual([]);
    expect(table.target).toMatchObject({
      range: '16',
      headline: 'Can target? Unsure',
      doubts: [{ text: 'This rests on a guess about Blue 1.' }],
    });
    const projected = table.shapes.filter(({ only }) => only !== 'screen');
    expect(marks(projected)).toMatchObject([{ text: '?', tone: 'orange' }]);
    expect(projected.find(({ subject }) => subject === 'unit-2').text).toBe('≈ 16″\nunsure?');
    const measured = measureOverlay({ width: 72, depth: 48 }, table.match.models.value, { from: 'r1', ring: 12 });
    expect(['b1', 'b2'].map((id) => measured.find(({ subject }) => subject === id).text)).toEqual(['16″?', '19″']);
  });

  it('is owned up to by the ruler, the log and the replay', async () => {
    const table = await TestTable.skirmish();
    table.put({ b1: hiddenAt([27, 20]) });
    const isUnsureFrom = async (at) => {
      await table.do({ type: 'measure', from: { kind: 'spot', at }, to: { kind: 'unit', id: 'unit-2' } });
      return table.state.measurement!.unsure;
    };
    expect([await isUnsureFrom([20, 20]), await isUnsureFrom([40, 20])]).toEqual([true, undefined]);
    await table.nextPhase();
    await table.press(table.target.buttons, 'Fire 2');
    expect(table.state.log.at(-1)!.detail).toMatch(/This rests on a guess about Blue 1\.$/);
    const shot = timelineOf((await table.exported()).journal).steps.at(-1)!;
    expect(frameOf(shot, RULESETS[0]).selection!.targets[0].headline).toBe('Can target? Unsure');
  });

  it('leaves a verdict sure that would be the same wherever it stood', async () => {
    const table = await TestTable.skirmish();
    table.put({ b3: hiddenAt([33, 21]) });
    expect([table.target.headline, table.state.guesses]).toEqual(['Can target', []]);
    table.put({ b3: { likelySpots: [[27, 21]] } });
    expect([table.target.headline, labels(table.state.guesses[0])]).toEqual([
      'Can target? Unsure',
      ['Confirm', 'At A', 'Casualty'],
    ]);
  });

  it.each([
    ['hidden', hiddenAt([27, 20]), 'Blue 1: 1 model is out of view, probably in the orange ring.'],
    [
      'in view',
      { footprint: inchBase([27, 20]), doubtful: true },
      'Blue 1: the camera is unsure of the model ringed in orange.',
    ],
  ])('that is %s stays so through restarts, until one tap confirms it', async (_, b1, text) => {
    let table = await TestTable.skirmish();
    table.put({ b1 });
    table = await (await table.restarted()).restarted();
    expect(table.state.guesses.map((guess) => guess.text)).toEqual([text]);
    await table.press(table.state.guesses[0].buttons, 'Confirm');
    table = await table.restarted();
    await table.do({ type: 'select', unit: 'unit-1' });
    expect([table.state.guesses, table.target.headline, told(table)]).toEqual([
      [],
      'Can target',
      [['b1', [27, 20], 0]],
    ]);
    await table.do({ type: 'undo' });
    expect([table.target.headline, told(table)]).toEqual(['Can target? Unsure', []]);
    table.put({ b1: { ...FOUND, footprint: inchBase([28, 21]) } });
    expect(table.state.guesses).toEqual([]);
  });
});
