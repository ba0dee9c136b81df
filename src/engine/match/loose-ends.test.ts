import { describe, expect, it } from 'vitest';
import { box } from '../../../test/support/play-positions';
import { refusal, TestTable } from '../../../test/support/play-table';
import { battlePage } from '../../play/replay/battle-page';
import { frameOf } from '../../play/replay/frame';
import { timelineOf } from '../../play/replay/timeline';
import { occasionOf, UNSETTLED } from '../../play/history/taps';

let taps = 0;
const tapOn = (table: TestTable, more = {}) => ({
  id: `tap-${++taps}`,
  byHost: false,
  seen: occasionOf(table.state),
  ...more,
});
const texts = (table: TestTable) => table.state.questions.map(({ text }) => text);

async function gameOf(ruleset: string) {
  const table = await TestTable.skirmish();
  await table.do({ type: 'new-game', ruleset, keepTable: true });
  return table;
}

const movesIn = (table: TestTable, journal) =>
  timelineOf(journal).steps.flatMap((step) =>
    step.entry?.kind === 'table' ? frameOf(step, table.match.ruleset.value).text : [],
  );

describe('a round that would decide who holds a marker', () => {
  it.each([
    ['while ranges are paused', [12, 20], (table) => table.see({ live: false }), /camera does not see the table/],
    ['with a model’s question open', [12, 20], (table) => table.put({ b1: { state: 'missing' } }), /1 model is gone/],
    ['with the marker too close to call', [13.49, 20], () => undefined, /Objective 1 is too close to call/],
  ])('is asked about first %s', async (_name, at, spoil, question) => {
    const table = await gameOf('opr');
    await table.do({ type: 'add-objective', at });
    spoil(table);
    const next = { type: 'next-phase', turn: 1, phase: 0 } as const;
    await expect(table.do(next, tapOn(table))).rejects.toMatchObject({
      code: UNSETTLED,
      message: expect.stringMatching(question),
    });
    expect([table.state.turn, table.state.scoreboard.sides[0].score]).toEqual([1, 0]);
    await table.do(next, tapOn(table, { anyway: true }));
    expect([table.state.turn, table.state.log.at(-1).text]).toEqual([2, expect.stringMatching(question)]);
  });

  it('is not asked about when all is plain, or when there is no marker', async () => {
    const table = await gameOf('opr');
    const playAll = async () => {
      for (const { id } of table.state.units) await table.do({ type: 'end-activation', unit: id });
    };
    await playAll();
    table.see({ live: false });
    expect(await refusal(table.do({ type: 'next-phase', turn: 1, phase: 0 }, tapOn(table)))).toBeUndefined();
    table.see({ live: true });
    await table.do({ type: 'add-objective', at: [12, 20] });
    await playAll();
    await table.do({ type: 'next-phase', turn: 2, phase: 0 }, tapOn(table));
    expect(table.state.scoreboard.sides[0].score).toBe(1);
  });
});

describe('a game that is replaced', () => {
  async function keptAfter(afterwards: (table: TestTable) => unknown) {
    const table = await gameOf('w40k');
    await table.nextPhase();
    table.put({ r1: [15, 20], r2: [15, 22] });
    await table.nextPhase();
    await afterwards(table);
    await table.do({ type: 'new-game', ruleset: 'w40k', keepTable: true });
    const [{ name }] = (await table.do({ type: 'list-kept', from: 0 })).games;
    const journal = await table.do({ type: 'read-kept', name });
    const { after } = timelineOf(journal).steps.at(-1);
    return { table, moves: movesIn(table, journal), r1: after.places.get('r1'), losses: after.game.units[1].losses };
  }

  it.each([
    ['deployed for the next', (table) => (table.put({ b1: [33, 24] }), table.put({ r1: [3, 3], r2: [3, 5] }))],
    ['cleared', (table) => ['r1', 'r2', 'b1', 'b2'].forEach((id) => table.put({ [id]: { state: 'missing' } }))],
  ])('keeps its last places when the table was first %s', async (_name, afterwards) => {
    const { moves, r1 } = await keptAfter(afterwards);
    expect([moves, r1.footprint.center, r1.missing]).toEqual([['Red 1 moved up to 5.0″.'], [15, 20], undefined]);
  });

  it('keeps a last move, and a last casualty', async () => {
    expect((await keptAfter((table) => table.put({ r1: [19, 20] }))).r1.footprint.center).toEqual([19, 20]);
    const { table, losses, r1 } = await keptAfter(async (table) => {
      table.put({ b3: { state: 'missing' } });
      await table.do({ type: 'casualties', models: ['b3'] });
      table.put({ r1: [3, 3] });
    });
    expect([losses, r1.footprint.center]).toEqual([1, [15, 20]]);
    await table.do({ type: 'undo' });
    expect([table.state.phase, table.model('r1').footprint.center]).toEqual([2, [3, 3]]);
  });
});

it.each(['m42', 'w40k'])(
  'shows no move in the replay or the battle page of %s for a unit that is put back',
  async (ruleset) => {
    const table = await gameOf(ruleset);
    await table.byHand();
    const to = table.state.journalEnd;
    table.put({ r1: [15.7, 20], r2: [15.7, 22] });
    do await table.nextPhase();
    while (table.state.turn === 1);
    await table.do({ type: 'put-back', to, unit: 'unit-1' });
    table.put({ r1: [10, 20], r2: [10, 22] });
    table.put({ b1: [28, 20] });
    await table.do({ type: 'end-put-back', keep: true });
    const { journal } = await table.exported();
    expect(movesIn(table, journal)).toEqual(['Red 1 moved up to 5.7″.', '1 model of Blue 1 moved 2.0″.']);
    const lastTurn = battlePage(journal, table.match.ruleset.value).split('id="turn-2"')[1];
    expect(/<figcaption>.*?2\. (.*)<\/figcaption>/.exec(lastTurn)[1]).toBe('1 model of Blue 1 moved 2.0″.');
  },
);

describe('a restart forgets', () => {
  it('no question about a new model, and no “Not theirs”', async () => {
    let table = await gameOf('w40k');
    table.put({ b3: { state: 'missing' } });
    table.setDown({ again: [31, 24] });
    table = await table.restarted();
    expect(texts(table)).toEqual(['1 new model stands with Blue 1.']);
    await table.press(table.state.questions[0].buttons, 'Not theirs');
    table = await table.restarted();
    expect(texts(table)).toEqual(['Blue 1: 1 model is gone from the table.']);
  });

  it('no “Not terrain”, though the camera draws the piece a little otherwise', async () => {
    let table = await gameOf('w40k');
    table.survey([box('ruin', 3, [40, 10], [46, 16])]);
    await table.do({ type: 'settle-terrain', accept: false });
    table = await table.restarted();
    table.survey([box('wall', 1, [40.2, 10], [42.5, 16]), box('ruin', 3, [50, 10], [56, 16])]);
    expect(table.state.offers.map(({ outline }) => outline[0])).toEqual([[50, 10]]);
    table.survey([box('ruin', 3, [40, 10], [53, 16])]);
    expect(table.state.offers).toEqual([]);
    table.survey([box('hill', 3, [35, 5], [55, 25])]);
    expect(table.state.offers).toHaveLength(1);
  });

  it('no question that was waved away, and no move that is under way', async () => {
    let table = await gameOf('w40k');
    await table.byHand();
    await table.do({
      type: 'set-zones',
      zones: [{ name: 'Red', side: 'red', region: [box('', 0, [0, 0], [5, 5]).outline] }],
    });
    await table.press(table.state.questions[0].buttons, 'Deployment is over');
    table.put({ r1: [14, 20], r2: [14, 22] });
    table = await table.restarted();
    table.put({ r1: [18, 20], r2: [18, 22] });
    expect([texts(table), table.state.movement.text]).toEqual([[], expect.stringMatching(/moved up to 8.0″.*Too far/)]);
  });
});
