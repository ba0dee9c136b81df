import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as heard } from 'node:timers/promises';
import { afterEach, describe, expect, it } from 'vitest';
import { readJson, scratchFolder } from '../../test/support/app';
import { box, inchBase } from '../../test/support/play-positions';
import { refusal } from '../../test/support/play-table';
import { recalledTracks } from '../game/board/miniature';
import { tableCorners } from '../geometry/spaces';
import { serveParent } from '../hosts/parent-process';
import { resizeSetup } from '../optics/setup';
import { timelineOf } from '../play/replay/timeline';
import { WHICH_TABLE } from '../protocol/messages';
import { parseCommand } from './commands';
import { Engine } from './engine';

const SMALL = readJson('calibration/sample-setup.json');
const LARGE = resizeSetup(SMALL, { width: 66, depth: 45 });
const WEBCAM = { kind: 'camera', label: 'Webcam' };
const photo = (name: string) => ({ kind: 'photo', label: name, fingerprint: name });
const ANCHORS = tableCorners(SMALL.table).map(([x, y]) => ({ inches: [x, y], at: [x / 50, y / 40] }));
const near = (points) => points.map((point) => point.map((at) => expect.closeTo(at, 6)));

const engines: Engine[] = [];
afterEach(async () => void (await Promise.all(engines.splice(0).map((engine) => engine.close()))));

/** The real engine. Its vision finds the models that it was told of where they were, and the strays that a test sets down. */
async function open(dataFolder = scratchFolder()) {
  const vision = { models: [], revision: 0, listener: undefined };
  const service = {
    start: async () => ({ port: 1 }),
    calibrate: (revision) => void (vision.revision = revision),
    follow: (saved) => void (vision.models = [...recalledTracks(saved).values()]),
    inspect: ({ tool }) =>
      tool === 'snapshot'
        ? { width: 64, height: 64, data: new Uint8ClampedArray(4 * 64 * 64) }
        : new Promise(() => undefined),
    ...Object.fromEntries(['setHints', 'setLearned', 'project'].map((name) => [name, () => undefined])),
  };
  const spawnVision = ({ message, exit }) => {
    let post;
    serveParent((listener) => ((vision.listener = listener), service), { post: message, on: (to) => void (post = to) });
    return { post: (sent) => void post(sent), kill: exit };
  };
  const engine = await Engine.open({ dataFolder, modelsFolder: 'models', spawnVision });
  engines.push(engine);
  const report = async (event) => (await heard(), vision.listener.event(vision.revision, event), heard());
  return {
    dataFolder,
    engine,
    send: (command) => engine.execute(parseCommand(command)),
    report,
    async see(places = {}) {
      await report({ type: 'status', status: { state: 'live' } });
      const strays = Object.entries(places).map(([id, at]) => ({ id, footprint: inchBase(at) }));
      vision.models.push(...recalledTracks(strays).values());
      const models = vision.models.map((model) => ({ ...model, state: 'seen' }));
      await report({ type: 'tracks', models, leaderDoubts: [], looks: [] });
    },
    async mark(source, setup = SMALL) {
      await this.send({ type: 'use-source', source, size: setup.image });
      await this.send({ type: 'calibrate', setup });
    },
    get state() {
      return { ...engine.tableState.value, ...engine.hostState.value };
    },
    get play() {
      return this.state.play;
    },
  };
}

/** Red is selected, and a building hides Blue from it. */
async function withGame(source = WEBCAM) {
  const app = await open();
  await app.mark(source);
  await app.see({ r: [10, 20], b: [24, 20] });
  await app.send({ type: 'set-mode', mode: 'play' });
  await app.send({ type: 'create-unit', side: 'red', models: ['r'], leader: 'r' });
  await app.send({ type: 'create-unit', side: 'blue', models: ['b'], leader: 'b' });
  await app.send({ type: 'add-terrain', ...box('building', 6, [16, 17], [18, 23]) });
  await app.send({ type: 'add-objective', at: [22, 15] });
  await app.send({ type: 'set-zones', zones: [{ name: 'All', region: [tableCorners(SMALL.table)] }] });
  await app.send({ type: 'select', unit: 'unit-1' });
  return app;
}

describe('a table whose size is corrected', () => {
  it('takes terrain, objectives, zones, models and the projector along, and says so', async () => {
    const app = await withGame();
    await app.send({ type: 'set-projector', settings: { anchors: ANCHORS } });
    await app.send({ type: 'learn-table', learn: true });
    await app.see();
    await app.send({ type: 'calibrate', setup: LARGE });
    await app.see();
    const { terrain, objectives, zones, selection, movement, questions } = app.play;
    expect(terrain[0].outline).toEqual(
      expect.arrayContaining(near(box('building', 6, [24, 25.5], [27, 34.5]).outline)),
    );
    expect([objectives[0].at, ...zones[0].region[0]]).toEqual(near([[33, 22.5], ...tableCorners(LARGE.table)]));
    expect(app.state.models.map(({ footprint }) => footprint.center)).toEqual(
      near([
        [15, 30],
        [36, 30],
      ]),
    );
    expect([selection.targets[0].outcome, movement, questions]).toEqual(['unseen', undefined, []]);
    expect(app.state.rig.projector.anchors.map(({ inches }) => inches)).toEqual(near(tableCorners(LARGE.table)));
    expect([app.state.rig.learned, app.state.notices[0].message]).toEqual([
      false,
      expect.stringMatching(/anew, at 66 × 45 in.*terrain.*projector.*Learn the table again/),
    ]);
  });

  it('never goes back to the old inches, by an undo, a restart or a unit that is put back; and replays no move', async () => {
    let app = await withGame();
    const to = app.play.journalEnd;
    await app.send({ type: 'calibrate', setup: LARGE });
    await app.engine.close();
    app = await open(app.dataFolder);
    await app.see();
    await app.send({ type: 'undo' });
    expect([app.play.zones, app.play.objectives[0].at]).toEqual([[], near([[33, 22.5]])[0]]);
    await app.send({ type: 'redo' });
    expect(app.play.zones[0].region[0]).toEqual(near(tableCorners(LARGE.table)));
    await app.send({ type: 'put-back', to });
    expect(app.play.questions[0].text).toBe('The table: 2 of 2 models home.');
    const { steps } = timelineOf((await app.send({ type: 'export-game' })).journal);
    expect(steps.filter(({ entry }) => entry?.kind === 'table' && !entry.carried)).toEqual([]);
  });

  it('leaves everything where the picture shows it when the corners are marked from another side', async () => {
    const app = await withGame();
    await app.send({ type: 'learn-table', learn: true });
    await app.see();
    const turned = SMALL.points.map(({ pixel, inches: [x, y] }) => ({ pixel, inches: [44 - x, 30 - y] }));
    await app.send({ type: 'calibrate', setup: { ...SMALL, points: turned } });
    await app.see();
    expect(app.state.models[0].footprint.center).toEqual([expect.closeTo(34, 1), expect.closeTo(10, 1)]);
    expect([app.play.selection.targets[0].outcome, app.state.rig.learned]).toEqual(['unseen', false]);
  });
});

describe('another table', () => {
  it('has none of the last one’s miniatures, and nothing is asked while the game is blank', async () => {
    const app = await open();
    await app.mark(photo('first'));
    await app.see({ a: [5, 5] });
    await app.mark(photo('second'));
    await app.see({ b: [9, 9], c: [20, 9] });
    await app.send({ type: 'use-source', source: photo('first'), size: SMALL.image });
    await app.see({ a: [5, 5] });
    expect([app.state.models.map(({ id }) => id), app.state.gameIsElsewhere]).toEqual([['a'], false]);
  });

  it('is asked about, through a restart, and the game waits unharmed for its own', async () => {
    let app = await withGame(photo('first'));
    await app.mark(photo('second'));
    await app.engine.close();
    app = await open(app.dataFolder);
    await app.see({ r: [3, 3] });
    expect([app.state.gameIsElsewhere, app.play.live]).toEqual([true, false]);
    expect(await refusal(app.send({ type: 'remove-unit', unit: 'unit-1' }))).toBe('elsewhere');
    await app.send({ type: 'set-mode', mode: 'measure' });
    expect(app.state.models.map(({ footprint }) => footprint.center)).toEqual([[3, 3]]);
    await app.send({ type: 'use-source', source: photo('first'), size: SMALL.image });
    await app.see();
    expect([app.state.gameIsElsewhere, app.state.models[0].footprint.center]).toEqual([false, [10, 20]]);
  });

  it('takes the game whole if the players say that it is the same', async () => {
    const app = await withGame(photo('first'));
    await app.mark(photo('second'), LARGE);
    await app.send({ type: 'settle-table', same: true });
    await app.see();
    expect([app.play.objectives[0].at, app.play.selection.targets[0].outcome]).toEqual([[33, 22.5], 'unseen']);
    expect(await refusal(app.send({ type: 'settle-table', same: false }))).toBe('stale');
  });

  it('or else starts afresh with the armies, and keeps a copy', async () => {
    const app = await withGame(photo('first'));
    await app.mark(photo('second'));
    await app.send({ type: 'settle-table', same: false });
    await app.see();
    const { terrain, objectives, units, live } = app.play;
    expect([terrain, objectives, units.map(({ models }) => models), app.state.models, live]).toEqual([
      [],
      [],
      [[], []],
      [],
      true,
    ]);
    expect(await refusal(app.send({ type: 'undo' }))).toBe('no-history');
    const [kept] = readdirSync(join(app.dataFolder, 'games'));
    expect(readJson(join(app.dataFolder, 'games', kept)).terrain).toHaveLength(1);
  });

  it('does not start afresh until the disk takes the copy', async () => {
    const app = await withGame(photo('first'));
    await app.mark(photo('second'));
    const games = join(app.dataFolder, 'games');
    writeFileSync(games, 'a file where the folder belongs');
    expect(await refusal(app.send({ type: 'settle-table', same: false }))).toBe('bad-file');
    expect(app.state.gameIsElsewhere).toBe(true);
    rmSync(games);
    await app.send({ type: 'settle-table', same: false });
    expect(readdirSync(games).map((kept) => readJson(join(games, kept)).terrain.length)).toEqual([1]);
  });
});

describe('marks for a camera whose picture no longer fits', () => {
  async function lost() {
    const app = await withGame();
    await app.send({ type: 'set-projector', settings: { anchors: ANCHORS } });
    await app.send({ type: 'learn-table', learn: true });
    await app.report({ type: 'status', status: { state: 'lost' } });
    expect(await refusal(app.send({ type: 'calibrate', setup: SMALL }))).toBe(WHICH_TABLE);
    return app;
  }

  it('replace its rig if the table is the same', async () => {
    const app = await lost();
    await app.send({ type: 'calibrate', setup: SMALL, as: 'same-table' });
    const { rig, gameIsElsewhere, notices } = app.state;
    expect([rig.saved.length, rig.projector.anchors, rig.learned, gameIsElsewhere, notices]).toEqual([
      1,
      ANCHORS,
      true,
      false,
      [],
    ]);
  });

  it('or make a second, which inherits no alignment and no picture', async () => {
    const app = await lost();
    await app.send({ type: 'calibrate', setup: SMALL, as: 'another-table' });
    const { rig, gameIsElsewhere } = app.state;
    expect([rig.saved.length, rig.projector.anchors, rig.learned, gameIsElsewhere]).toEqual([
      2,
      undefined,
      false,
      true,
    ]);
    await expect.poll(() => existsSync(join(app.dataFolder, 'empty-table.png'))).toBe(true);
    await app.send({ type: 'use-rig', name: 'Webcam' });
    expect([app.state.rig.projector.anchors, app.state.rig.learned, app.state.gameIsElsewhere]).toEqual([
      ANCHORS,
      true,
      false,
    ]);
  });
});

describe('what is stored of a table', () => {
  const picturesIn = ({ dataFolder }) => readdirSync(dataFolder).filter((name) => name.endsWith('.png'));

  it('goes with the last set-up of that table', async () => {
    const app = await open();
    await app.mark(photo('first'));
    await app.send({ type: 'learn-table', learn: true });
    await app.send({ type: 'set-bare-mat', show: true });
    await app.send({ type: 'save-rig', name: 'Copy' });
    await app.mark(photo('second'));
    await app.send({ type: 'learn-table', learn: true });
    await app.send({ type: 'delete-rig', name: 'first' });
    await expect.poll(() => picturesIn(app)).toHaveLength(3);
    await app.send({ type: 'delete-rig', name: 'Copy' });
    await app.engine.close();
    expect(picturesIn(app)).toEqual([expect.stringMatching(/^empty-table-\w{12}\.png$/)]);
  });

  it('outlasts a visit to the demo while the disk refuses it, and is written once that is over', async () => {
    const blocker = join(scratchFolder(), 'file');
    writeFileSync(blocker, '');
    const app = await open(join(blocker, 'data'));
    await app.mark(WEBCAM);
    await app.send({ type: 'learn-table', learn: true });
    await app.send({ type: 'add-objective', at: [22, 15] });
    for (const source of [{ kind: 'demo', label: 'Demo' }, WEBCAM])
      await app.send({ type: 'use-source', source, size: SMALL.image });
    expect([app.play.objectives.length, app.state.rig.learned]).toEqual([1, true]);
    const lost = new Set((await app.engine.close()).map(({ what }) => what));
    expect([...lost]).toEqual(['the game', 'the learned table', 'the set-up']);
    rmSync(blocker);
    expect(await app.engine.close()).toEqual([]);
    const later = await open(app.dataFolder);
    expect([later.play.objectives.length, later.state.rig.learned]).toEqual([1, true]);
  });
});
