import { Command } from 'commander';
import { FollowedTable } from '../../engine/camera/followed-table';
import { unpack } from '../../game/history/saved-game';
import type { Terrain } from '../../geometry/terrain';
import { hintsFor, tracksToFind } from '../../play/units/hints';
import type { Picture } from '../../protocol/frames';
import { describeProblem } from '../../protocol/trust';
import { FileError } from '../../storage/disk/files';
import { readGameFile, rulesetOf } from '../../storage/games/game-file';
import { listPictures, readPicture } from '../../storage/pictures/pictures';
import { readRecording, type Recording } from '../../storage/pictures/recording';
import { calibrateFromFile } from '../../storage/rig/setup-file';
import { loadDetector } from '../../vision/detector/load';
import { stillFrames } from '../../vision/frame';
import { Watcher } from '../../vision/live/watcher';
import { checkScale } from '../../vision/setup/scale-check';
import { jsonOption, modelsOption, numberBetween, setupOption } from './options';
import { printJson, printReport } from './print';
import { warnOf, warnOfScale } from './warnings';

const FRAMES_PER_SECOND = 30;

interface TrackOptions {
  readonly setup?: string;
  readonly game?: string;
  readonly hold: number;
  readonly anyway?: boolean;
  readonly models: string;
  readonly json?: boolean;
}

/** A picture, and the times at which the pipeline is shown it. */
interface Shot {
  readonly path: string;
  readonly timesMs: readonly number[];
  read(): Promise<Picture>;
}

async function stillsIn(folder: string, holdSeconds: number): Promise<Shot[]> {
  const length = Math.ceil(holdSeconds * FRAMES_PER_SECOND);
  return (await listPictures(folder)).map((path, index) => ({
    path,
    timesMs: Array.from({ length }, (_, frame) => (1000 * (index * length + frame)) / FRAMES_PER_SECOND),
    read: () => readPicture(path),
  }));
}

async function startWatching(
  options: TrackOptions,
  first: Picture,
  onTerrain: (terrain: readonly Terrain[]) => void,
  recording?: Recording,
): Promise<[Watcher, FollowedTable]> {
  const setupPath = options.setup ?? recording?.setupPath;
  if (setupPath === undefined) throw new Error("required option '--setup <file>' not specified");
  const recorded = options.setup === undefined ? recording?.setup : undefined;
  const { camera, setup, warnings } = await calibrateFromFile(setupPath, first, recorded);
  for (const { message } of warnings) warnOf(setupPath, message);
  const saved = options.game === undefined ? recording?.game : await readGameFile(options.game);
  const { game, places = [] } = saved ? unpack(saved) : {};
  const known = game ? tracksToFind(game, places) : [];
  const table = new FollowedTable(camera, known);
  const detector = await loadDetector({ modelsFolder: options.models });
  warnOfScale(setupPath, setup.table, await checkScale(first, setup, detector));
  const watcher = new Watcher(detector, (event) =>
    event.type === 'terrain' ? onTerrain(event.terrain) : table.take(event),
  );
  watcher.follow(known);
  watcher.calibrate(setup);
  if (options.anyway) watcher.measureAnyway('always');
  if (game) watcher.setHints(hintsFor(rulesetOf(game), game, places));
  return [watcher, table];
}

async function track(source: string, options: TrackOptions): Promise<void> {
  const recording = await readRecording(source);
  const shots =
    recording?.frames.map((frame) => ({ ...frame, timesMs: [frame.timeMs] })) ?? (await stillsIn(source, options.hold));
  let terrain: readonly Terrain[] = [];
  const [watcher, table] = await startWatching(
    options,
    await shots[0]!.read(),
    (found) => (terrain = found),
    recording,
  );

  let warned: string[] = [];
  for (const shot of shots) {
    const { path, timesMs } = shot;
    const frameAt = stillFrames(await shot.read());
    for (const timeMs of timesMs) await watcher.look(frameAt(timeMs));
    const [status, trust] = [table.status.value, table.trust.value];
    if (status.state === 'unusable') throw new FileError(path, status.reason);

    const warnings = trust.problems.map(describeProblem);
    for (const warning of warnings) if (!recording || !warned.includes(warning)) warnOf(path, warning);
    warned = warnings;
    const { models: held, live } = table.view.value;
    // Nothing is seen while ranges are paused.
    const models = held.map((model) => (live || model.state !== 'seen' ? model : { ...model, state: 'covered' }));
    if (options.json) printJson({ models, terrain, view: status.state, trust, timeMs: timesMs.at(-1) });
    else if (!recording || shot === shots.at(-1)) {
      console.log(`\n${path}`);
      printReport({ models, terrain });
    }
  }
}

export const trackCommand = new Command('track')
  .description('follow the models through a folder of pictures or a recording, as the app does through video')
  .argument('<folder>', 'pictures from one camera, taken in name order; or a recording from Check my rig')
  .addOption(setupOption().makeOptionMandatory(false))
  .option('--game <file>', 'a game, whose units help to tell the models apart')
  .option('--hold <seconds>', 'how long each picture is shown, in simulated time', numberBetween(0.1, 600), 3)
  .option('--anyway', 'go on measuring where the picture is out of focus, too dark or too bright')
  .addOption(modelsOption())
  .addOption(jsonOption())
  .action(track);
