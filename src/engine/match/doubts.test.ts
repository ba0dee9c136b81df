import { describe, expect, it } from 'vitest';
import { facing, field, file } from '../../../test/support/play-lists';
import { box } from '../../../test/support/play-positions';
import { refusal, type TestTable } from '../../../test/support/play-table';
import { roundBase } from '../../game/army/base';
import { pieceFrom } from '../../geometry/piece';
import { frameOf } from '../../play/replay/frame';
import { timelineOf } from '../../play/replay/timeline';

const RIFLE = { name: 'Rifle', range: 24 };
const GUN = { name: 'Gun', range: 36, count: 1 };
const said = ({ target }: TestTable) =>
  [target.headline, target.reason, ...(target.details ?? []).map(({ text }) => text)].join(' ');
const label = (table: TestTable) => table.shapes.find(({ subject }) => subject === table.target.unit);

describe.each(['m42', 'woods', 'w40k', 'opr'])('in %s', (ruleset) => {
  const PLAIN = ruleset === 'opr' ? { rules: [] } : {};
  async function duel(red, weapons, x: number, more = {}) {
    const faced = await facing(ruleset, red, { weapons, ...PLAIN, ...more }, [[x, 20]], PLAIN);
    await faced.table.byHand();
    return faced;
  }

  it('a verdict depends on a range that the list does not give, only where no other weapon reaches', async () => {
    const { table } = await duel([[10, 20]], [{ name: 'Pistol', range: 12 }, { name: 'Rifle' }], 29);
    expect([table.target.headline, label(table).tone]).toEqual(['Depends on the Rifle’s range', 'orange']);
    expect(label(table).text).toMatch(/^≈/);
    expect(table.target.reason).not.toContain('no weapon reaches');
    const { label: _, whole, ...gap } = table.target.doubts[0].lack;
    table.put({ blue1: [20, 20] });
    expect([table.target.outcome, table.target.doubts]).toEqual(['target', []]);
    table.put({ blue1: [29, 20] });
    await table.do({ type: 'fill-gap', ...gap, value: 24 });
    expect([table.target.outcome, table.target.doubts, label(table).tone]).toEqual(['target', [], 'green']);
  });

  it('says that more may fire where only some are known to reach, and still asks under the target that it decides', async () => {
    const { table, unit } = await duel(
      file(2, 10, [-1.5, 0]),
      [{ name: 'Pistol', range: 12 }, { name: 'Rifle' }],
      22.7,
    );
    await field(table, 'blue', [[10, 40]], PLAIN);
    await table.do({ type: 'select', unit });
    const [near, far] = table.state.selection.targets;
    expect([near.outcome, near.doubts]).toMatchObject([
      'target',
      [{ minor: true, text: expect.stringContaining('More may fire') }],
    ]);
    expect(far.doubts[0].lack.name).toBe('Rifle');
  });

  it('lets each target behind one unchecked ruin be settled by eye, and asks about the ruin once', async () => {
    const { table, unit } = await duel([[10, 20]], [RIFLE], 28, { stats: { awareness: 2 } });
    await field(table, 'blue', [[29, 24]], PLAIN);
    await table.do({ type: 'select', unit });
    await table.do({ type: 'add-terrain', ...box('ruin', 5, [5, 15], [13, 25]), uncertainty: 0.15 });
    const labels = table.state.selection.targets.map(({ doubts }) => doubts[0].buttons.map(({ label }) => label));
    expect(labels[1]).toHaveLength(2);
    expect(labels[0]).toEqual([...labels[1], 'The terrain is right']);
  });

  it('a gun is in range whoever carries it, and is asked about only where it depends on who', async () => {
    const { table } = await duel(file(5, 10, [-1.5, 0]), [RIFLE, GUN], 39);
    expect([table.target.outcome, table.target.doubts]).toEqual(['target', []]);
    expect(table.target.reason).toContain('the Gun is in range, whoever carries it');
    table.put({ blue1: [44.5, 20] });
    expect(table.target).toMatchObject({
      headline: 'Depends on who carries the Gun',
      doubts: [{ gives: { weapon: 'Gun' } }],
    });
    expect(said(table)).not.toMatch(/at most (\d+) of \1\b/i);
    await table.do({ type: 'arm', model: 'red5', weapon: 'Gun' });
    expect([table.target.outcome, table.target.doubts]).toEqual(['out-of-range', []]);
    await table.do({ type: 'arm', model: 'red1', weapon: 'Gun' });
    expect([table.target.outcome, table.state.units[0].carriers]).toEqual(['target', { red1: 'Gun' }]);
    await table.do({ type: 'casualties', models: ['red1'] });
    expect([table.target.outcome, table.target.doubts]).toEqual(['out-of-range', []]);
  });

  it('asks whether a gun that nobody pointed out was among the casualties', async () => {
    const { table } = await duel(file(3, 10), [RIFLE, GUN], 39);
    await table.do({ type: 'casualties', models: ['red3'] });
    const { buttons } = table.target.doubts[0];
    await table.press(buttons, 'It has fallen');
    expect([table.target.outcome, table.target.doubts]).toEqual(['out-of-range', []]);
    expect(await refusal(table.press(buttons, 'It has fallen'))).toBe('stale');
  });

  it('no more fire a weapon than carry it', async () => {
    for (const [count, size, game] of [
      [3, 5, ruleset],
      [3, 5],
      [2, 10],
    ]) {
      const { table } = await duel(file(size, 10, [0, 1.1]), [{ ...RIFLE, count }], 20, { game });
      expect(said(table)).toContain(`${count} of ${size}`);
      expect(table.target.doubts).toEqual([]);
    }
  });

  it('a unit keeps its carriers in reserve, and a look-alike is not taken for one as a fact', async () => {
    const { table, unit } = await duel(file(3, 10, [-1.5, 0]), [RIFLE, GUN], 39);
    await table.do({ type: 'arm', model: 'red2', weapon: 'Gun' });
    await table.do({ type: 'withdraw', unit });
    table.put({ red1: null, red2: null, red3: null, x: [10, 22], y: [8.5, 22], z: [7, 22] });
    await table.do({ type: 'assign', unit, models: ['x', 'y', 'z'], leader: 'x' });
    await table.do({ type: 'select', unit });
    expect([table.state.units[0].carriers, table.target.outcome, table.target.doubts]).toEqual([
      { red2: 'Gun' },
      'target',
      [],
    ]);
    table.put({ blue1: [46.4, 22] });
    expect(table.target.headline).toBe('Depends on who carries the Gun');
  });

  it('a tape’s reading outlasts a corrected base, and serves the ruler and the rings', async () => {
    const { table, unit, target } = await duel([[10, 20]], [RIFLE], 34.98);
    await table.do({ type: 'tape', unit, target, inches: 24.1 });
    await table.do({ type: 'resize-model', model: 'blue1', base: roundBase(40) });
    expect([table.target.distance, table.target.outcome]).toEqual([
      '24.10',
      ruleset === 'm42' ? 'target' : 'out-of-range',
    ]);
    await table.do({ type: 'measure', from: { kind: 'unit', id: target }, to: { kind: 'model', id: 'red1' } });
    expect(table.state.measurement.distance).toBe('24.10');
    const within = async (radius: number) => {
      await table.do({ type: 'aid', aid: { kind: 'rings', unit, radius } });
      return table.state.aid.rows.map(({ range }) => range);
    };
    expect([await within(23.9), await within(24.5)]).toEqual([[], ['24.10″']]);
  });

  it('a piece that has moved is a doubt for the verdicts that it decides, until it is found again', async () => {
    const { table } = await duel([[10, 20]], [RIFLE], 30);
    await field(table, 'blue', [[12, 40]], PLAIN);
    await table.do({ type: 'select', unit: table.state.units[0].id });
    const id = await table.do({ type: 'add-terrain', ...box('building', 5, [18, 17], [22, 23]) });
    const headlines = () => table.state.selection.targets.map(({ headline }) => /Terrain moved/.test(headline));
    expect(headlines()).toEqual([false, false]);
    table.match.terrain.takeSurveyed([], [id]);
    expect(headlines()).toEqual([true, false]);
    const { match } = await table.restarted();
    match.terrain.dropSurvey();
    expect(match.terrain.gone.value).toEqual([id]);
    table.match.terrain.takeSurveyed([pieceFrom(box('building', 5, [8, 28], [14, 32]))]);
    expect(headlines()).toEqual([true, true]);
    const { buttons } = table.target.doubts[0];
    await table.press(buttons, 'It has moved');
    expect(table.state.selection.targets.map(({ outcome, doubts }) => [outcome, doubts])).toEqual([
      ['target', []],
      ['unseen', []],
    ]);
    expect(await refusal(table.press(buttons, 'It has moved'))).toBe('stale');
  });

  it('says all in centimetres when asked to', async () => {
    const { table, unit, target } = await duel([[10, 20]], [RIFLE], 20);
    await table.do({ type: 'set-rule', key: 'centimetres', value: true });
    await table.nextPhase();
    const shown = [];
    for (const x of [20, 50, 35.99, 34.99, 22]) {
      table.put({ blue1: [x, 20] });
      const {
        status,
        targets: [{ details = [], doubts, length }],
      } = table.state.selection;
      shown.push(
        said(table),
        status,
        length,
        ...details.map((one) => one.label),
        ...doubts.map(({ text }) => text),
        ...table.shapes.map(({ text }) => text),
      );
    }
    await table.do({ type: 'tape', unit, target, inches: 11 });
    await table.do({ type: 'move', move: { name: /m42|woods/.test(ruleset) ? 'fire' : 'shoot', unit, target } });
    const text = [...shown, ...table.state.log.slice(-2).flatMap(({ text, detail }) => [text, detail])].join('\n');
    expect(text).not.toMatch(/\d(″|"| in\b(?! (half )?range))/);
    expect(text).toContain(ruleset === 'm42' ? 'Rifle 63.5 cm' : 'Rifle 61 cm');
  });
});

it('shows no more decimals than the camera’s error allows', async () => {
  const { table } = await facing('w40k', [[10, 20]], { weapons: [RIFLE] }, [[27.26, 20]]);
  const shown = [0.01, 0.1, 0.6].map((uncertainty) => {
    table.put({ red1: { uncertainty: 0.01 }, blue1: { uncertainty } });
    return [table.target.length, label(table).text];
  });
  expect(shown).toEqual([
    ['16.26″', '✓ 16.26″'],
    ['16.3″', '✓ 16.3″'],
    ['16″', '✓ 16″'],
  ]);
});

it('marks the label on the table where only cover is unsure', async () => {
  const { table } = await facing('w40k', [[10, 20]], { weapons: [RIFLE] }, [[30, 20]]);
  await table.do({ type: 'add-terrain', ...box('building', 5, [27, 10], [29, 19.4]), uncertainty: 0.3 });
  expect(label(table)).toMatchObject({ tone: 'green', text: expect.stringMatching(/\ncover\?$/) });
});

it('keeps a shot’s doubt in the log, and shows it again in the replay', async () => {
  const { table, unit, target } = await facing('w40k', [[10, 20]], { weapons: [RIFLE] }, [[30, 20]]);
  await table.do({ type: 'add-terrain', ...box('building', 5, [18, 10], [22, 20.4]), uncertainty: 0.3 });
  await table.do({ type: 'move', move: { name: 'shoot', unit, target } });
  expect(table.state.log.at(-1).detail).toContain('In doubt: The line grazes the building.');
  const { selection } = frameOf(timelineOf(table.match.history.journal.value).steps.at(-1), table.match.ruleset.value);
  expect(selection.targets[0].headline).toBe('Can shoot? Check by eye');
});

describe('a statistic that the list does not give', () => {
  it('is asked for where it decides an objective, also after the Move is known', async () => {
    const listed = { game: 'w40k', stats: undefined, move: undefined };
    const { table, unit } = await facing('w40k', file(2, 10), listed, [[14, 21]], { stats: { oc: 3 } });
    await table.do({ type: 'add-objective', at: [60, 40] });
    await table.do({ type: 'add-objective', at: [12, 21] });
    await table.do({ type: 'fill-gap', unit, field: 'move', name: 'Move', value: 5 });
    const [far, near] = table.state.scoreboard.objectives;
    expect([far.doubtful, near.doubtful, near.lack.label]).toEqual([false, true, 'OC of Reds 1']);
    const fill = { type: 'fill-gap', unit, field: 'statistic', name: 'oc' };
    expect(await refusal(table.do({ ...fill, value: 1.5 }))).toBe('bad-number');
    await table.do({ ...fill, value: 2 });
    expect(table.state.scoreboard.objectives[1]).toMatchObject({ holder: 'red', totals: [4, 3], doubtful: false });
    expect(table.library.armies.get('Reds 1').units[0]).toMatchObject({ move: 5, stats: { oc: 2 } });
  });

  it('is no Move of 6', async () => {
    const { table } = await facing('w40k', [[10, 20]], { move: undefined }, [[40, 20]]);
    expect(table.state.selection.lack).toBeUndefined();
    await table.nextPhase();
    table.put({ red1: [18, 20] });
    expect(table.state.selection).toMatchObject({ status: 'Its list gives no Move.', lack: { field: 'move' } });
    expect(table.state.movement).toEqual({ text: 'Reds 1 moved up to 8.0″.', fault: false });
  });

  it('is asked for where Awareness, or being Infantry, would decide a shot', async () => {
    for (const [ruleset, headline] of [
      ['m42', 'Depends on Awareness'],
      ['w40k', 'Hidden, if it is Infantry'],
    ]) {
      const { table } = await facing(ruleset, [[10, 20]], { weapons: [RIFLE], stats: undefined }, [[30, 20]], {
        rules: [],
      });
      expect(table.target.doubts).toEqual([]);
      await table.do({ type: 'add-terrain', ...box('woods', 4, [27, 17], [33, 23]) });
      expect(table.target.headline).toBe(headline);
    }
  });
});

it('warns of a list that is for another game, until the players say that is meant', async () => {
  const { table } = await facing('w40k', [[10, 20]], { game: 'opr' }, [[30, 20]], { game: 'w40k' });
  const [{ text, buttons }, ...others] = table.state.questions;
  expect([text, others]).toEqual([expect.stringContaining('Red’s list is for One Page Rules'), []]);
  await table.press(buttons, 'That is meant');
  expect(table.state.questions).toEqual([]);
});
