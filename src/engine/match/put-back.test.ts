import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { refusal, TestTable } from '../../../test/support/play-table';
import { centerOf } from '../../geometry/footprint';

const HOMES = { r1: [10, 20], r2: [10, 22], b1: [30, 20], b2: [30, 22], b3: [32, 21] };
const ALL_GONE = Object.fromEntries(Object.keys(HOMES).map((id) => [id, { state: 'missing' }]));

const asked = ({ state }: TestTable) => state.questions.map(({ text }) => text);
const answer = (table: TestTable, label: string) => table.press(table.state.questions[0].buttons, label);
const projected = ({ shapes }: TestTable) => shapes.filter(({ only }) => only !== 'screen');
const placesOf = (table: TestTable) =>
  Object.fromEntries(table.match.models.value.map(({ id, footprint }) => [id, centerOf(footprint)]));

/** Red has moved, and is being put back. */
async function puttingBack(prepare = async (_table: TestTable) => {}) {
  const table = await TestTable.skirmish();
  await prepare(table);
  const to = table.state.journalEnd;
  table.put({ r1: [16, 20], r2: [16, 22] });
  await table.do({ type: 'put-back', to, unit: 'unit-1' });
  return table;
}

describe('putting a unit back', () => {
  it('projects a cross and no ring on each spot, and says when each model is home', async () => {
    const table = await puttingBack();
    const lines = projected(table).filter(({ kind }) => kind === 'line');
    expect(lines.filter(({ closed }) => closed)).toEqual([]);
    expect(lines.filter(({ points }) => String(points[0]) === '10,22')).toHaveLength(4);
    expect(projected(table).flatMap(({ text }) => text ?? [])).toEqual(['Leader', 'Red 1 0/2']);

    table.put({ r1: [10.1, 20], r2: [10.5, 22] });
    expect(asked(table)).toEqual(['Red 1: 1 of 2 models home. 1 to nudge.']);
    expect(projected(table).filter(({ tone }) => tone === 'green')).toHaveLength(4);
    table.put({ r2: [10, 22.1] });
    expect(asked(table)).toEqual(['Red 1: 2 of 2 models home.']);
    await answer(table, 'Play on');
    expect([asked(table), table.state.movement, table.state.undo]).toEqual([
      [],
      undefined,
      'Red 1 is put back: 2 models.',
    ]);
  });

  it('makes the miniature on the leader’s spot the leader, whoever the camera took it for', async () => {
    const table = await puttingBack();
    table.see({ leaderDoubts: [{ serial: 1, unit: 'unit-1', candidates: ['r1', 'r2'] }] });
    table.put({ r1: { state: 'missing' }, r2: [10, 20], fresh: [10, 22] });
    await answer(table, 'Play on');
    expect([placesOf(table), asked(table), (await table.exported()).doubts]).toEqual([HOMES, [], []]);
  });

  it('does not count an enemy, or a base of another size, that stands on a spot', async () => {
    const table = await puttingBack();
    table.put({ b1: [10, 20], big: { footprint: { shape: 'round', center: [10, 22], diameterMm: 60 } } });
    expect(asked(table)[0]).toContain('0 of 2');
    expect(await refusal(answer(table, 'Play on'))).toBe('no-change');
  });

  it('asks for a long base to be turned', async () => {
    const oval = (angleDeg) => ({
      footprint: { shape: 'oval', center: [10, 20], lengthMm: 75, widthMm: 42, angleDeg },
    });
    const table = await puttingBack(async (table) => {
      table.put({ r1: oval(10) });
      await table.nextPhase();
    });
    table.put({ r1: oval(50), r2: [10, 22] });
    expect(asked(table)).toEqual(['Red 1: 1 of 2 models home. 1 to turn.']);
    table.put({ r1: oval(195) });
    expect(asked(table)).toEqual(['Red 1: 2 of 2 models home.']);
  });

  it('returns a model to its floor', async () => {
    const table = await puttingBack((table) => table.do({ type: 'lift-model', model: 'r2', elevation: 3 }));
    expect(projected(table).map(({ text }) => text)).toContain('3″ up');
    table.put({ r1: [10, 20], r2: [10, 22] });
    await answer(table, 'Play on');
    expect(table.model('r2').elevation).toBe(3);
  });

  it('leaves out the fallen, changes nothing when cancelled, and takes a second tap calmly', async () => {
    const table = await puttingBack();
    await table.do({ type: 'casualties', models: ['r2'] });
    expect(asked(table)[0]).toContain('0 of 1 model home');
    const before = await table.exported();
    await answer(table, 'Cancel');
    await table.do({ type: 'end-put-back', keep: true });
    expect(await table.exported()).toEqual(before);
  });

  it('refuses a step of another game, one before the unit was there, and a stale picture', async () => {
    const table = await puttingBack();
    const to = table.state.journalEnd!;
    table.put({ r1: [10, 20] });
    table.see({ live: false });
    const refusals = [
      await refusal(table.do({ type: 'put-back', to: { ...to, at: 1 } })),
      await refusal(table.do({ type: 'put-back', to: { entries: 0, at: 0 }, unit: 'unit-1' })),
      await refusal(table.do({ type: 'end-put-back', keep: true })),
    ];
    expect(refusals).toEqual(['stale', 'nothing-to-put-back', 'paused']);
  });
});

describe('setting a game up on another night', () => {
  it('is offered for a file that is opened on an empty table, also after a restart', async () => {
    const first = await TestTable.skirmish();
    await first.do({ type: 'add-terrain', kind: 'wall', height: 2, outline: [HOMES.r1, HOMES.b1, HOMES.b2] });
    let table = await TestTable.open();
    table.see();
    await table.upload('open-game', 'club.json', JSON.stringify(await first.exported()));
    table = await table.restarted();
    expect(asked(table)).toEqual(['Most of the models are not on the table.']);
    await answer(table, 'Set it up again');
    expect(projected(table).map(({ text }) => text)).toContain('Wall 2″');

    table.put({ a: HOMES.b3, b: HOMES.r2, c: HOMES.b1, d: HOMES.r1 });
    expect(asked(table)).toEqual(['The table: 4 of 5 models home. Stand a model on each cross.']);
    await answer(table, 'Play on');
    expect(asked(table)).toEqual(['Blue 1: 1 model is gone from the table.']);
    await table.do({ type: 'select', unit: 'unit-1' });
    expect([table.target.range, table.state.undo]).toEqual(['19', 'The table is set up again: 4 of 5 models.']);
  });

  it('uses the places from before the table was cleared, not those of what has been unpacked on it', async () => {
    const table = await TestTable.skirmish();
    table.put(ALL_GONE);
    table.put({ r1: [2, 2] });
    await answer(table, 'Set it up again');
    table.put(HOMES);
    expect(asked(table)).toEqual(['The table: 5 of 5 models home.']);
  });

  it('says when the game needs a larger table', async () => {
    const table = await TestTable.skirmish();
    table.put(ALL_GONE);
    table.see({ size: { width: 24, depth: 24 } });
    await answer(table, 'Set it up again');
    expect(asked(table)[0]).toContain('3 would stand off this table');
  });

  it('is not offered when one side loses most of the models', async () => {
    const table = await TestTable.skirmish();
    table.put({ b1: { state: 'missing' }, b2: { state: 'missing' }, b3: { state: 'missing' } });
    expect(asked(table)).toEqual(['Blue 1: 3 models are gone from the table.']);
  });

  it('gives every model its own spot, however the camera mixes up the miniatures', () => {
    const tracks = fc.shuffledSubarray([...Object.keys(HOMES), 'x', 'y', 'z'], { minLength: 5, maxLength: 5 });
    const setUp = fc.asyncProperty(tracks, async (ids) => {
      const table = await TestTable.skirmish();
      table.put(ALL_GONE);
      await answer(table, 'Set it up again');
      table.put(Object.fromEntries(Object.values(HOMES).map((home, i) => [ids[i], home])));
      await answer(table, 'Play on');
      expect([placesOf(table), asked(table)]).toEqual([HOMES, []]);
      await table.close();
    });
    return fc.assert(setUp, { numRuns: 15 });
  });
});
