import { batch, computed } from '@preact/signals-core';
import { refuse } from '../game/refusal';
import { steady } from '../game/steady';
import { shapesOf } from '../overlay/overlay';
import type { Tap } from '../play/history/taps';
import type { HostState, TableState } from '../protocol/state';
import { RULESETS } from '../rules/rulesets';
import type { Unsaved } from '../storage/disk/saves';
import { NO_HINTS } from '../tracking/tracked-model';
import { VisionLink } from './camera/vision-link';
import { definitionOf, TRAITS, type Command } from './commands';
import { Displays } from './displays';
import { Library } from './library/library';
import { carryOut, type Phones } from './match/context';
import { Notices } from './notices';
import { ProjectorControl } from './rig/projector-control';
import { RigKeeper } from './rig/rig-keeper';
import { Table, type TableParts } from './table';
import type { Spawn } from './worker';

export interface EngineOptions extends Pick<TableParts, 'dataFolder' | 'modelsFolder' | 'spawnSurvey' | 'download'> {
  readonly spawnVision: Spawn;
}

/** One running table. It owns all state; hosts pass it commands and show its state. */
export class Engine {
  phones?: Phones;
  private readonly notices = new Notices();
  readonly notify = this.notices.notify;
  private readonly rigs: RigKeeper;
  private readonly vision: VisionLink;
  private readonly library: Library;
  private readonly table: Table;
  private readonly projector: ProjectorControl;
  private readonly displays: Displays;
  private effects: (() => void)[] = [];

  /** Pictures for phones are the web host's business, as is sharing. */
  readonly tableState = computed((): Omit<TableState, 'pictureSerial'> => {
    const { table, displays } = this;
    const camera = table.view.value?.camera ?? null;
    return {
      commands: TRAITS,
      table: camera?.table ?? null,
      cameraPosition: camera?.position ?? null,
      camera,
      view: table.status.value.state,
      trust: table.trust.value,
      gameIsElsewhere: table.isStranger.value,
      mode: displays.mode.value,
      measuring: displays.measuring.value,
      models: displays.models.value as TableState['models'],
      overlay: displays.overlay.value,
      play: table.match.screens.state.value,
      layouts: this.library.layouts.views.value,
      survey: table.survey.state.value,
    };
  });

  readonly hostState = computed((): Omit<HostState, 'sharing' | 'projected'> => {
    const { table, rigs, projector } = this;
    const status = table.status.value;
    const [library, isDemo] = [this.library.armies.view.value, rigs.source?.kind === 'demo'];
    return {
      rig: {
        ...rigs.state.value,
        learned: table.learned.picture.value !== undefined,
        likelierTable: table.checks.likelierTable.value,
      },
      vision: { ...this.vision.state.value, modelsFolder: rigs.modelsFolder },
      viewProblem: status.state === 'unusable' ? status.reason : null,
      projectorShowing: projector.showing.value,
      alignment: projector.alignment.value,
      // The samples are made for the demo's miniatures.
      library: { ...library, armies: library.armies.filter(({ sample }) => isDemo || !sample) },
      notices: this.notices.shown.value,
    };
  });

  readonly projected = computed(() => this.displays.projected.value);

  private constructor(options: EngineOptions) {
    const { notify } = this;
    const rigs = (this.rigs = new RigKeeper(options.dataFolder, notify));
    const library = (this.library = new Library(options.dataFolder, RULESETS, notify));
    const vision = (this.vision = new VisionLink(options.spawnVision, {
      onState: (state) => {
        this.table.hearState(state);
        this.projector.abandon();
      },
      onEvent: (event) => batch(() => this.table.hear(event)),
      onAlignment: (event) => batch(() => this.projector.hear(event)),
    }));
    this.table = new Table({
      ...options,
      rigs,
      vision,
      library,
      notify,
      isPlaying: () => this.displays.mode.value === 'play',
      onFollow: (resumes) => {
        this.displays.measure({ from: undefined });
        if (resumes) this.displays.mode.value = 'play';
      },
    });
    this.projector = new ProjectorControl(vision, rigs);
    this.displays = new Displays(this.table, rigs, this.projector);
  }

  static async open(options: EngineOptions): Promise<Engine> {
    const engine = new Engine(options);
    const { rigs, library, table, vision, projector } = engine;
    await Promise.all([rigs.load(), library.load()]);
    await table.change();
    const hints = computed(() => (table.isStranger.value ? NO_HINTS : table.match.hints.value));
    const light = steady(() => (rigs.state.value.projector.anchors ? shapesOf(engine.projected.value) : []));
    engine.effects = [
      hints.subscribe(vision.setHints),
      light.subscribe(vision.project),
      table.status.subscribe(({ state }) => state === 'stalled' && projector.abandon()),
    ];
    table.startVision();
    return engine;
  }

  /** Throws a Refusal or a SetupError when the command cannot be carried out. The host's queue says which may overlap. */
  async execute(command: Command, tap?: Tap): Promise<unknown> {
    const { table, rigs, vision, projector, displays, library, phones, notify } = this;
    const definition = definitionOf(command);
    if (definition.effect === 'game' && table.isStranger.value)
      refuse('elsewhere', 'The game is on another table. First say on the host’s screen whether it comes to this one.');
    const parts = { table, rigs, vision, projector, displays, library, phones, notify };
    const noteCorrections = table.survey.watchCorrections(definition.countsAs);
    const result = await carryOut({ ...parts, keeper: table.keeper.value!, traits: TRAITS }, definition, command, tap);
    noteCorrections();
    return result;
  }

  /** Resolves to what could not be saved. */
  async close(): Promise<Unsaved[]> {
    for (const stop of this.effects) stop();
    this.vision.stop();
    return (await Promise.all([this.table.close(), this.rigs.close(), this.library.close()])).flat();
  }
}
