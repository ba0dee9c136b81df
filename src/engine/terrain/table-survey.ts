import { batch, computed, signal } from '@preact/signals-core';
import { join } from 'node:path';
import { refuse } from '../../game/refusal';
import type { Offer } from '../../game/table/offers';
import { pieceFrom } from '../../geometry/piece';
import type { Point } from '../../geometry/spaces';
import type { Terrain } from '../../geometry/terrain';
import type { Definition } from '../../play/command';
import type { Match } from '../../play/match';
import type { Picture } from '../../protocol/frames';
import { messageOf } from '../../protocol/refusal';
import type { Change, Surveyed, SurveyState } from '../../protocol/survey';
import type { WatchEvent } from '../../protocol/vision';
import { Collection } from '../../storage/survey/collection';
import { surveyModelsFor } from '../../storage/disk/locations';
import type { Unsaved } from '../../storage/disk/saves';
import type { Download } from '../../storage/survey/download';
import { Weights } from '../../storage/survey/weights';
import type { SurveyListener, SurveyService } from '../../vision/survey/service';
import { Corrections } from './corrections';
import type { FollowedTable } from '../camera/followed-table';
import { HeldReading } from './held-reading';
import { KeptPicture } from '../camera/kept-picture';
import type { Notify } from '../notices';
import type { VisionLink } from '../camera/vision-link';
import { WeightsKeeper } from './weights-keeper';
import { startWorker, type Spawn, type Worker } from '../worker';

/** Pieces are put down one after another, so a survey waits until the table has been left alone this long. */
const SETTLE_MS = 2500;
/** Half of the 20 s that a survey may take. A slow machine reads the table from fewer views. */
const BACKBONE_MS = 10_000;

interface Run {
  process?: Worker<SurveyService>;
}

export interface SurveyHost {
  readonly spawn?: Spawn;
  readonly download?: Download;
  readonly vision: VisionLink;
  readonly notify: Notify;
  /** What is current; `table` is absent while the game has none. */
  now(): { match: Match; table?: FollowedTable; modelsFolder: string; learned?: Picture };
  isPlaying(): boolean;
  /** It has judged the tracks. */
  onFound(): void;
}

/** Decides when the table is surveyed, and runs that in a process of its own. */
export class TableSurvey {
  readonly weights: WeightsKeeper;
  readonly bareMat: KeptPicture;
  private corrections?: Corrections;
  private folder?: string;
  /** By folder. One that has been left may still hold changes that the disk has refused. */
  private readonly collections = new Map<string, Collection>();
  private last?: Surveyed;
  private running?: Run;
  private timer?: NodeJS.Timeout;
  /** The table may have changed since `last`. */
  private isStale = true;
  private readonly held = signal<HeldReading>();
  /** Null while it only checks whether anything has changed. */
  private readonly progress = signal<number | null>(null);
  private readonly remembered = signal(0);

  readonly state = computed((): SurveyState => ({
    weights: this.weights.state,
    progress: (this.weights.state === 'fetching' ? this.weights.progress : this.progress).value,
    outlines: this.held.value !== undefined,
    bareMat: this.bareMat.picture.value !== undefined,
    remembered: this.remembered.value,
    gone: this.host.now().match.terrain.gone.value,
  }));

  constructor(private readonly host: SurveyHost) {
    this.weights = new WeightsKeeper(new Weights(), host.notify, host.download);
    this.bareMat = new KeptPicture('bare-mat', host.vision, host.notify);
  }

  async open(folder: string, tableId: string | undefined): Promise<void> {
    await this.bareMat.open(folder, tableId);
    if (folder === this.folder) return;
    const [collection] = await Promise.all([this.collections.get(folder) ?? this.load(folder), this.weights.look()]);
    [this.folder, this.corrections, this.remembered.value] = [folder, new Corrections(collection), collection.size];
  }

  /** For another calibration or other networks: all that was found is void. */
  reset(): void {
    this.stop();
    this.held.value?.release();
    this.corrections!.reset();
    [this.last, this.held.value, this.isStale] = [undefined, undefined, true];
    this.host.now().match.terrain.dropSurvey();
  }

  async close(): Promise<Unsaved[]> {
    this.stop();
    this.weights.cancel();
    this.held.value?.release();
    const flushing = [...this.collections.values()].map((collection) => collection.flush());
    return (await Promise.all([...flushing, this.bareMat.close()])).flat();
  }

  hear(event: WatchEvent): void {
    const { match } = this.host.now();
    if (event.type === 'terrain') {
      match.terrain.takeDetected(event.terrain);
      this.runIn(this.last || this.running ? SETTLE_MS : 0);
    } else if (event.type === 'changed') {
      this.isStale = true;
      // While a game is set up, any change may be terrain, even one too small for the live detector to say so.
      const isSettingUp =
        this.host.isPlaying() && match.hints.value.units.every(({ modelIds }) => modelIds.length === 0);
      if (this.timer || isSettingUp) this.runIn(SETTLE_MS);
    }
  }

  /** Call before a command, and call the result after it, to remember what it corrects. */
  watchCorrections(nature: Definition<never>['countsAs']): () => void {
    if (!this.weights.file.value || (nature !== 'correction' && nature !== 'retracing')) return () => undefined;
    const note = this.corrections!.watch(this.host.now().match, nature === 'correction', this.last?.pieces ?? []);
    return () => {
      const offered = this.offers().length;
      note();
      if (this.offers().length !== offered) this.host.now().match.terrain.takeSurveyed(this.offers());
      this.memorise();
    };
  }

  async forgetCollection(): Promise<void> {
    const { collection } = this.corrections!;
    this.corrections!.reset();
    await collection.forget(collection.all().map(({ id }) => id));
    this.remembered.value = collection.size;
  }

  /** Has the process ready that answers taps. */
  async prepareOutlines(): Promise<void> {
    if (this.held.value && this.isStale && !this.timer) this.runIn(0);
    await this.held.value?.service();
  }

  async outline(at: Point, change?: Change): Promise<Terrain[]> {
    const held =
      this.held.value ?? refuse('not-seen', 'The table has not been surveyed yet. You can still draw the piece.');
    return (await held.service()).tap(at, change);
  }

  startAfresh(): void {
    this.stop();
    void this.run({ afresh: true });
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.endRun();
  }

  private async load(folder: string): Promise<Collection> {
    const { notify } = this.host;
    const collection = new Collection(join(folder, 'collection'), (cause) =>
      notify('collection-save', cause && `The collection is in use but not saved. ${cause}.`),
    );
    const [trouble, ...more] = await collection.load();
    const what = more[0]
      ? `${more.length + 1} remembered pieces cannot be read, and are`
      : 'A remembered piece cannot be read, and is';
    notify('collection', trouble && `${what} left out. ${trouble}`);
    this.collections.set(folder, collection);
    return collection;
  }

  private offers(): Omit<Offer, 'id'>[] {
    return (this.last?.pieces ?? [])
      .filter((piece) => !this.corrections!.isWithdrawn(piece))
      .map(({ memory, ...piece }) => ({ ...piece, ...(memory && { remembered: true }) }));
  }

  private runIn(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      if (this.running) this.runIn(SETTLE_MS);
      else void this.run({ afresh: false });
    }, ms).unref();
  }

  private endRun(): void {
    this.running?.process?.end();
    if (this.running && !this.last) this.host.now().match.terrain.dropSurvey();
    [this.running, this.progress.value] = [undefined, null];
  }

  private async run({ afresh }: { afresh: boolean }): Promise<void> {
    const { spawn, vision, notify } = this.host;
    const { match, table, modelsFolder, learned } = this.host.now();
    if (!spawn || !table) return;
    const run: Run = (this.running = {});
    [this.isStale, this.progress.value] = [false, afresh ? 0 : null];
    try {
      await this.weights.look();
      if (this.running !== run) return;
      const [weightsFile, bareMat] = [this.weights.file.value, this.bareMat.picture.value];
      const earlier = afresh || (weightsFile && !this.held.value) ? undefined : this.last;
      if (!weightsFile && !bareMat && !earlier) return await this.startFromLive(run, table);
      if (!earlier) this.progress.value = 0;
      // The live detector's few pieces would be accepted before the survey's better ones came.
      if (!this.last) match.terrain.takeSurveyed([]);
      const view = await vision.inspect({ tool: 'frame' });
      if (this.running !== run) return;
      const progress: SurveyListener['progress'] = (share) => void (this.progress.value = share);
      run.process = startWorker<SurveyService>(spawn, { progress });
      const job = {
        ...view,
        modelsFolder: surveyModelsFor(modelsFolder),
        weightsFile,
        mostMs: BACKBONE_MS,
        bareMat,
        learned,
        collection: this.corrections!.collection.all(),
        accepted: match.terrain.accepted.value,
      };
      const survey = await run.process.service.survey(job, { modelsFolder }, earlier);
      notify('survey', undefined);
      if (!survey) return;
      const { reading, ...found } = survey;
      this.held.value?.release();
      this.held.value = reading && new HeldReading(spawn, reading, job.modelsFolder);
      this.take(found, table);
    } catch (error) {
      if (this.running === run && run.process) notify('survey', `The table could not be surveyed: ${messageOf(error)}`);
    } finally {
      if (this.running === run) {
        batch(() => this.endRun());
        this.memorise();
      }
    }
  }

  /** With no weights and nothing to compare, a survey would only repeat the live detector. */
  private async startFromLive(run: Run, table: FollowedTable): Promise<void> {
    const picture = await this.host.vision.inspect({ tool: 'snapshot' });
    const pieces = this.host.now().match.terrain.detected.map((piece) => pieceFrom(piece));
    if (this.running === run) this.take({ pieces, gone: [], models: table.models.value, scenery: [], picture }, table);
  }

  private take(found: Surveyed, table: FollowedTable): void {
    const { terrain, hints } = this.host.now().match;
    const { units, named = [] } = hints.value;
    this.corrections!.surveyed(found);
    this.last = found;
    batch(() => {
      terrain.takeSurveyed(this.offers(), found.gone);
      const ids = table.judgeBy(found, new Set([...named, ...units.flatMap(({ modelIds }) => modelIds)]));
      if (ids.length > 0) this.host.vision.disown(ids);
      this.host.onFound();
    });
  }

  private memorise(): void {
    const [held, corrections] = [this.held.value, this.corrections!];
    if (!held || this.running || this.timer || !corrections.areWaiting) return;
    // The reading must show the piece, so the table is first checked for changes.
    if (this.isStale) return this.runIn(0);
    corrections.memorise(held).then(
      () => (this.remembered.value = this.corrections!.collection.size),
      (error: unknown) => {
        if (held === this.held.value)
          this.host.notify('collection', `A correction was not remembered: ${messageOf(error)}`);
      },
    );
  }
}
