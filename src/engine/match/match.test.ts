import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { box } from '../../../test/support/play-positions';
import { refusal, TestTable } from '../../../test/support/play-table';
import { roundBase } from '../../game/army/base';
import { journalOf } from '../../game/history/saved-game';
import type { Point } from '../../geometry/spaces';
import { TERRAIN_KINDS } from '../../geometry/terrain';
import type { PlayCommand } from '../../play/commands';
import { Refusal } from '../../protocol/refusal';
import { parseGame } from '../../storage/games/game-file';

// Waiting for thousands of saves to reach the disk would only time the disk, which has tests of its own.
vi.mock('atomically', async () => {
  const { writeFile } = await import('node:fs/promises');
  return { writeFile: (path: string, text: string) => writeFile(path, text) };
});

describe('two players who tap at once', () => {
  it('advance one phase', async () => {
    const table = await TestTable.skirmish();
    const command = { type: 'next-phase', turn: 1, phase: 0 } as const;
    await table.do(command);
    expect([await refusal(table.do(command)), table.state.phase]).toEqual(['stale', 1]);
  });

  it('set a switch once', async () => {
    const table = await TestTable.skirmish();
    const { selection, logLength } = table.state;
    await table.press(selection!.buttons, 'Gone To Ground');
    await table.press(selection!.buttons, 'Gone To Ground');
    expect([table.state.units[0].markers, table.state.logLength]).toEqual([['Gone To Ground'], logLength + 1]);
  });

  it('undo one action', async () => {
    const table = await TestTable.skirmish();
    const command = { type: 'undo', revision: table.state.revision } as const;
    await table.do(command);
    expect([await refusal(table.do(command)), table.state.units.length]).toEqual(['stale', 1]);
  });
});

it('moves no model with an undo, and drops the redo with a new action', async () => {
  const table = await TestTable.skirmish();
  await table.nextPhase();
  table.put({ r1: [15, 20] });
  await table.do({ type: 'undo' });
  expect([table.state.phase, table.target.range, table.state.redo]).toEqual([0, '14', 'The Action phase begins.']);
  await table.do({ type: 'add-objective', at: [1, 1] });
  expect(await refusal(table.do({ type: 'redo' }))).toBe('no-history');
});

it('shows no verdict and takes no shot while the view is stale', async () => {
  const table = await TestTable.skirmish();
  await table.nextPhase();
  const { buttons } = table.target;
  table.see({ live: false });
  expect(table.state.selection!.targets).toEqual([]);
  expect(
    table.shapes.filter((shape) => shape.kind === 'label' && shape.subject && !shape.subject.startsWith('name-')),
  ).toEqual([]);
  expect(await refusal(table.press(buttons, 'Fire 2'))).toBe('paused');
});

it('measures to an objective, an edge and terrain, rounding as the ruleset does', async () => {
  const table = await TestTable.skirmish();
  await table.do({ type: 'add-objective', at: [10, 30] });
  await table.do({ type: 'add-terrain', ...box('woods', 4, [15, 15], [18, 25]) });
  const things = [
    { kind: 'objective', id: table.state.objectives[0].id },
    { kind: 'edge', edge: 3 },
    { kind: 'terrain', id: table.state.terrain[0].id },
  ] as const;
  const ranges = async () => {
    const found = [];
    for (const to of things) {
      await table.do({ type: 'measure', from: { kind: 'unit', id: 'unit-1' }, to });
      found.push(table.state.measurement!.range);
    }
    return found;
  };
  expect(await ranges()).toEqual(['7', '9', '4']);
  await table.do({ type: 'new-game', ruleset: 'woods', keepTable: true });
  expect(await ranges()).toEqual(['7.5', '9.5', '4.5']);
});

it('logs a shot with the verdict that it rested on', async () => {
  const table = await TestTable.skirmish();
  await table.nextPhase();
  await table.press(table.target.buttons, 'Fire 2');
  expect((await table.exported()).log.at(-1)).toMatchObject({
    phase: 'Action',
    text: 'Red 1 fires 2 models at Blue 1, range 19.',
    inputs: { distance: 19, visibility: 'visible', sight: 'seen' },
  });
  expect(await table.do({ type: 'export-log' })).toContain('range 19. (It is Visible');
});

describe.each(['m42', 'woods'])('a random game of %s', (ruleset) => {
  const point = fc.tuple(fc.integer({ min: 5, max: 35 }), fc.integer({ min: 14, max: 28 }));
  const turn = fc.record({ choice: fc.nat(), a: fc.nat(), b: fc.nat(), at: point });
  type Turn = { choice: number; a: number; b: number; at: Point };

  /** Any button on the screen, or any tap on the table. */
  function commandFor(table: TestTable, { choice, a, b, at }: Turn): PlayCommand {
    const { selection, questions, guesses, units, terrain, turn, phase } = table.state;
    const pick = <T>(things: readonly T[], n: number): T | undefined => things[n % things.length];
    const [model, other] = [a, b].map((n) => pick(table.match.models.value, n)?.id ?? 'none');
    const [unit, target] = [a, b].map((n) => pick(units, n)?.id ?? 'none');
    const buttons = [selection ?? [], selection?.targets ?? [], questions, guesses]
      .flat()
      .flatMap((part) => part.buttons);
    const button = pick(buttons, a)?.command ?? { type: 'select', unit };
    const commands: PlayCommand[] = [
      ...Array<PlayCommand>(8).fill(button),
      { type: 'select', unit },
      { type: 'keep-models', models: [model, other] },
      { type: 'focus', target },
      { type: 'next-phase', turn, phase },
      { type: 'tape', unit, target, inches: at[0] },
      { type: 'create-unit', side: b % 2 ? 'red' : 'blue', models: [model] },
      { type: 'assign', unit, models: [model, other] },
      { type: 'unassign', models: [model] },
      { type: 'remove-unit', unit },
      { type: 'casualties', models: [model] },
      { type: 'swap', models: [model, other] },
      { type: 'set-leader', model },
      { type: 'add-model', at, base: roundBase(32) },
      { type: 'move-model', model, to: at },
      { type: 'resize-model', model, base: { shape: 'oval', lengthMm: 60, widthMm: 35 } },
      { type: 'turn-model', model, degrees: 15 },
      { type: 'lift-model', model, elevation: b % 4 },
      { type: 'remove-model', model },
      { type: 'reset-model', model },
      { type: 'add-terrain', ...box(pick(TERRAIN_KINDS, a)!, b % 5, at, [at[0] + 8, at[1] + 6]) },
      { type: 'remove-terrain', id: pick(terrain, a)?.id ?? 'none' },
      { type: 'add-objective', at },
      { type: 'move-terrain', id: pick(terrain, a)?.id ?? 'none', by: [1, 2], degrees: 15 },
      { type: 'withdraw', unit },
      { type: 'attach', unit, to: target },
    ];
    return pick(commands, choice)!;
  }

  async function start() {
    const table = await TestTable.skirmish();
    await table.do({ type: 'new-game', ruleset, keepTable: true });
    await table.do({ type: 'select', unit: 'unit-1' });
    return table;
  }

  /** A refusal must leave the game as it was; any other error fails the test. */
  async function attempt(table: TestTable, command: PlayCommand) {
    const before = await table.exported();
    await table.do(command).catch(async (error) => {
      if (!(error instanceof Refusal)) throw error;
      expect(await table.exported()).toEqual(before);
    });
  }

  const DOUBTS = [
    { state: 'covered', doubtful: true, uncertainty: 2 },
    { doubtful: true },
    { state: 'missing' },
    { arrived: true },
  ];
  const games = fc.array(turn, { minLength: 25, maxLength: 25 });
  const numRuns = Number(process.env.FUZZ_RUNS ?? 20);

  it('is undone to its start and redone to its end', () =>
    fc.assert(
      fc.asyncProperty(games, async (turns) => {
        const table = await start();
        const first = await table.snapshot();
        for (const one of turns) await attempt(table, commandFor(table, one));
        const last = await table.snapshot();
        const actions = last.log.length - first.log.length;
        for (let i = 0; i < actions; i++) await table.do({ type: 'undo' });
        expect(await table.snapshot()).toEqual(first);
        for (let i = 0; i < actions; i++) await table.do({ type: 'redo' });
        expect(await table.snapshot()).toEqual(last);
        await table.close();
      }),
      { numRuns },
    ));

  it('stays whole and readable while models move, go and arrive, and the app restarts', () =>
    fc.assert(
      fc.asyncProperty(games, async (turns) => {
        let table = await start();
        for (const one of turns) {
          const id = ['r1', 'r2', 'b1', 'b2', 'b3', 'new'][one.a % 6];
          if (one.b % 5 === 0) table.put({ [id]: one.at });
          if (one.b % 11 === 0 && table.onTable.has(id)) table.put({ [id]: one.a % 2 ? { state: 'missing' } : null });
          if (one.b % 3 === 0 && table.onTable.has(id))
            table.put({ [id]: { ...DOUBTS[one.a % 4], likelySpots: [one.at] } });
          await attempt(table, one.b % 7 === 0 ? { type: 'undo' } : commandFor(table, one));
          if (one.b % 13 === 0) table = await table.restarted();

          const game = await table.exported();
          const ids = game.units.flatMap((unit) => unit.models.map((model) => model.id));
          expect(ids).toEqual([...new Set(ids)]);
          for (const { leader, models } of table.state.units) if (leader) expect(models).toContain(leader);
          const tracks = game.bindings.flatMap((binding) => binding.track ?? []);
          expect(tracks).toEqual([...new Set(tracks)]);
          expect(journalOf(game).entries).toEqual(game.journal.entries);
          expect(parseGame(Buffer.from(JSON.stringify(game)))).toEqual(game);
          const coordinates = table.shapes.flatMap((shape) => (shape.kind === 'line' ? shape.points.flat() : shape.at));
          expect(coordinates.every(Number.isFinite)).toBe(true);
        }
        await table.close();
      }),
      { numRuns },
    ));
});

it('lets no model fire twice in an action, whatever the players and the camera do to who is who', async () => {
  const turn = fc.record({ choice: fc.nat(11), a: fc.nat(), b: fc.nat() });
  let shots = 0;
  const game = fc.asyncProperty(fc.array(turn, { minLength: 20, maxLength: 20 }), async (turns) => {
    let table = await TestTable.skirmish();
    table.put({
      r3: [10, 24],
      r4: [10, 26],
      ...Object.fromEntries([0, 1, 2, 3, 4, 5].map((i) => [`e${i}`, [25, 14 + 3 * i]])),
    });
    const added = await table.do({ type: 'add-model', at: [12, 21], base: roundBase(32) });
    await table.do({ type: 'assign', unit: 'unit-1', models: ['r3', 'r4', added] });
    for (let i = 0; i < 6; i++) await table.do({ type: 'create-unit', side: 'blue', models: [`e${i}`] });
    await table.nextPhase();
    const { models } = table.state.units[0];
    const start = table.state.logLength;

    for (const [i, { choice, a, b }] of turns.entries()) {
      const [model, other] = [models[a % 5], models[b % 5]];
      const track = table.match.hints.value.units[0].modelIds[a % 4];
      const attempt = (command: PlayCommand) => refusal(table.do(command));
      if (choice < 5) {
        const target = table.state.units[1 + (b % 7)].id;
        await attempt({ type: 'move', move: { name: 'fire', unit: 'unit-1', target, models: [model] } });
      } else if (choice < 7) await attempt({ type: 'swap', models: [model, other] });
      else if (choice === 7) {
        table.put({ [track]: { state: 'missing' }, [`again${i}`]: [6, 15 + i] });
        await attempt({ type: 'assign', unit: 'unit-1', models: [`again${i}`] });
      } else if (choice === 8 && !table.onTable.has('found')) table.put({ found: [12, 21] });
      else if (choice === 9) table = await table.restarted();
      else if (table.state.logLength > start) await attempt({ type: 'undo' });

      // What an undo has taken back is no longer in the log, and its entry in the journal is cancelled.
      const fired: string[][] = [];
      for (const { kind, action } of (await table.exported()).journal.entries) {
        if (kind === 'action') fired.push(action.type === 'move' ? action.move.models : []);
        if (kind === 'undo') fired.pop();
      }
      await table.do({ type: 'select', unit: 'unit-1' });
      const { spent } = table.state.selection!;
      expect(fired.flat()).toEqual([...new Set(fired.flat())]);
      expect(spent).toEqual(expect.arrayContaining(fired.flat()));
      expect(table.state.units[0].models).toEqual(expect.arrayContaining([...spent]));
      shots += Number(i === turns.length - 1) * fired.flat().length;
    }
    await table.close();
  });
  await fc.assert(game, { numRuns: Number(process.env.FUZZ_RUNS ?? 12) });
  expect(shots).toBeGreaterThan(12);
});
