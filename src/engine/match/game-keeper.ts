import { effect, untracked } from '@preact/signals-core';
import { randomInt } from 'node:crypto';
import { join } from 'node:path';
import { newGame } from '../../game/game';
import { startJournal } from '../../game/history/journal';
import { standsOnTable } from '../../game/history/restart';
import { journalOf, type SavedGame } from '../../game/history/saved-game';
import { Match } from '../../play/match';
import { messageOf } from '../../protocol/refusal';
import { RULESETS } from '../../rules/rulesets';
import { readGame } from '../../storage/games/game-file';
import { JournalParts, removeStaleParts, withWholeJournal } from '../../storage/games/journal-parts';
import { SavedFile } from '../../storage/disk/saved-file';
import type { Notify } from '../notices';

/** A disk that takes longer than this over a save does not hold up the game. */
const PATIENCE_MS = 2000;

/** Until the camera says how large the table is. */
const USUAL_TABLE = { width: 72, depth: 48 };

const hasBegun = (game: SavedGame): boolean =>
  game.turn > 1 ||
  standsOnTable(game) ||
  [game.log, game.units, Object.keys(game.settings)].some(({ length }) => length > 0);

async function load(file: SavedFile<SavedGame>, notify: Notify): Promise<SavedGame | undefined> {
  const { value, trouble } = await file.load();
  notify('game-load', trouble && `The saved game could not be read. ${trouble}`);
  if (!value) return undefined;
  // A save that was set aside may still be mended, and would then want its parts.
  if (!trouble) await removeStaleParts(value, file.path).catch(() => undefined);
  return withWholeJournal(value, file.path).catch((error: unknown) => {
    notify('game-history', `The game is whole, but its earlier steps are lost. ${messageOf(error)}.`);
    return value;
  });
}

/** Saves a match whenever it changes. When it cannot, it says so and the game goes on in memory. */
export class GameKeeper {
  private readonly parts: JournalParts;
  private unsaved = false;
  private stalled = false;
  private writing: Promise<void> = Promise.resolve();

  private constructor(
    readonly match: Match,
    readonly folder: string,
    private readonly file: SavedFile<SavedGame>,
    private readonly notify: Notify,
  ) {
    this.parts = new JournalParts(file.path);
    let isLoaded = false;
    effect(() => {
      const [journal] = [match.history.journal.value, match.notes.value];
      if (isLoaded) this.write({ ...untracked(() => match.saved()), journal: this.parts.abridged(journal) });
      isLoaded = true;
    });
  }

  /** Resumes the folder's game. One that has not begun is of the ruleset `lastUsed`, or the first. `now` stands in for the clock. */
  static async open(
    folder: string,
    notify: Notify,
    rulesets = RULESETS,
    now?: () => number,
    lastUsed?: string,
  ): Promise<GameKeeper> {
    const file = new SavedFile(join(folder, 'game.json'), (data) => readGame(data, rulesets));
    const saved = await load(file, notify);
    const ruleset = lastUsed ?? saved?.ruleset ?? rulesets[0]!.id;
    const journal =
      saved && (hasBegun(saved) || saved.ruleset === ruleset)
        ? journalOf(saved)
        : startJournal(newGame(ruleset, saved?.table ?? USUAL_TABLE, randomInt(2 ** 31)));
    return new GameKeeper(new Match(journal, saved ?? {}, rulesets, now), folder, file, notify);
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
    this.notify('game-save', 'The game goes on, but the disk is slow and the last actions are not saved yet.');
  }

  /** Leaves a file that holds the whole game, and so can be copied to another machine. */
  async close(): Promise<void> {
    await Promise.all([this.writing, this.parts.settled()]);
    if (this.unsaved || this.parts.inUse) this.write(this.match.saved());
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
    this.notify('game-save', trouble);
  }
}
