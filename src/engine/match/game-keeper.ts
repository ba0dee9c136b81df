import { join } from 'node:path';
import type { Journalled, SavedGame } from '../../game/history/saved-game';
import { messageOf } from '../../protocol/refusal';
import type { Ruleset } from '../../rules/ruleset';
import { readGame } from '../../storage/games/game-file';
import { JournalParts, removeStaleParts, withWholeJournal } from '../../storage/games/journal-parts';
import { SavedFile } from '../../storage/disk/saved-file';
import type { PlayHost } from '../play-session';

/** A disk that takes longer than this over a save does not hold up the game. */
const PATIENCE_MS = 2000;

/** Keeps the game on disk. When it cannot, it says so and the game goes on in memory. */
export class GameKeeper {
  private readonly file: SavedFile<SavedGame>;
  private readonly parts: JournalParts;
  private unsaved = false;
  private stalled = false;
  private writing: Promise<void> = Promise.resolve();

  constructor(
    private readonly host: PlayHost,
    rulesets: readonly Ruleset[],
  ) {
    this.file = new SavedFile(join(host.gameFolder, 'game.json'), (data) => readGame(data, rulesets));
    this.parts = new JournalParts(this.file.path);
  }

  async load(): Promise<SavedGame | undefined> {
    const { value, trouble } = await this.file.load();
    this.host.notify('game-load', trouble && `The saved game could not be read. ${trouble}`);
    if (!value) return undefined;
    // A save that was set aside may still be mended, and would then want its parts.
    if (!trouble) await removeStaleParts(value, this.file.path).catch(() => undefined);
    return withWholeJournal(value, this.file.path).catch((error: unknown) => {
      this.host.notify('game-history', `The game is whole, but its earlier steps are lost. ${messageOf(error)}.`);
      return value;
    });
  }

  save(game: Journalled): void {
    this.write({ ...game, journal: this.parts.abridged(game.journal) });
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

  /** Leaves a file that holds the whole game, and so can be copied to another machine. */
  async close(game: Journalled): Promise<void> {
    await Promise.all([this.writing, this.parts.settled()]);
    if (this.unsaved || this.parts.inUse) this.write(game);
    await this.writing;
  }

  private write(game: SavedGame): void {
    this.writing = this.file.save(game).then(
      () => this.report(undefined),
      (error: unknown) => this.report(`The game goes on, but it is not being saved. ${messageOf(error)}.`),
    );
  }

  private report(trouble: string | undefined): void {
    this.unsaved = trouble !== undefined;
    this.stalled = false;
    this.host.notify('game-save', trouble);
  }
}
