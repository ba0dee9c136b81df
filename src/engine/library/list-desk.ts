import type { Game, Step } from '../../game/game';
import type { Known } from '../../rules/lists/known';
import { muster } from '../../game/army/muster';
import { warningsAbout } from '../../game/army/oddities';
import { isSame } from '../../game/history/patch';
import { refuse } from '../../game/refusal';
import { restart } from '../../game/history/restart';
import { nameOf } from '../../game/units/units';
import type { ListCommand, ListPreview } from '../../protocol/lists';
import { MAX_FILE_BYTES } from '../../protocol/play';
import { messageOf } from '../../protocol/refusal';
import type { Ruleset } from '../../rules/ruleset';
import { statisticsOf } from '../../rules/referee/statistics';
import { parseArmyList, type ArmyList } from '../../storage/armies/army-file';
import type { ArmyShelf } from './army-shelf';

type Command<Type> = Extract<ListCommand, { type: Type }>;

/** Each screen may be looking at one. */
const MOST_OPEN = 8;
const MOST_IGNORED_SHOWN = 200;

interface Upload {
  parts: Buffer[];
  list?: ArmyList;
}

/** The game with what is now known filled in; undefined if that changes nothing. */
function filledIn(game: Game, known: Known): Step | undefined {
  const units = game.units.map((unit) => known.filled(unit));
  const changed = units.filter((unit, i) => !isSame(unit, game.units[i])).map(nameOf);
  return changed.length > 0
    ? { game: { ...game, units }, text: `Statistics are filled in for ${changed.join(', ')}.` }
    : undefined;
}

/** Holds the lists that players are looking over, until they take them into the armies and the game. */
export class ListDesk {
  private readonly uploads = new Map<string, Upload>();

  constructor(
    private readonly shelf: ArmyShelf,
    private readonly rulesets: readonly Ruleset[],
  ) {}

  read({ list: id, name, part, last, data }: Command<'read-list'>): ListPreview | undefined {
    if (part === 0) this.uploads.set(id, { parts: [] });
    for (const oldest of this.uploads.keys()) if (this.uploads.size > MOST_OPEN) this.uploads.delete(oldest);
    const upload = this.uploads.get(id);
    if (upload?.parts.length !== part) refuse('not-found', `${name} did not arrive whole. Try again.`);
    upload.parts.push(Buffer.from(data, 'base64'));
    try {
      if (upload.parts.reduce((sum, { length }) => sum + length, 0) > MAX_FILE_BYTES || part > 1000) {
        throw new Error(`the file is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`);
      }
      if (!last) return undefined;
      upload.list = parseArmyList(Buffer.concat(upload.parts.splice(0)), name, statisticsOf(this.rulesets));
    } catch (error) {
      this.uploads.delete(id);
      refuse('bad-file', `${name}: ${messageOf(error)}`);
    }
    return this.preview(upload.list);
  }

  /** The step that the game takes, if any. */
  carryOut(game: Game, command: Command<'take-list' | 'teach'>): Step | undefined {
    if (command.type === 'take-list') return this.take(game, command);
    this.shelf.learn(command.facts);
    return filledIn(game, this.shelf.known);
  }

  private preview({ format, armies: read, ignored, warnings = [], facts }: ArmyList): ListPreview {
    const armies = read.map((army) => this.shelf.filled(army));
    const ranged = facts?.weapons.filter(({ range }) => typeof range === 'number') ?? [];
    return {
      format,
      armies,
      ignored: ignored.slice(0, MOST_IGNORED_SHOWN),
      ignoredCount: ignored.length,
      warnings: [...new Set([...warnings, ...armies.flatMap(warningsAbout)])],
      teaches: facts && {
        units: new Set(facts.units.map(({ name }) => name)).size,
        weapons: new Set(ranged.map(({ name }) => name)).size,
      },
    };
  }

  private take(game: Game, { list: id, side, ruleset: wanted }: Command<'take-list'>): Step | undefined {
    const list =
      this.uploads.get(id)?.list ?? refuse('not-found', 'That list has been taken, or put away. Add it again.');
    const [name] = this.shelf.add(list, side);
    this.uploads.delete(id);
    const filled = filledIn(game, this.shelf.known);
    if (side === undefined || name === undefined) return filled;
    const ruleset =
      game.units.length === 0 && wanted !== game.ruleset ? this.rulesets.find((one) => one.id === wanted) : undefined;
    const before = ruleset ? { ...restart(game, ruleset.id, true), log: game.log } : (filled?.game ?? game);
    const step = muster(before, this.shelf.get(name), side);
    return ruleset ? { ...step, text: `${step.text} The rules are ${ruleset.name}.` } : step;
  }
}
