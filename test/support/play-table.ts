import { definitionOf, parseCommand, TRAITS, type Command } from '../../src/engine/commands';
import { Library } from '../../src/engine/library/library';
import { carryOut } from '../../src/engine/match/context';
import { GameKeeper } from '../../src/engine/match/game-keeper';
import { recalledTracks } from '../../src/game/board/miniature';
import type { SavedGame } from '../../src/game/history/saved-game';
import { shapesOf } from '../../src/overlay/overlay';
import type { TableView } from '../../src/play/match';
import { RULESETS } from '../../src/rules/rulesets';
import type { Terrain } from '../../src/geometry/terrain';
import type { Point } from '../../src/geometry/spaces';
import type { Button } from '../../src/play/screens/play-state';
import type { Tap } from '../../src/play/history/taps';
import type { Ruleset } from '../../src/rules/ruleset';
import type { TrackedModel } from '../../src/tracking/tracked-model';
import { scratchFolder } from './app';
import { box, inchBase } from './play-positions';

/** The code of the refusal that a command ends in. */
export const refusal = (command: Promise<unknown>) =>
  command.then(
    () => undefined,
    (error) => error.code ?? String(error),
  );

/** A real match and library, with a stand-in for the camera whose models a test puts down and takes away. */
export class TestTable {
  readonly notices = new Map<string, string | undefined>();
  readonly onTable = new Map<string, TrackedModel>();
  keeper: GameKeeper;
  library: Library;
  /** While set, no time passes after a change on the table, unless the test waits. */
  hurried = false;
  private timeMs = 0;
  private view: Partial<TableView> = {};

  private readonly notify = (key: string, message?: string) => void this.notices.set(key, message);
  private shown?: TableView;

  private constructor(readonly folder: string) {}

  static async open(folder = scratchFolder(), rulesets: readonly Ruleset[] = RULESETS) {
    const table = new TestTable(folder);
    table.library = new Library(folder, rulesets, table.notify);
    [table.keeper] = await Promise.all([
      GameKeeper.open(folder, table.notify, rulesets, () => table.timeMs),
      table.library.load(),
    ]);
    return table;
  }

  /** Red `r1` and `r2` face blue `b1` to `b3`, 19 in apart. The units are `unit-1` and `unit-2`. */
  static async skirmish(folder?: string, rulesets?: Ruleset[]) {
    const table = await TestTable.open(folder, rulesets);
    table.put({ r1: [10, 20], r2: [10, 22], b1: [30, 20], b2: [30, 22], b3: [32, 21] });
    await table.do({ type: 'create-unit', side: 'red', models: ['r1', 'r2'], leader: 'r1' });
    await table.do({ type: 'create-unit', side: 'blue', models: ['b1', 'b2', 'b3'], leader: 'b1' });
    await table.do({ type: 'select', unit: 'unit-1' });
    return table;
  }

  get match() {
    return this.keeper.match;
  }

  get state() {
    return this.match.screens.state.value;
  }

  get shapes() {
    return shapesOf(this.match.screens.overlay.value);
  }

  get armies() {
    return this.library.armies.view.value;
  }

  get layouts() {
    return this.library.layouts.views.value;
  }

  async close() {
    await Promise.all([this.keeper.close(), this.library.close()]);
  }

  get target() {
    return this.state.selection!.targets[0];
  }

  model(id: string) {
    return this.match.models.value.find((model) => model.id === id);
  }

  see(view: Partial<TableView> = {}, models = [...this.onTable.values()]) {
    this.view = { ...this.view, ...view };
    const usual = { size: { width: 72, depth: 48 }, leaderDoubts: [], live: true };
    this.match.observe((this.shown = { ...usual, ...this.view, models }));
    if (!this.hurried) this.wait(60);
  }

  wait(seconds: number) {
    this.timeMs += 1000 * seconds;
    if (this.shown) this.match.observe(this.shown);
  }

  /** Sets new miniatures down while the camera watches. They look like `paint`, if that is given. */
  setDown(places: Record<string, Point>, { paint = undefined as number[] | undefined, diameterMm = 25.4 } = {}) {
    if (paint) this.paint(Object.keys(places), paint);
    const arriving = (center: Point) => ({
      footprint: { shape: 'round', center, diameterMm },
      state: 'seen',
      arrived: true,
    });
    this.put(Object.fromEntries(Object.entries(places).map(([id, center]) => [id, arriving(center)])));
  }

  /** Gives miniatures a histogram of colours. */
  paint(ids: string[], paint: number[]) {
    this.see({ looks: new Map([...(this.view.looks ?? []), ...ids.map((id) => [id, paint])]) });
  }

  /** Selects the skirmish's blue unit, and walls off the view of its leader alone. */
  async blindB1() {
    await this.do({ type: 'add-terrain', ...box('wall', 6, [29, 19], [29.2, 20.65]) });
    await this.do({ type: 'select', unit: 'unit-2' });
  }

  /** The camera finds this terrain. */
  survey(found: Terrain[]) {
    this.match.terrain.takeDetected(found);
  }

  /** Closes the app and opens it again. The new tracker knows only the saved places, and numbers the others afresh. */
  async restarted(rulesets?: Ruleset[]) {
    await this.close();
    const table = await TestTable.open(this.folder, rulesets);
    const saved = table.match.tracksToFind;
    table.see({ live: false }, [...recalledTracks(saved).values()]);
    table.view = {};
    const known = new Set<string>(saved.map(({ id }) => id));
    const standing = [...this.onTable.values()].filter(({ id, state }) => known.has(id) || state !== 'missing');
    const idOf = (id: string) => (known.has(id) ? id : `${id}+`);
    const afresh = ({ arrived, ...track }: TrackedModel) => {
      const { doubtful, likelySpots } = recalledTracks(saved).get(track.id) ?? {};
      return { ...track, id: idOf(track.id), doubtful, likelySpots };
    };
    table.put(Object.fromEntries(standing.map((track) => [idOf(track.id), afresh(track)])));
    return table;
  }

  /** Puts models at points, changes them, or with null forgets them. */
  put(changes: Record<string, Point | Partial<TrackedModel> | null>) {
    for (const [id, change] of Object.entries(changes)) {
      const usual = { id, elevation: 0, confidence: 1, uncertainty: 0.05, state: 'seen', ...this.onTable.get(id) };
      const fields = Array.isArray(change) ? { footprint: inchBase(change as Point), state: 'seen' } : change;
      if (change) this.onTable.set(id, { ...usual, ...fields } as TrackedModel);
      else this.onTable.delete(id);
    }
    this.see();
  }

  /** The command goes through JSON and the schema, as one from a screen does. */
  async do(command: Command, tap?: Tap) {
    const [input, { keeper, library, notify }] = [parseCommand(JSON.parse(JSON.stringify(command))), this];
    return carryOut({ keeper, library, notify, traits: TRAITS }, definitionOf(input), input, tap);
  }

  /** The game as it would be saved. */
  async exported(): Promise<SavedGame> {
    return JSON.parse(JSON.stringify(await this.do({ type: 'export-game' })));
  }

  /** The same without its past, which an undo adds to, and its notes, which an undo leaves. */
  async snapshot() {
    const { journal, lastSeen, dismissed, passedOver, arrivals, moving, moved, ...game } = await this.exported();
    return game;
  }

  press(buttons: readonly Button[], label: string) {
    return this.do(buttons.find((button) => button.label === label)!.command);
  }

  /** The players keep the turn themselves, so a test may shift models about. */
  byHand() {
    return this.do({ type: 'set-rule', key: 'follow', value: false });
  }

  nextPhase() {
    return this.do({ type: 'next-phase', turn: this.state.turn, phase: this.state.phase });
  }

  upload(type: 'import-army' | 'open-game', name: string, content: string | Buffer) {
    return this.do({ type, name, data: Buffer.from(content).toString('base64') });
  }
}
