import { join } from 'node:path';
import type { Ruleset } from '../../rules/ruleset';
import type { Unsaved } from '../../storage/disk/saves';
import type { Notify } from '../notices';
import { ArmyShelf } from './army-shelf';
import { GameShelf } from './game-shelf';
import { LayoutShelf } from './layout-shelf';
import { ListDesk } from './list-desk';

/** What outlasts a game: armies, layouts and earlier games. */
export class Library {
  readonly armies: ArmyShelf;
  readonly layouts: LayoutShelf;
  readonly games: GameShelf;
  readonly lists: ListDesk;

  constructor(dataFolder: string, rulesets: readonly Ruleset[], notify: Notify) {
    this.armies = new ArmyShelf(join(dataFolder, 'armies'), notify);
    this.layouts = new LayoutShelf(dataFolder, notify);
    this.games = new GameShelf(dataFolder, rulesets, notify);
    this.lists = new ListDesk(this.armies, rulesets);
  }

  async load(): Promise<void> {
    await Promise.all([this.armies.load(), this.layouts.load()]);
  }

  async close(): Promise<Unsaved[]> {
    return (await Promise.all([this.armies.close(), this.games.close()])).flat();
  }
}
