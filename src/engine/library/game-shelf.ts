import { join } from 'node:path';
import type { Journal } from '../../game/history/journal';
import { refuse } from '../../game/refusal';
import { historyOf, journalOf, type Journalled, type SavedGame } from '../../game/history/saved-game';
import { resultOf } from '../../play/replay/result';
import { messageOf } from '../../protocol/refusal';
import type { KeptGame, KeptList } from '../../protocol/kept-games';
import type { Ruleset } from '../../rules/ruleset';
import { Saves, type Unsaved } from '../../storage/disk/saves';
import { parseGame } from '../../storage/games/game-file';
import { KeptGames } from '../../storage/games/kept-games';
import { placeFor } from '../../storage/games/kept-place';
import { parseOpenedGame } from '../../storage/games/opened-game';
import type { Notify } from '../notices';

const PAGE = 20;

const badFile = (error: unknown): never => refuse('bad-file', messageOf(error));
const isGone = (name: string): never => refuse('not-found', `${name} is no longer among the kept games.`);

const isWorthKeeping = ({ units, terrain, settings, turn }: SavedGame): boolean =>
  units.some(({ models, losses }) => models.length > 0 || losses) ||
  terrain.length > 0 ||
  turn > 1 ||
  Object.keys(settings).length > 0;

/** The games that are not being played: it keeps each one that is replaced, and finds it again. */
export class GameShelf {
  /** Undo and redo reach this one even if it was not worth a file, or the disk refused it. */
  private last?: { readonly name: string; readonly game: SavedGame };
  private readonly saves = new Saves('the earlier games', (cause) =>
    this.notify('game-archive', cause && `No copy of the last game is kept yet; Undo brings it back. ${cause}.`),
  );

  /** `folder` is that of the game being played, since the demo's earlier games are its own. */
  constructor(
    public folder: string,
    private readonly rulesets: readonly Ruleset[],
    private readonly notify: Notify,
  ) {}

  private get copies(): KeptGames {
    return new KeptGames(join(this.folder, 'games'));
  }

  private copy(game: Journalled): { name: string; write(): Promise<void> } {
    const { copies } = this;
    const { name, at } = placeFor(copies, game);
    this.last = { name, game };
    return { name, write: async () => (isWorthKeeping(game) ? copies.write(name, game, at) : undefined) };
  }

  keep(game: Journalled): { name: string; written: Promise<void> } {
    const { name, write } = this.copy(game);
    return { name, written: this.saves.save(write, name) };
  }

  close(): Promise<Unsaved[]> {
    return this.saves.flush();
  }

  /** For a game that no undo will reach. Gives the copy's name once it is on the disk, or refuses. */
  async keepForGood(game: Journalled): Promise<string> {
    const { name, write } = this.copy(game);
    await this.saves.abandon(name);
    await write().catch((error: unknown) =>
      refuse('bad-file', `The game stays as it is, since no copy of it could be kept. ${messageOf(error)}.`),
    );
    return name;
  }

  list(from: number): Promise<KeptList> {
    const summarise = (bytes: Uint8Array): KeptGame['summary'] => {
      const game = parseGame(bytes, this.rulesets);
      const ruleset = this.rulesets.find(({ id }) => id === game.ruleset)!;
      return { ruleset: ruleset.id, turn: game.turn, round: ruleset.flow.round, sides: resultOf(game, ruleset) };
    };
    return this.copies.list(from, PAGE, summarise).catch(badFile);
  }

  async rename(name: string, title: string): Promise<void> {
    await this.check(name);
    await this.copies.entitle(name, title).catch(badFile);
  }

  async delete(name: string): Promise<void> {
    await this.check(name);
    await this.saves.abandon(name);
    await this.copies.delete(name).catch(badFile);
  }

  private async check(name: string): Promise<void> {
    if (!(await this.copies.has(name).catch(badFile))) isGone(name);
  }

  /** Refuses a copy that is gone or damaged. */
  async journal(name: string): Promise<Journal> {
    if (name === this.last?.name) return journalOf(this.last.game);
    const bytes = await this.copies.read(name).catch(badFile);
    if (!bytes) return isGone(name);
    try {
      const { journal, loss } = historyOf(parseOpenedGame(bytes, name, this.rulesets));
      if (loss) this.notify('game-history', `${name}: ${loss}`);
      return journal;
    } catch (error) {
      return refuse('bad-file', `${name}: ${messageOf(error)}`);
    }
  }
}
