import { join } from 'node:path';
import { hasLeft, type Board } from '../../game/board';
import type { Game } from '../../game/game';
import { centerOf } from '../../geometry/footprint';
import { messageOf } from '../../protocol/refusal';
import type { Ruleset } from '../../rules/ruleset';
import { readGame } from '../../storage/game-file';
import { SavedFile } from '../../storage/saved-file';
import type { KnownModel } from '../../tracking/tracked-model';
import type { PlayHost } from '../play-session';
import { knownModels } from './hints';

/** A disk that takes longer than this over a save does not hold up the game. */
const PATIENCE_MS = 2000;

export const savedForm = ({ game, sighted }: Board): Game => ({ ...game, lastSeen: knownModels(game, sighted) });

/** Keeps the game on disk. When it cannot, it says so and the game goes on in memory. */
export class GameKeeper {
  private readonly file: SavedFile<Game>;
  private savedPlaces: readonly KnownModel[] = [];
  private unsaved = false;
  private stalled = false;
  private writing: Promise<void> = Promise.resolve();

  constructor(
    private readonly host: PlayHost,
    rulesets: readonly Ruleset[],
  ) {
    this.file = new SavedFile(join(host.gameFolder, 'game.json'), (data) => readGame(data, rulesets));
  }

  async load(): Promise<Game | undefined> {
    const { value, trouble } = await this.file.load();
    this.host.notify('game-load', trouble && `The saved game could not be read. ${trouble}`);
    this.savedPlaces = value ? knownModels(value) : [];
    return value;
  }

  save(board: Board): void {
    const game = savedForm(board);
    this.savedPlaces = game.lastSeen!;
    this.writing = this.file.save(game).then(
      () => this.report(undefined),
      (error: unknown) => this.report(`The game goes on, but it is not being saved. ${messageOf(error)}.`),
    );
  }

  /** Waits for the last save, so that a crash can cost no more than the one action that follows. */
  async caughtUp(): Promise<void> {
    if (this.stalled) return;
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<boolean>((resolve) => (timer = setTimeout(resolve, PATIENCE_MS, true)));
    const isLate = await Promise.race([this.writing, late]);
    clearTimeout(timer);
    if (!isLate) return;
    this.stalled = true;
    this.host.notify('game-save', 'The game goes on, but the disk is slow and the last actions are not saved yet.');
  }

  /** A resumed game must find its models, so a real move is saved; the camera's jitter is not. */
  saveIfMoved(board: Board): void {
    const moved = this.savedPlaces.some(({ id, footprint }) => {
      const now = board.sighted.get(id);
      return !now || hasLeft(now.footprint, centerOf(footprint));
    });
    if (moved) this.save(board);
  }

  /** Puts a copy of a game that is about to be replaced into the `games` folder. */
  async archive(board: Board): Promise<void> {
    if (!board.game.units.some((unit) => unit.models.length > 0 || unit.losses)) return;
    const name = `${board.game.ruleset}-${new Date().toISOString().replace(/[:.]/g, '-')}.json`;
    try {
      await new SavedFile(join(this.host.gameFolder, 'games', name), readGame).save(savedForm(board));
    } catch (error) {
      this.host.notify('game-archive', `No copy of the last game was kept; Undo brings it back. ${messageOf(error)}.`);
    }
  }

  async close(board: Board): Promise<void> {
    await this.writing;
    if (this.unsaved) this.save(board);
    await this.writing;
  }

  private report(trouble: string | undefined): void {
    this.unsaved = trouble !== undefined;
    this.stalled = false;
    this.host.notify('game-save', trouble);
  }
}
