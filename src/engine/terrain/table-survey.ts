import { join } from 'node:path';
import type { GamePiece } from '../../game/game';
import { refuse } from '../../game/refusal';
import { pieceFrom, terrainOf } from '../../geometry/piece';
import { overlapShare } from '../../geometry/region';
import type { Terrain } from '../../geometry/terrain';
import type { Picture } from '../../protocol/frames';
import type { PlayCommand } from '../../protocol/play';
import { messageOf } from '../../protocol/refusal';
import type { TableState } from '../../protocol/state';
import type { Surveyed, SurveyCommand, SurveyState } from '../../protocol/survey';
import type { WatchEvent } from '../../protocol/vision';
import { Collection } from '../../storage/survey/collection';
import { surveyModelsFor } from '../../storage/disk/locations';
import { Weights } from '../../storage/survey/weights';
import type { SurveyListener, SurveyService } from '../../vision/survey/service';
import { Corrections } from './corrections';
import type { FollowedTable } from '../camera/followed-table';
import { HeldReading } from './held-reading';
import { KeptPicture } from '../camera/kept-picture';
import type { PlayHost, PlaySession } from '../play-session';
import type { VisionLink } from '../camera/vision-link';
import { WeightsKeeper } from './weights-keeper';
import { startWorker, type Spawn, type Worker } from '../worker';

/** Pieces are put down one after another, so a survey waits until the table has been left alone this long. */
const SETTLE_MS = 2500;
/** Half of the 20 s that a survey may take. A slow machine reads the table from fewer views. */
const BACKBONE_MS = 10_000;
/** An accepted piece is one that a survey found if they overlap by this much. */
const SAME_PIECE = 0.5;

interface Run {
  process?: Worker<SurveyService>;
  /** Null while it only checks whether anything has changed. */
  progress: number | null;
}

export interface SurveyHost extends Pick<PlayHost, 'notify'> {
  readonly spawn?: Spawn;
  readonly vision: VisionLink;
  /** What is current; `table` is absent before calibration. */
  now(): {
    play: PlaySession;
    table?: FollowedTable;
    mode: TableState['mode'];
    modelsFolder: string;
    learned?: Picture;
  };
  onChange(): void;
}

/** Decides when the table is surveyed, runs that in a process of its own, and keeps what it found. */
export class TableSurvey {
  private readonly weights: WeightsKeeper;
  private readonly bareMat: KeptPicture;
  private corrections!: Corrections;
  private last?: Surveyed;
  private held?: HeldReading;
  private running?: Run;
  private timer?: NodeJS.Timeout;
  /** The table may have changed since `last`. */
  private isStale = true;
  /** As they were then, so that one which a player moves or redraws is no longer among them. */
  private gone: GamePiece[] = [];

  constructor(private readonly host: SurveyHost) {
    this.weights = new WeightsKeeper(new Weights(), host.notify, host.onChange);
    this.bareMat = new KeptPicture('bare-mat', host.vision, host.notify);
  }

  async open(folder: string): Promise<void> {
    const collection = new Collection(join(folder, 'collection'));
    const [[trouble]] = await Promise.all([collection.load(), this.bareMat.open(folder), this.weights.look()]);
    this.host.notify('collection', trouble && `A remembered piece cannot be read, and is left out. ${trouble}`);
    this.corrections = new Corrections(collection);
  }

  state(): SurveyState {
    const { weights } = this;
    return {
      weights: weights.state,
      progress: weights.state === 'fetching' ? weights.progress : (this.running?.progress ?? null),
      outlines: this.held !== undefined,
      bareMat: this.bareMat.picture !== undefined,
      remembered: this.corrections.collection.size,
      gone: this.gone.filter((piece) => this.host.now().play.pieces().includes(piece)).map(({ id }) => id),
    };
  }

  /** For another calibration or other networks: all that was found is void. */
  reset(): void {
    this.stop();
    this.held?.release();
    this.corrections.reset();
    [this.last, this.held, this.gone, this.isStale] = [undefined, undefined, [], true];
    this.host.now().table?.useSurvey(undefined);
  }

  async close(): Promise<void> {
    this.stop();
    this.weights.cancel();
    this.held?.release();
    await this.corrections.collection.settled();
  }

  hear(event: WatchEvent): void {
    if (event.type === 'terrain') return this.runIn(this.last || this.running ? SETTLE_MS : 0);
    if (event.type !== 'changed') return;
    this.isStale = true;
    // While a game is set up, any change may be terrain, even one too small for the live detector to say so.
    const { play, mode } = this.host.now();
    const isSettingUp = mode === 'play' && play.trackingHints().units.every(({ modelIds }) => modelIds.length === 0);
    if (this.timer || isSettingUp) this.runIn(SETTLE_MS);
  }

  /** Carries out a command of the game, and remembers what it corrects. */
  async rememberCorrections(command: PlayCommand, carryOut: () => Promise<unknown>): Promise<unknown> {
    const { play } = this.host.now();
    const note = this.weights.file ? this.corrections.watch(play, command, this.last?.pieces ?? []) : undefined;
    const result = await carryOut();
    note?.();
    this.memorise();
    return result;
  }

  async execute(command: SurveyCommand): Promise<Terrain[] | void> {
    switch (command.does) {
      case 'start':
        if (!this.host.now().table?.view().live) refuse('not-seen', 'The camera must see the table first.');
        return this.startAfresh();
      case 'cancel':
        this.weights.cancel();
        return this.stop();
      case 'get-weights':
        return void this.weights.get(command.folder?.trim()).then((arrived) => arrived && this.startAfresh());
      case 'show-bare-mat':
        await this.bareMat.take();
        return this.startAfresh();
      case 'forget-bare-mat':
        this.bareMat.forget();
        return this.startAfresh();
      case 'forget-collection':
        this.corrections.reset();
        return this.corrections.collection.forget(this.corrections.collection.all().map(({ id }) => id));
      case 'prepare':
        if (this.held && this.isStale && !this.timer) this.runIn(0);
        return void (await this.held?.service());
      case 'outline':
        return this.outline(command);
    }
  }

  private async outline({ at, change }: SurveyCommand & { does: 'outline' }): Promise<Terrain[]> {
    const held = this.held ?? refuse('not-seen', 'The table has not been surveyed yet. You can still draw the piece.');
    const piece =
      change &&
      this.host
        .now()
        .play.pieces()
        .find(({ id }) => id === change.piece);
    if (change && !piece) refuse('stale', 'That piece is no longer in the game.');
    const terrain = piece && terrainOf(piece);
    return (await held.service()).tap(at, terrain && { how: change.how, piece: terrain });
  }

  private runIn(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      if (this.running) this.runIn(SETTLE_MS);
      else void this.run({ afresh: false });
    }, ms).unref();
  }

  private startAfresh(): void {
    this.stop();
    void this.run({ afresh: true });
  }

  private stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.endRun();
  }

  private endRun(): void {
    this.running?.process?.end();
    if (this.running && !this.last) this.host.now().table?.useSurvey(undefined);
    this.running = undefined;
  }

  private async run({ afresh }: { afresh: boolean }): Promise<void> {
    const { spawn, vision, notify, onChange } = this.host;
    const { table, modelsFolder, learned } = this.host.now();
    if (!spawn || !table) return;
    const run: Run = (this.running = { progress: afresh ? 0 : null });
    this.isStale = false;
    try {
      await this.weights.look();
      const [weightsFile, bareMat] = [this.weights.file, this.bareMat.picture];
      const earlier = afresh || (weightsFile && !this.held) ? undefined : this.last;
      if (!weightsFile && !bareMat && !earlier) return await this.startFromLive(run, table);
      // The live detector's few pieces would be accepted before the survey's better ones came.
      if (!this.last && this.running === run) table.useSurvey({ pieces: [], models: [], scenery: [] });
      if (!earlier) run.progress = 0;
      onChange();
      const view = await vision.inspect({ tool: 'frame' });
      if (this.running !== run) return;
      const progress: SurveyListener['progress'] = (share) => ((run.progress = share), onChange());
      run.process = startWorker<SurveyService>(spawn, { progress });
      const collection = this.corrections.collection.all();
      const job = {
        ...view,
        modelsFolder: surveyModelsFor(modelsFolder),
        weightsFile,
        mostMs: BACKBONE_MS,
        bareMat,
        learned,
        collection,
        accepted: this.host.now().play.pieces(),
      };
      const survey = await run.process.service.survey(job, { modelsFolder }, earlier);
      notify('survey', undefined);
      if (!survey) return;
      const { reading, ...found } = survey;
      this.held?.release();
      this.held = reading && new HeldReading(spawn, reading, job.modelsFolder);
      this.take(found, table);
    } catch (error) {
      if (this.running === run && run.process) notify('survey', `The table could not be surveyed: ${messageOf(error)}`);
    } finally {
      if (this.running === run) this.finish();
    }
  }

  private finish(): void {
    this.endRun();
    this.memorise();
    this.host.onChange();
  }

  /** With no weights and nothing to compare, a survey would only repeat the live detector. */
  private async startFromLive(run: Run, table: FollowedTable): Promise<void> {
    const picture = await this.host.vision.inspect({ tool: 'snapshot' });
    const pieces = table.terrain.map((piece) => pieceFrom(piece));
    if (this.running === run) this.take({ pieces, gone: [], models: table.models, scenery: [], picture }, table);
  }

  private take(found: Surveyed, table: FollowedTable): void {
    const { play } = this.host.now();
    const isFound = ({ footprint: [outline] }: GamePiece): boolean =>
      found.pieces.some(({ footprint }) => overlapShare(footprint[0]!, outline!) >= SAME_PIECE);
    this.gone = play
      .pieces()
      .filter((piece) => found.gone.includes(piece.id) || (this.gone.includes(piece) && !isFound(piece)));
    this.corrections.takenUp(found.gone);
    this.last = found;
    const { units, named = [] } = play.trackingHints();
    const ids = table.useSurvey(found, new Set([...named, ...units.flatMap(({ modelIds }) => modelIds)]));
    if (ids.length > 0) this.host.vision.disown(ids);
  }

  private memorise(): void {
    const { held } = this;
    if (!held || this.running || this.timer || !this.corrections.areWaiting) return;
    // The reading must show the piece, so the table is first checked for changes.
    if (this.isStale) return this.runIn(0);
    this.corrections.memorise(held).then(this.host.onChange, (error: unknown) => {
      if (held === this.held) this.host.notify('collection', `A correction was not remembered: ${messageOf(error)}`);
    });
  }
}
