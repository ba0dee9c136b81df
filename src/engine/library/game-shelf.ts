import { join } from 'node:path';
import type { Journal } from '../../game/history/journal';
import { refuse } from '../../game/refusal';
import { journalOf, type SavedGame } from '../../game/history/saved-game';
import { messageOf } from '../../protocol/refusal';
import type { KeptList } from '../../protocol/kept-games';
import type { Ruleset } from '../../rules/ruleset';
import { KeptGames } from '../../storage/games/kept-games';
import { parseOpenedGame } from '../../storage/games/opened-game';
import type { Notify } from '../notices';

const PAGE = 20;

const isWorthKeeping = ({ units, terrain, settings, turn }: SavedGame): boolean =>
  units.some(({ models, losses }) => models.length > 0 || losses) ||
  terrain.length > 0 ||
  turn > 1 ||
  Object.keys(settings).length > 0;

/** The games that are not being played: it keeps each one that is replaced, and finds it again. */
export class GameShelf {
  private lastTime = 0;
  /** Undo and redo reach this one even if it was not worth a file, or the disk refused it. */
  private last?: { readonly name: string; readonly game: SavedGame };

  /** `folder` is that of the game being played, since the demo's earlier games are its own. */
  constructor(
    public folder: string,
    private readonly rulesets: readonly Ruleset[],
    private readonly notify: Notify,
  ) {}

  private get copies(): KeptGames {
    return new KeptGames(join(this.folder, 'games'));
  }

  private copy(game: SavedGame): { name: string; written: Promise<void> } {
    this.lastTime = Math.max(Date.now(), this.lastTime + 1);
    const name = `${game.ruleset}-${new Date(this.lastTime).toISOString().replace(/[:.]/g, '-')}.json`;
    this.last = { name, game };
    return { name, written: isWorthKeeping(game) ? this.copies.write(name, game) : Promise.resolve() };
  }

  keep(game: SavedGame): { name: string; written: Promise<void> } {
    const { name, written } = this.copy(game);
    const warn = (error: unknown): void =>
      this.notify('game-archive', `No copy of the last game was kept; Undo brings it back. ${messageOf(error)}.`);
    return { name, written: written.catch(warn) };
  }

  /** For a game that no undo will reach. Gives the copy's name once it is on the disk, or refuses. */
  async keepForGood(game: SavedGame): Promise<string> {
    const { name, written } = this.copy(game);
    await written.catch((error: unknown) =>
      refuse('bad-file', `The game stays as it is, since no copy of it could be kept. ${messageOf(error)}.`),
    );
    return name;
  }

  list(from: number): Promise<KeptList> {
    return this.copies.list(from, PAGE).catch((error: unknown) => refuse('bad-file', messageOf(error)));
  }

  /** Refuses a copy that is gone or damaged. */
  async journal(name: string): Promise<Journal> {
    if (name === this.last?.name) return journalOf(this.last.game);
    const bytes = await this.copies.read(name).catch((error: unknown) => refuse('bad-file', messageOf(error)));
    if (!bytes) refuse('not-found', `${name} is no longer among the kept games.`);
    try {
      return journalOf(parseOpenedGame(bytes, name, this.rulesets));
    } catch (error) {
      return refuse('bad-file', `${name}: ${messageOf(error)}`);
    }
  }
}
