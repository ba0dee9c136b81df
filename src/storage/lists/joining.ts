import { modelsIn } from '../../game/army/army';
import { nameKey } from '../../rules/lists/names';
import type { Entry } from './entry';
import { ATTACHED_AS, BODYGUARD } from './words';

const LINK = /^(?:[└↳] ?)?(leading|leads|supporting|attached to|joined to|(?:led|supported|joined) by):? (.+)$/i;
const NUMBERED = /^(?:\p{L}+\d+: )?(.+?)(?: ?\[(\d+)\])?$/u;
/** A squad, its leader and its support. */
const LARGEST_PARTY = 3;

interface Link {
  readonly way: 'leads' | 'led' | 'either';
  readonly other: string;
}

/** Which way a line joins its unit to another, and what it says of that other. "Attached to" is written both ways. */
export function linkIn(text: string): Link | undefined {
  const [, verb, other] = LINK.exec(text) ?? [];
  if (!verb) return undefined;
  return { way: / by$/i.test(verb) ? 'led' : / to$/i.test(verb) ? 'either' : 'leads', other: other! };
}

/** For a unit that is written out in full in the line that links it to the one above. */
export function joinWrittenOut(above: Entry, { way }: Link, entry: Entry): void {
  if (way === 'led') entry.joins = above.joins ?? above;
  else above.joins = entry;
}

interface Party {
  readonly members: Entry[];
  /** What its heading's price leaves for further members. */
  points: number;
}

const sizeOf = ({ kinds }: Entry): number => modelsIn(kinds);

/** Gathers all that a list says of who joins whom: headings over attached units, roles, and lines that name another unit. */
export class Joining {
  private readonly parties: Party[] = [];
  private open?: Party;
  private readonly roles = new Map<Entry, string>();
  private readonly links: [Entry, Link][] = [];

  /** The units that follow are one attached unit, until they make up its price or it is closed. */
  openParty(points = Infinity): void {
    this.parties.push((this.open = { members: [], points }));
  }

  closeParty(): void {
    this.open = undefined;
  }

  add(entry: Entry, points: number): void {
    if (!this.open) return;
    this.open.members.push(entry);
    if ((this.open.points -= points) <= 0) this.closeParty();
  }

  /** False if the line is about something else. */
  hear(entry: Entry, text: string): boolean {
    const link = linkIn(text);
    if (ATTACHED_AS.test(text)) this.roles.set(entry, text);
    else if (link) this.links.push([entry, link]);
    else return false;
    return true;
  }

  /** Call once the sizes are known. Returns a warning for each link that leads nowhere. */
  settle(entries: readonly Entry[]): string[] {
    for (const party of this.parties) this.joinParty(party);
    const sureFirst = this.links.toSorted(([, a], [, b]) => Number(a.way === 'either') - Number(b.way === 'either'));
    return sureFirst.flatMap(([entry, { way, other }]) => {
      const [, name = '', nth] = NUMBERED.exec(other) ?? [];
      const named = entries.filter((one) => nameKey(one.name) === nameKey(name));
      const others = named.filter((one) => one !== entry);
      if (way !== 'leads' && others.some((one) => one.joins === entry || entry.joins === one)) return [];
      const isFree = (one: Entry): boolean => !one.joins && !entries.some(({ joins }) => joins === one);
      const found = nth ? named[Number(nth) - 1] : (others.find(isFree) ?? others[0]);
      if (!found || found === entry) return `${entry.name} is listed with ${other}, which is not in the list.`;
      if (way === 'leads' || (way === 'either' && sizeOf(entry) <= sizeOf(found) && !found.joins))
        entry.joins ??= found;
      else found.joins ??= entry;
      return [];
    });
  }

  private joinParty({ members }: Party): void {
    const cast = members.filter((one) => this.roles.has(one));
    const party = cast.length > 0 ? cast : members;
    if (cast.length === 0 && party.length > LARGEST_PARTY) return;
    // With no roles it is the squad, which the builders put last.
    const host =
      party.find((one) => BODYGUARD.test(this.roles.get(one) ?? '')) ??
      party.toSorted((a, b) => (sizeOf(a) || Infinity) - (sizeOf(b) || Infinity) || 0).at(-1);
    for (const one of party) if (one !== host) one.joins = host;
  }
}
