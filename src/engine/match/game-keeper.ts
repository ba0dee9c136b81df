import { effect, untracked } from '@preact/signals-core';
import { randomInt } from 'node:crypto';
import { join } from 'node:path';
import { newGame } from '../../game/game';
import { startJournal, type Journal } from '../../game/history/journal';
import { standsOnTable } from '../../game/history/restart';
import { historyOf, type SavedGame } from '../../game/history/saved-game';
import { Match } from '../../play/match';
import { MAX_GAME_BYTES } from '../../protocol/kept-games';
import { RULESETS } from '../../rules/rulesets';
import { readGame } from '../../storage/games/game-file';
import { JournalParts, removeStaleParts, withWholeJournal } from '../../storage/games/journal-parts';
import { SavedFile } from '../../storage/disk/saved-file';
import { Saves, type Unsaved } from '../../storage/disk/saves';
import type { Notify } from '../notices';

/** A disk that takes longer than this over a save does not hold up the game. */
const PATIENCE_MS = 2000;

/** Until the camera says how large the table is. */
const USUAL_TABLE = { width: 72, depth: 48 };

const hasBegun = (game: SavedGame): boolean =>
  game.turn > 1 ||
  standsOnTable(game) ||
  [game.log, game.units, Object.keys(game.settings)].some(({ length }) => length > 0);

async function load(file: SavedFile<SavedGame>, notify: Notify): Promise<{ saved?: SavedGame; journal?: Journal }> {
  const { value, trouble } = await file.load();
  notify('game-load', trouble && `The saved game could not be read. ${trouble}`);
  if (!value) return {};
  const { game: saved, fault } = await withWholeJournal(value, file.path);
  const { journal, loss } = historyOf(saved);
  if (loss) notify('game-history', [loss, fault && `${fault}.`, await file.keepCopy()].filter(Boolean).join(' '));
  else if (fault) notify('game-history', `${fault}. Its copy was used, and nothing is lost.`);
  await removeStaleParts(file.path).catch(() => undefined);
  return { saved, journal };
}

/** Saves a match whenever it changes. When it cannot, it says so and the game goes on in memory. */
export class GameKeeper {
  private readonly parts: JournalParts;
  private readonly saves = new Saves('the game', (cause) => {
    this.stalled = false;
    this.notify('game-save', cause && `The game goes on, but it is not being saved. ${cause}.`);
  });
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
    const file = new SavedFile(join(folder, 'game.json'), (data) => readGame(data, rulesets), MAX_GAME_BYTES);
    const { saved, journal: read } = await load(file, notify);
    const ruleset = lastUsed ?? saved?.ruleset ?? rulesets[0]!.id;
    const journal =
      saved && read && (hasBegun(saved) || saved.ruleset === ruleset)
        ? read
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
  async close(): Promise<Unsaved[]> {
    await Promise.all([this.writing, this.parts.settled()]);
    if (this.parts.inUse) this.write(this.match.saved());
    return this.saves.flush();
  }

  private write(game: SavedGame): void {
    this.writing = this.saves.save(() => this.file.save(game));
  }
}
