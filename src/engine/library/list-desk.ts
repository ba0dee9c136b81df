import { warningsAbout } from '../../game/army/oddities';
import { refuse } from '../../game/refusal';
import { MAX_FILE_BYTES, MOST_FILES, type ListPreview } from '../../protocol/lists';
import { messageOf } from '../../protocol/refusal';
import type { Ruleset } from '../../rules/ruleset';
import { statisticsOf } from '../../rules/referee/statistics';
import { parseArmyList, type ArmyList } from '../../storage/armies/army-file';
import type { ArmyShelf } from './army-shelf';

/** Each screen may be sending a file, or looking at a list, while one adds many. */
const MOST_ARRIVING = 8;
const MOST_OPEN = MOST_FILES + MOST_ARRIVING;
const MOST_IGNORED_SHOWN = 200;

interface Upload {
  parts: Buffer[];
  list?: ArmyList;
}

interface Part {
  readonly list: string;
  readonly name: string;
  readonly part: number;
  readonly last: boolean;
  readonly data: string;
}

/** Holds the lists that players are looking over, until they take them into the armies and the game. */
export class ListDesk {
  private readonly uploads = new Map<string, Upload>();

  constructor(
    private readonly shelf: ArmyShelf,
    private readonly rulesets: readonly Ruleset[],
  ) {}

  read({ list: id, name, part, last, data }: Part): ListPreview | undefined {
    if (part === 0) this.uploads.set(id, { parts: [] });
    const arriving = [...this.uploads].filter(([, { list }]) => !list);
    for (const [stalled] of arriving.slice(0, -MOST_ARRIVING)) this.uploads.delete(stalled);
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

  /** Saves what was read, and gives the name of its first army. */
  take(id: string, side?: string): string | undefined {
    const list =
      this.uploads.get(id)?.list ?? refuse('not-found', 'That list has been taken, or put away. Add it again.');
    const [name] = this.shelf.add(list, side);
    this.uploads.delete(id);
    return name;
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
}
