import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { between } from '../../../test/support/arbitraries';
import { field } from '../../../test/support/play-lists';
import { box } from '../../../test/support/play-positions';
import { TestTable } from '../../../test/support/play-table';
import { playScriptedGame } from '../../../test/support/scripted-game';
import { journalOf } from '../../game/history/saved-game';
import { playedPart } from '../../play/history/played-part';
import { frameOf } from '../../play/replay/frame';
import { timelineOf } from '../../play/replay/timeline';

const PROFILE = { move: 6, rules: ['Infantry'], weapons: [{ name: 'Rifle', range: 24 }] };
const ROWS = { A: 5, B: 15, X: 5, Y: 15 };

/** Red's A and B stand at x = 10, and face Blue's X and Y at x = 30. Each has three models. */
async function game(ruleset: string) {
  let table = await TestTable.open();
  table.see();
  await table.do({ type: 'new-game', ruleset, keepTable: false });
  const ids = {};
  for (const [name, y] of Object.entries(ROWS)) {
    const [side, x] = name < 'X' ? ['red', 10] : ['blue', 30];
    ids[name] = await field(
      table,
      side,
      [0, 1.5, 3].map((down) => [x, y + down]),
      { ...PROFILE, name, ...(ruleset === 'opr' && { rules: [] }) },
    );
  }
  const unit = (name: string) => table.state.units.find(({ id }) => id === ids[name]);
  /** One model after another, to this x. */
  const move = (name: string, x: number, count = 3) => {
    table.hurried = true;
    for (const [i, id] of unit(name).models.slice(0, count).entries()) {
      table.put({ [id]: [x, ROWS[name] + 1.5 * i] });
      table.wait(1);
    }
  };
  return {
    get table() {
      return table;
    },
    ids,
    unit,
    move,
    /** Each a while after the last. */
    moves(...all: [string, number][]) {
      for (const [name, x] of all) {
        table.wait(150);
        move(name, x);
      }
    },
    lift(name: string, count: number, lifted?: string) {
      table.hurried = true;
      table.put(
        Object.fromEntries(
          unit(name)
            .models.slice(-count)
            .map((id) => [id, { state: 'missing', lifted }]),
        ),
      );
    },
    now: () =>
      [table.state.turn, table.state.active, table.state.ruleset.phases[table.state.phase]].filter(Boolean).join(' '),
    restart: async () => void (table = await table.restarted()),
  };
}

describe.each(['w40k', 'opr', 'm42', 'woods'])('in %s', (ruleset) => {
  it('the unit that is moved is selected, and the projector shows its move and then its targets', async () => {
    const { table, move, ids } = await game(ruleset);
    const projected = () => table.shapes.filter(({ only }) => only !== 'screen').map(({ subject }) => subject);
    move('A', 14);
    expect([table.state.selection.unit, table.state.selection.targets.length]).toEqual([ids.A, 2]);
    expect(projected()).not.toContain(ids.X);
    table.wait(4);
    expect(projected()).toContain(ids.X);
  });

  it('a house rule turns it all off', async () => {
    const { table, moves, lift, now } = await game(ruleset);
    await table.byHand();
    const [before, undo] = [now(), table.state.undo];
    moves(['A', 19], ['X', 25]);
    table.match.seeRest([10, 15]);
    lift('Y', 1, 'plainly');
    table.wait(60);
    expect([now(), table.state.undo, table.state.selection]).toEqual([before, undo, undefined]);
    expect(table.state.questions.map(({ text }) => text)).toContain('Y: 1 model is gone from the table.');
  });

  it('a unit that moves again begins its next turn, in one step that can be undone, after a restart too', async () => {
    const played = await game(ruleset);
    played.moves(['A', 14], ['X', 26], ['Y', 26]);
    await played.restart();
    const before = played.now();
    played.moves(['A', 19]);
    const { state } = played.table;
    expect([state.turn, state.inferred, state.movement.fault]).toEqual([2, state.undo, false]);
    played.table.wait(8);
    expect(played.table.state.inferred).toBeUndefined();
    await played.table.do({ type: 'undo' });
    expect(played.now()).toBe(before);
  });

  it('a model that is shifted out of the way, or a move that is taken back, ends no turn', async () => {
    const { table, moves, move, now } = await game(ruleset);
    moves(['A', 14], ['B', 14]);
    const [before, undo] = [now(), table.state.undo];
    for (const [name, x] of [
      ['X', 33],
      ['X', 30],
      ['A', 11],
      ['A', 14],
    ] as const) {
      table.wait(200);
      move(name, x, 1);
    }
    moves(['A', 10]);
    expect([now(), table.state.undo]).toEqual([before, undo]);
  });

  it('a model that is lifted off and stays off is a casualty, and nobody is asked meanwhile', async () => {
    const { table, moves, lift, unit } = await game(ruleset);
    moves(['A', 14]);
    lift('X', 2, 'plainly');
    table.wait(6);
    expect([table.state.questions, unit('X').losses]).toEqual([[], 0]);
    table.wait(2);
    expect([table.state.inferred, unit('X').losses]).toEqual(['X loses 2 models.', 2]);
    await table.do({ type: 'undo' });
    table.wait(20);
    table.wait(20);
    expect([unit('X').losses, table.state.questions[0].text]).toEqual([0, 'X: 2 models are gone from the table.']);
  });

  it('one that may have landed somewhere, or goes as its unit moves, is asked about', async () => {
    const { table, moves, lift } = await game(ruleset);
    moves(['A', 14]);
    lift('A', 1, 'plainly');
    lift('X', 1);
    for (let i = 0; i < 4; i++) table.wait(20);
    expect(table.state.questions.map(({ text }) => text[0])).toEqual(['A', 'X']);
  });

  it('packing up kills nobody, and the kept game ends before it', async () => {
    const { table, moves, lift } = await game(ruleset);
    moves(['A', 14], ['X', 26], ['B', 14]);
    table.wait(60);
    for (const name of ['X', 'A', 'Y', 'B']) {
      lift(name, 2, 'plainly');
      table.wait(10);
    }
    expect([table.match.game.value.casualties, table.state.questions[0].id]).toEqual([[], 'set-up-again']);
    const kept = playedPart(table.match.saved(), table.match.ruleset.value);
    expect(kept.units.map(({ models }) => models.filter(({ missing }) => !missing).length)).toEqual([3, 3, 3, 3]);
  });

  it('two scripted rounds take few taps, and leave each unit with its models', async () => {
    const { taps, moves, isInStep } = await playScriptedGame(ruleset, 1, 2);
    expect(moves.all - moves.inTheRightPhase).toBeLessThanOrEqual(2);
    expect([taps.casualties + taps.others <= 20, isInStep]).toEqual([true, true]);
  });
});

describe('a hand that rests', () => {
  it('selects the unit beside it, and none from afar or between two', async () => {
    const { table, ids, moves } = await game('w40k');
    table.match.seeRest([20, 10]);
    expect(table.state.selection).toBeUndefined();
    table.match.seeRest([31.5, 6]);
    expect(table.state.selection.unit).toBe(ids.X);
    moves(['A', 28.9], ['B', 14]);
    table.match.seeRest([29.45, 3.5]);
    expect(table.state.selection.unit).toBe(ids.B);
  });

  it('leaves the shooter selected if it came for a casualty', async () => {
    const { table, ids, moves, lift } = await game('w40k');
    moves(['A', 14]);
    table.match.seeRest([30, 8]);
    lift('X', 1, 'plainly');
    expect(table.state.selection.unit).toBe(ids.A);
  });
});

it('a casualty that is set down again beside its unit was only being held', async () => {
  const { table, moves, lift, unit } = await game('w40k');
  moves(['A', 14]);
  lift('X', 1, 'plainly');
  table.wait(10);
  table.setDown({ back: [31.5, 8] });
  expect([unit('X').losses, unit('X').models.length]).toEqual([0, 3]);
});

it('a whole unit that goes in its own turn may be aboard or in reserve, and is asked about', async () => {
  const { table, moves, lift } = await game('w40k');
  moves(['A', 14]);
  lift('B', 3, 'plainly');
  table.wait(20);
  expect(table.state.questions[0].buttons.map(({ label }) => label)).toContain('Into reserve');
});

it('nothing is followed while units are still being deployed', async () => {
  const { table, move, now } = await game('w40k');
  const army = { name: 'Late', side: 'green', units: [{ ...PROFILE, name: 'Z', size: 1 }] };
  await table.do({ type: 'save-army', army });
  await table.do({ type: 'muster', army: 'Late', side: 'green' });
  table.hurried = true;
  await field(table, 'red', [[10, 30]], PROFILE);
  table.wait(1);
  move('A', 14);
  expect(now()).toBe('1 red Command');
  table.wait(200);
  move('B', 14);
  expect(now()).toBe('1 red Movement');
});

it('a beginning that is taken back leaves the players to their deployment', async () => {
  const { table, move, moves, now } = await game('w40k');
  move('A', 14);
  await table.do({ type: 'undo' });
  table.wait(2);
  move('B', 14);
  expect(now()).toBe('1 red Command');
  moves(['A', 18]);
  expect(now()).toBe('1 red Movement');
});

it('a turn that is taken back stays so while the rest of that unit lands', async () => {
  const { table, move, moves, now } = await game('w40k');
  moves(['A', 14]);
  move('X', 26, 2);
  await table.do({ type: 'undo' });
  move('X', 26);
  expect(now()).toBe('1 red Movement');
  moves(['Y', 26], ['A', 18]);
  expect(now()).toBe('2 red Movement');
});

it('whatever hands do, each inference is one step, and undoing them all leaves the game as it was', async () => {
  const [name, seconds] = [fc.constantFrom(...Object.keys(ROWS)), fc.constantFrom(0, 2, 9, 40, 200)];
  const deed = fc.record({ name, seconds, x: between(2, 40), count: fc.integer({ min: 1, max: 3 }), kind: fc.nat(9) });
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom('w40k', 'opr', 'm42', 'woods'),
      fc.array(deed, { minLength: 15, maxLength: 25 }),
      async (ruleset, deeds) => {
        const { table, move, lift } = await game(ruleset);
        const { moment } = table.match.history;
        const [{ game: start, past }, lines] = [moment.value, table.state.logLength];
        for (const { name, seconds, x, count, kind } of deeds) {
          if (kind < 7) move(name, x, count);
          else if (kind < 9) lift(name, count, 'plainly');
          else if (moment.value.past.length > past.length) await table.do({ type: 'undo' });
          table.wait(seconds);
        }
        expect(table.state.logLength - lines).toBe(moment.value.past.length - past.length);
        while (moment.value.past.length > past.length) await table.do({ type: 'undo' });
        expect(moment.value.game).toEqual(start);
      },
    ),
    { numRuns: 20 },
  );
});

describe('in Warhammer 40,000', () => {
  it('the first side to move has the first turn, and the other’s move begins its own', async () => {
    const { table, moves, now } = await game('w40k');
    moves(['X', 26]);
    expect(now()).toBe('1 blue Movement');
    moves(['A', 14]);
    expect([now(), table.state.inferred]).toEqual(['1 red Movement', 'Red’s Movement phase begins.']);
    moves(['Y', 26]);
    expect(table.state.inferred).toBe('Round 2: Blue’s Movement phase begins.');
  });

  it('one model of the other side does not take the first turn', async () => {
    const { table, move, now } = await game('w40k');
    await table.nextPhase();
    move('X', 25, 1);
    expect([now(), table.state.movement.text]).toEqual([
      '1 red Movement',
      expect.stringContaining('It is Red’s turn.'),
    ]);
  });

  it('a move that grows into an Advance is one step, in the log and in the replay', async () => {
    const { table, move, unit } = await game('w40k');
    const lines = table.state.logLength;
    move('A', 14);
    move('A', 19);
    expect([table.state.undo, table.state.logLength]).toEqual(['Red’s Movement phase begins. A Advances.', lines + 1]);
    expect([unit('A').markers, table.state.movement.fault]).toEqual([['Advanced'], false]);
    const { steps } = timelineOf(journalOf(await table.exported()));
    expect(frameOf(steps.at(-1), table.match.ruleset.value).text).toBe(
      'A moved up to 9.0″. Red’s Movement phase begins. A Advances.',
    );
  });

  it('an Advance that the players take back is not made again', async () => {
    const { table, moves, move, unit } = await game('w40k');
    moves(['B', 14], ['A', 17]);
    await table.do({ type: 'undo' });
    move('A', 17.5);
    table.wait(15);
    move('A', 18, 1);
    expect([unit('A').markers, table.state.movement.fault]).toEqual([[], true]);
  });

  it('follows a charge, a pile-in that is too long, a consolidation and a Fall Back', async () => {
    const { table, moves, now, lift, unit } = await game('w40k');
    moves(['A', 16], ['B', 16], ['X', 24.5], ['Y', 25], ['A', 20], ['B', 22.5]);
    expect([now(), table.state.inferred]).toEqual([
      '2 red Charge',
      'Red’s Charge phase begins. B charges Y. It needed a roll of 8 or 9.',
    ]);
    moves(['A', 22]);
    expect(table.state.inferred).toBe('A charges X. It needed a roll of 4.');
    moves(['X', 21 - 0.1]);
    expect([now(), table.state.movement.text]).toEqual(['2 red Fight', expect.stringMatching(/of its 3″.*Too far/)]);
    table.wait(60);
    lift('X', 3, 'by cover');
    table.wait(10);
    moves(['A', 24.5]);
    expect([now(), unit('X').losses, table.state.movement.fault]).toEqual(['2 red Fight', 3, false]);
    moves(['Y', 30]);
    expect([now(), unit('Y').markers]).toEqual(['2 blue Movement', ['Fell Back']]);
  });

  it('a forgotten move goes back to a phase that a charge left, but not to one that a player left', async () => {
    const played = await game('w40k');
    played.moves(['A', 16], ['X', 24], ['A', 22.9], ['B', 14]);
    expect(played.now()).toBe('2 red Movement');
    const { table, moves, now } = await game('w40k');
    moves(['A', 16]);
    await table.nextPhase();
    moves(['B', 14]);
    expect(now()).toBe('1 red Shooting');
  });

  it('objectives are settled by where the models stood before the move that began the next turn', async () => {
    const { table, moves } = await game('w40k');
    await table.do({ type: 'add-objective', at: [16, 6] });
    moves(['A', 14], ['X', 26], ['A', 8]);
    expect(table.state.objectives[0].heldBy).toBe('red');
  });

  it('says so when a side moves out of turn, if it is not followed', async () => {
    const { table, moves } = await game('w40k');
    await table.byHand();
    await table.nextPhase();
    moves(['X', 26]);
    expect(table.state.movement).toEqual({ text: 'X moved up to 4.0″ of its 6″. It is Red’s turn.', fault: true });
  });
});

it('in One Page Rules, each move is an activation: a Rush, a Charge, and none for the melee', async () => {
  const { table, moves, unit } = await game('opr');
  moves(['A', 20]);
  expect([table.state.inferred, table.state.selection.targets[0].headline]).toEqual(['A Rushes.', 'Rushed']);
  moves(['X', 21.1]);
  expect([table.state.inferred, unit('A').activated, table.state.active]).toEqual(['X Charges A.', true, 'blue']);
  moves(['A', 16.5]);
  expect([table.state.turn, table.state.movement.text]).toEqual([1, expect.stringMatching(/of its 3″.*Too far/)]);
  moves(['B', 14]);
  expect([table.state.inferred, unit('X').activated]).toEqual(['B is activated.', true]);
});

it.each([
  [
    'm42',
    [
      'The Action phase begins. A moves At The Double.',
      'X charges A At The Double.',
      'Turn 2: the Action phase begins. A falls back.',
    ],
  ],
  [
    'woods',
    [
      'The Movement phase begins. A has the order: move.',
      'X charges A.',
      'Turn 2: the Movement phase begins. A has the order: disengage.',
    ],
  ],
])('in %s, a long move, one into contact and one out of it are told apart', async (ruleset, texts) => {
  const { table, moves } = await game(ruleset);
  moves(['A', 20], ['X', 21.1], ['A', 16]);
  expect(table.state.log.slice(-3).map(({ text }) => text)).toEqual(texts);
});

describe('whether a unit has shot', () => {
  it.each([
    ['w40k', '3 of 3 can shoot if it shot last turn; Hidden if not', 'Hidden'],
    ['woods', 'Area target if it shot this turn; Blind target if not', 'Blind target'],
  ])('is not assumed in %s', async (ruleset, both, held) => {
    const { table, moves, ids } = await game(ruleset);
    await table.do({ type: 'add-terrain', ...box('woods', 4, [27, 1], [35, 11]) });
    if (ruleset === 'w40k') moves(['Y', 32]);
    moves(['A', 12.5]);
    const verdict = () => table.state.selection.targets.find(({ unit }) => unit === ids.X);
    expect(verdict().headline).toBe(both);
    await table.press(verdict().doubts[0].buttons, 'It did not');
    expect([verdict().headline, verdict().doubts]).toEqual([held, []]);
    await table.do({ type: 'undo' });
    await table.press(verdict().doubts[0].buttons, 'It shot');
    expect(verdict().headline).toBe(both.split(' if')[0]);
  });
});

it('a marker that was taken for a model becomes an objective in one step', async () => {
  const table = await TestTable.skirmish();
  table.put({ marker: [36, 24] });
  await table.do({ type: 'make-objective', model: 'marker' });
  expect([table.state.objectives, table.model('marker')]).toMatchObject([[{ at: [36, 24] }], undefined]);
  await table.do({ type: 'undo' });
  expect([table.state.objectives, table.model('marker').id]).toEqual([[], 'marker']);
});

it('the log counts what the bar counts, and says whose turn it was', async () => {
  const { table, moves } = await game('w40k');
  moves(['A', 14], ['X', 26]);
  expect(await table.do({ type: 'export-log' })).toContain(
    '\nRound 1 · Blue · Movement\n- Blue’s Movement phase begins.',
  );
});

describe('the words', () => {
  it.each(['w40k', 'opr', 'm42', 'woods'])('of %s offer a landing to reserves only from round 2', async (ruleset) => {
    const { table, ids, unit } = await game(ruleset);
    await table.do({
      type: 'edit-unit',
      unit: ids.B,
      side: 'red',
      profile: { ...unit('B').profile, rules: ['Ambush'] },
    });
    await table.do({ type: 'withdraw', unit: ids.B });
    expect(unit('B').mayArrive).toBe(false);
    while (table.state.turn === 1) await table.nextPhase();
    expect([unit('A').mayArrive, unit('B').mayArrive]).toEqual([false, true]);
  });

  it('say that it is the shooter that is engaged, of a target far away', async () => {
    const { table, moves, ids } = await game('w40k');
    moves(['A', 19], ['Y', 26], ['A', 28.9]);
    const headlines = table.state.selection.targets.map(({ unit, headline }) => [unit, headline]);
    expect(headlines).toEqual([
      [ids.X, 'In melee'],
      [ids.Y, 'Shooter is engaged'],
    ]);
  });
});
