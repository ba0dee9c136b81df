import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { refuse } from '../game/refusal';
import type { ParsedCommand } from '../protocol/commands';
import type { HostState, TableState, VisionState } from '../protocol/state';
import type { Tap } from '../protocol/taps';
import { FULL_TRUST } from '../protocol/trust';
import type { WatchEvent } from '../protocol/vision';
import { Displays } from './displays';
import { FollowedTable, WAITING } from './camera/followed-table';
import { KeptPicture } from './camera/kept-picture';
import type { PlaySession, TableView } from './play-session';
import { openPlaySession } from './match/session';
import { ProjectorControl } from './rig/projector-control';
import { Pulse } from './camera/pulse';
import { RigChecks } from './rig/rig-checks';
import { RigKeeper } from './rig/rig-keeper';
import { TableSurvey } from './terrain/table-survey';
import { VisionLink } from './camera/vision-link';
import type { Spawn } from './worker';

export interface EngineOptions {
  readonly dataFolder: string;
  /** The detector to use unless the player has chosen another. */
  readonly modelsFolder: string;
  readonly spawnVision: Spawn;
  /** Without it, terrain comes from the live detector alone. */
  readonly spawnSurvey?: Spawn;
}

/** Sharing and pictures for phones are the web host's business. */
export type EngineState = { table: Omit<TableState, 'pictureSerial'>; host: Omit<HostState, 'sharing'> };
export type EngineCommand = Exclude<ParsedCommand, { type: 'share' | 'revoke-codes' }>;

/** One running table. It owns all state; hosts pass it commands and show its state. */
export class Engine {
  /** Called after anything that may have changed `state()`. */
  onChange: () => void = () => undefined;
  private readonly rigs: RigKeeper;
  private readonly vision: VisionLink;
  private readonly checks: RigChecks;
  private readonly learned: KeptPicture;
  private readonly survey: TableSurvey;
  private readonly projector: ProjectorControl;
  private readonly pulse = new Pulse((news) => this.missPulse(news));
  private readonly notices = new Map<string, string>();
  private play!: PlaySession;
  private gameFolder?: string;
  private followed?: FollowedTable;
  private lastView?: TableView;
  private readonly displays = new Displays();
  private current!: EngineState;

  private constructor(private readonly options: EngineOptions) {
    this.rigs = new RigKeeper(options.dataFolder, this.notify);
    this.vision = new VisionLink(options.spawnVision, {
      onState: (state) => this.hearState(state),
      onEvent: (event) => this.hearEvent(event),
      onAlignment: (event) => (this.projector.hear(event), this.heardVision()),
    });
    this.checks = new RigChecks(this.vision, this.rigs, (news) =>
      news === 'other-rig' ? this.follow() : this.refresh(),
    );
    this.learned = new KeptPicture('learned-table', this.vision, this.notify, this.vision.setLearned);
    this.survey = new TableSurvey({
      spawn: options.spawnSurvey,
      vision: this.vision,
      notify: this.notify,
      now: () => ({
        play: this.play,
        table: this.followed,
        mode: this.displays.mode,
        modelsFolder: this.modelsFolder,
        learned: this.learned.picture,
      }),
      onChange: () => this.refresh(),
    });
    this.projector = new ProjectorControl(this.vision, this.rigs);
  }

  static async open(options: EngineOptions): Promise<Engine> {
    const engine = new Engine(options);
    await engine.rigs.load();
    await engine.changeRig();
    engine.startVision();
    return engine;
  }

  state(): EngineState {
    return this.current;
  }

  /** Throws a Refusal or a SetupError when the command cannot be carried out. The host's queue says which may overlap. */
  async execute(command: EngineCommand, tap?: Tap): Promise<unknown> {
    const result = await this.carryOut(command, tap);
    this.refresh();
    return result;
  }

  async close(): Promise<void> {
    this.vision.stop();
    this.pulse.heard(false);
    await Promise.all([this.play.close(), this.rigs.close(), this.survey.close()]);
  }

  private async carryOut(command: EngineCommand, tap?: Tap): Promise<unknown> {
    switch (command.type) {
      case 'play':
        return this.survey.rememberCorrections(command.command, () => this.play.execute(command.command, tap));
      case 'survey':
        return this.survey.execute(command);
      case 'set-mode':
        if (command.mode === 'measure' && this.play.state().rangesHidden)
          refuse('hidden', 'Ranges are hidden by a house rule. The host can turn it off under Game, House rules.');
        this.displays.mode = command.mode;
        return;
      case 'measure-from':
        this.displays.measuring = { ...this.displays.measuring, from: command.model };
        return;
      case 'set-ring':
        this.displays.measuring = { ...this.displays.measuring, ring: command.inches };
        return;
      case 'use-source':
        await this.rigs.useSource(command.source, command.size);
        return this.changeRig();
      case 'use-rig':
        this.rigs.useRig(command.name);
        return this.changeRig({ chosen: true });
      case 'calibrate':
        this.rigs.calibrate(command.setup);
        return this.changeRig();
      case 'confirm-calibration':
        this.rigs.prove();
        this.rigs.setFeatures(undefined);
        return this.changeRig();
      case 'measure-anyway':
        return this.vision.measureAnyway();
      case 'check-scale':
        return this.vision.inspect({ tool: 'scale', setup: command.setup });
      case 'settle-scale':
        this.checks.settleScale(command.resize);
        return command.resize ? this.changeRig() : undefined;
      case 'save-rig':
        return this.rigs.saveCopy(command.name);
      case 'delete-rig':
        return this.rigs.delete(command.name);
      case 'set-projector':
        return this.rigs.setProjector(command.settings);
      case 'show-on-projector':
        return this.projector.show(command.showing);
      case 'align-projector':
        return this.projector.startAligning();
      case 'inspect':
        return this.vision.inspect({ tool: command.tool });
      case 'learn-table':
        if (!command.learn) return this.learned.forget();
        await this.learned.take();
        // What was taken for models until now is scenery.
        this.followed = undefined;
        return this.follow();
      case 'use-models':
        this.rigs.setModelsFolder(command.folder?.trim() || undefined);
        return this.startVision();
      case 'dismiss-notice':
        return this.notify(command.key, undefined);
    }
  }

  /** Shows a message on the host's screen until it is dismissed, replaced or cleared. */
  readonly notify = (key: string, message: string | undefined): void => {
    if (this.notices.get(key) === message) return;
    if (message === undefined) this.notices.delete(key);
    else this.notices.set(key, message);
    queueMicrotask(() => this.current && this.refresh());
  };

  private get modelsFolder(): string {
    return this.rigs.modelsFolder ?? this.options.modelsFolder;
  }

  private startVision(): void {
    this.survey.reset();
    this.vision.start(this.modelsFolder);
  }

  /** The demo has a game of its own, so that trying it never touches a real one. */
  private async changeRig({ chosen = false } = {}): Promise<void> {
    this.checks.restart({ chosen });
    const { dataFolder } = this.options;
    const gameFolder = this.rigs.source?.kind === 'demo' ? join(dataFolder, 'demo') : dataFolder;
    // Events about the old rig may arrive while the game is opening.
    this.vision.mute();
    if (gameFolder !== this.gameFolder) {
      const closing = this.gameFolder && this.play.close();
      const host = { gameFolder, armyFolder: join(dataFolder, 'armies'), notify: this.notify };
      const [play] = await Promise.all([
        openPlaySession(host),
        closing,
        this.learned.open(gameFolder),
        this.survey.open(gameFolder),
      ]);
      [this.play, this.gameFolder, this.followed, this.lastView] = [play, gameFolder, undefined, undefined];
      this.displays.measuring = { ring: this.displays.measuring.ring };
      if (play.savedModels().length > 0) this.displays.mode = 'play';
    }
    this.follow();
  }

  /** Points vision at the current calibration. Models keep their ids while the table is the same. */
  private follow(): void {
    const { camera } = this.rigs;
    this.survey.reset();
    if (camera && isDeepStrictEqual(camera.table, this.followed?.camera.table)) this.followed!.camera = camera;
    else {
      const saved = this.play.savedModels();
      this.followed = camera && new FollowedTable(camera, saved);
      this.vision.follow(saved);
    }
    this.followed?.take({ type: 'status', status: WAITING });
    this.pulse.heard(false);
    this.vision.calibrate(this.rigs.forVision());
    this.refresh();
  }

  private hearState(state: VisionState): void {
    this.followed?.take({ type: 'status', status: WAITING });
    if (state.state === 'ready') this.notify('vision', state.warning);
    this.projector.abandon();
    this.heardVision();
  }

  private hearEvent(event: WatchEvent): void {
    this.followed?.take(event);
    this.survey.hear(event);
    if (event.type === 'features') this.rigs.setFeatures(event.features);
    else if (event.type === 'moved') this.rigs.calibrate(event.setup, this.rigs.current?.features);
    this.heardVision();
    if (!this.followed) return;
    this.checks.watch(this.followed.status, this.current.table.models.filter(({ state }) => state === 'seen').length);
  }

  private heardVision(): void {
    this.pulse.heard(this.followed?.reported.state === 'live');
    if (this.followed) this.followed.silent = false;
    if (this.followed?.status.state === 'stalled') this.projector.abandon();
    this.refresh();
  }

  private missPulse(news: 'silent' | 'hung'): void {
    if (news === 'hung') return this.startVision();
    if (this.followed) this.followed.silent = true;
    this.refresh();
  }

  private refresh(): void {
    const view = this.followed?.view();
    if (view && !isDeepStrictEqual(view, this.lastView)) this.play.observe((this.lastView = view));
    this.vision.setHints(this.play.trackingHints());

    const rig = {
      ...this.rigs.state(),
      learned: this.learned.picture !== undefined,
      likelierTable: this.checks.likelierTable,
    };
    const { showing: projectorShowing, alignment } = this.projector;
    const trust = this.followed?.trust ?? FULL_TRUST;
    const { models, overlay, projected } = this.displays.draw(view, trust, this.play, rig.projector, projectorShowing);
    if (rig.projector.anchors) this.vision.project(projected);

    const status = this.followed?.status ?? WAITING;
    const { mode, measuring } = this.displays;
    this.current = {
      table: {
        table: view?.size ?? null,
        cameraPosition: view?.camera?.position ?? null,
        camera: view?.camera ?? null,
        view: status.state,
        trust,
        mode,
        measuring,
        models,
        overlay,
        play: this.play.state(),
        survey: this.survey.state(),
      },
      host: {
        rig,
        vision: { ...this.vision.state, modelsFolder: this.rigs.modelsFolder },
        viewProblem: status.state === 'unusable' ? status.reason : null,
        projectorShowing,
        alignment,
        projected,
        notices: [...this.notices].map(([key, message]) => ({ key, message })),
      },
    };
    this.onChange();
  }
}
