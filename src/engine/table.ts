import { batch, computed, signal } from '@preact/signals-core';
import { join } from 'node:path';
import { movedOn, standsOnTable } from '../game/history/restart';
import { refuse } from '../game/refusal';
import { changesNothing, isNoticeable, type Carry } from '../game/table/carry';
import type { Match } from '../play/match';
import type { Source } from '../protocol/source';
import type { VisionState } from '../protocol/state';
import { FULL_TRUST } from '../protocol/trust';
import type { WatchEvent } from '../protocol/vision';
import { RULESETS } from '../rules/rulesets';
import type { Unsaved } from '../storage/disk/saves';
import type { Download } from '../storage/survey/download';
import { FollowedTable, WAITING } from './camera/followed-table';
import { KeptPicture } from './camera/kept-picture';
import { Pulse } from './camera/pulse';
import type { VisionLink } from './camera/vision-link';
import type { Library } from './library/library';
import { GameKeeper } from './match/game-keeper';
import { beginOnAnotherTable } from './match/replacing';
import type { Notify } from './notices';
import { RigChecks } from './rig/rig-checks';
import type { RigKeeper } from './rig/rig-keeper';
import { newsOfCarry, seat } from './seating';
import { TableSurvey } from './terrain/table-survey';
import type { Spawn } from './worker';

export interface TableParts {
  readonly dataFolder: string;
  /** The detector to use unless the player has chosen another. */
  readonly modelsFolder: string;
  /** Without it, terrain comes from the live detector alone. */
  readonly spawnSurvey?: Spawn;
  /** The host's own way online, for the survey's weights. */
  readonly download?: Download;
  readonly rigs: RigKeeper;
  readonly vision: VisionLink;
  readonly library: Library;
  readonly notify: Notify;
  isPlaying(): boolean;
  /** The miniatures have new ids. With `resumes`, a saved game has just been taken up. */
  onFollow(resumes: boolean): void;
}

/** The table under the camera, and the game that is on it. Every change of size, rig or source goes through `change`. */
export class Table {
  readonly checks: RigChecks;
  readonly learned: KeptPicture;
  readonly survey: TableSurvey;
  readonly keeper = signal<GameKeeper>();
  /** The game is on another table, and the players have yet to say whether it comes here. */
  readonly isStranger = signal(false);
  private readonly followed = signal<FollowedTable>();
  readonly view = computed(() => this.followed.value?.view.value);
  readonly status = computed(() => this.followed.value?.status.value ?? WAITING);
  readonly trust = computed(() => this.followed.value?.trust.value ?? FULL_TRUST);
  private readonly pulse = new Pulse((news) => (news === 'hung' ? this.startVision() : this.hearSilence()));
  /** Of the table that is being followed. */
  private id?: string;
  private seated?: Match;
  /** The demo's game or the real one, if it was left while it could not be saved. */
  private leftUnsaved?: GameKeeper;

  constructor(private readonly parts: TableParts) {
    const { rigs, vision, notify, spawnSurvey, download, isPlaying } = parts;
    this.checks = new RigChecks(vision, rigs, (name) => void this.change(() => rigs.useRig(name), { chosen: true }));
    this.learned = new KeptPicture('learned-table', vision, notify, vision.setLearned);
    this.survey = new TableSurvey({
      spawn: spawnSurvey,
      download,
      vision,
      notify,
      isPlaying,
      now: () => ({
        match: this.match,
        table: this.isStranger.value ? undefined : this.followed.value,
        modelsFolder: this.modelsFolder,
        learned: this.learned.picture.value,
      }),
      onFound: () => this.show(),
    });
  }

  get match(): Match {
    return this.keeper.value!.match;
  }

  /** The picture no longer fits the rig. */
  get isLost(): boolean {
    return ['lost', 'bumped', 'unusable'].includes(this.status.value.state);
  }

  /**
   * `alter` changes the rig, and gives the way into its new inches if it is the same table's. The game is carried along,
   * or waits for the players' word if it is on another table. A rig that was `chosen` is not swapped for another.
   */
  async change(alter: () => Carry | void | Promise<void> = () => undefined, { chosen = false } = {}): Promise<void> {
    const { rigs, vision, library } = this.parts;
    const carry = await alter();
    this.checks.restart({ chosen });
    // Events about the old rig may arrive while files are opening.
    vision.mute();
    this.pause();
    const folder = this.folderFor(rigs.source);
    const [keeper] = await Promise.all([
      this.keeperFor(folder),
      this.learned.open(folder, rigs.current?.tableId),
      this.survey.open(folder, rigs.current?.tableId),
    ]);
    batch(() => {
      library.games.folder = folder;
      this.keeper.value = keeper;
      this.follow(carry ?? undefined);
    });
  }

  /** With `same`, the game comes to this table whole. Otherwise it is put away, and its armies begin another. */
  async settleStranger(same: boolean): Promise<void> {
    if (!this.isStranger.value) refuse('stale', 'That has just been settled.');
    const [{ match }, { rigs, library, notify }] = [this, this.parts];
    if (same) match.tableId.value = this.id;
    else {
      const game = movedOn(match.history.moment.value.game, rigs.camera!.table);
      await beginOnAnotherTable({ match, library }, { game, text: 'A game begins on another table.' });
      notify('table', 'This table has a new game. The last one is under Game, Rules & saves, Earlier games.');
    }
    batch(() => this.follow());
  }

  /** What was taken for models until now is scenery. */
  async learn(): Promise<void> {
    await this.learned.take();
    batch(() => this.follow(undefined, { afresh: true }));
  }

  /** The pictures of its table go with the last rig that has them. */
  deleteRig(name: string): void {
    const last = this.parts.rigs.delete(name);
    if (!last) return;
    for (const picture of [this.learned, this.survey.bareMat])
      picture.discard(this.folderFor(last.source), last.tableId);
  }

  startVision(): void {
    this.survey.reset();
    this.parts.vision.start(this.modelsFolder);
  }

  hearState(state: VisionState): void {
    if (state.state === 'ready') this.parts.notify('vision', state.warning);
    this.pause();
  }

  hear(event: WatchEvent): void {
    const [followed, { rigs }] = [this.followed.value, this.parts];
    if (!followed) return;
    followed.take(event);
    if (event.type === 'features') rigs.setFeatures(event.features);
    else if (event.type === 'moved') rigs.follow(event.setup);
    else if (event.type === 'rest' && !this.isStranger.value) this.match.seeRest(event.place);
    this.show();
    if (!this.isStranger.value) this.survey.hear(event);
    this.pulse.heard(followed.status.value.state === 'live');
    this.checks.watch(followed.status.value, followed.models.value.filter(({ state }) => state === 'seen').length);
  }

  async close(): Promise<Unsaved[]> {
    this.pulse.heard(false);
    const owners = [this.keeper.value, this.leftUnsaved, this.learned, this.survey];
    return (await Promise.all(owners.map((owner) => owner?.close() ?? []))).flat();
  }

  /** The demo has a game of its own, so that trying it never touches a real one. */
  private folderFor(source: Source | undefined): string {
    return source?.kind === 'demo' ? join(this.parts.dataFolder, 'demo') : this.parts.dataFolder;
  }

  private async keeperFor(folder: string): Promise<GameKeeper> {
    const last = this.keeper.value;
    if (folder === last?.folder) return last;
    const [keeper, unsaved] = await Promise.all([
      this.leftUnsaved ?? GameKeeper.open(folder, this.parts.notify, RULESETS, undefined, last?.match.ruleset.value.id),
      last?.close(),
    ]);
    this.leftUnsaved = unsaved?.length ? last : undefined;
    return keeper;
  }

  private get modelsFolder(): string {
    return this.parts.rigs.modelsFolder ?? this.parts.modelsFolder;
  }

  private hearSilence(): void {
    if (this.followed.value) this.followed.value.silent.value = true;
    this.show();
  }

  /** Until vision has looked again. */
  private pause(): void {
    this.followed.value?.take({ type: 'status', status: WAITING });
    this.pulse.heard(false);
    this.show();
  }

  private show(): void {
    if (this.view.value && !this.isStranger.value) this.match.observe(this.view.value);
  }

  /** Seats the game at the table that the rig sees, and points vision at it. Models keep their ids if nothing has changed. */
  private follow(given?: Carry, { afresh = false } = {}): void {
    const [{ match }, { rigs, vision, notify, onFollow }] = [this, this.parts];
    const [{ camera, tableId: id }, earlier] = [rigs, this.followed.value];
    const oldSize = id === this.id && earlier ? earlier.camera.value.table : match.game.value.table;
    const { isStranger, saved, carried } = seat(match, id, camera?.table, given);
    const carry = given ?? carried;
    if (id !== this.id) notify('table', undefined);
    if (carry && isNoticeable(carry, oldSize)) this.tellOf(carry, carried !== undefined);
    const isSameGame = match === this.seated;
    const isAsBefore = id === this.id && isSameGame && isStranger === this.isStranger.value && !afresh;
    if (isAsBefore && camera && earlier && (!carry || changesNothing(carry))) earlier.camera.value = camera;
    else {
      onFollow(saved.length > 0 && !isSameGame);
      match.lookAway();
      this.followed.value = camera && new FollowedTable(camera, saved);
      vision.follow(saved);
    }
    [this.id, this.seated, this.isStranger.value] = [id, match, isStranger];
    this.survey.reset();
    this.pause();
    vision.calibrate(rigs.forVision());
  }

  /** Pictures of the table from above are in its inches, and cannot be carried. */
  private tellOf({ table }: Carry, withGame: boolean): void {
    const { rigs, notify } = this.parts;
    const pictures = [this.learned, this.survey.bareMat].filter(({ picture }) => picture.value);
    for (const picture of pictures) picture.forget();
    const came = {
      game: withGame && standsOnTable(this.match.game.value),
      projector: !!rigs.current?.projector.anchors,
    };
    notify(
      'table',
      newsOfCarry(
        table,
        came,
        pictures.map(({ cure }) => cure),
      ),
    );
  }
}
