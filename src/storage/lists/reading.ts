import { LIMITS } from '../../game/fields';
import { plural } from '../../game/words/wording';
import { defaultsOf } from '../../rules/lists/wargear';
import { armyOf, newEntry, type ArmyList, type Entry } from './entry';
import { Joining } from './joining';
import { pointsIn, POINTS, type Line } from './text-lines';
import { SIGNATURE } from './words';

const NAME = /^\+* ?list name ?: ?(.+)/i;
const FACTION = /^[+#]* ?(?:faction(?: keyword)?|factions? (?:used|utilisées?)) ?: ?(?:.* - )?(.+)/i;
const TOTAL =
  /^[+#]* ?(?:total army points|army points|points d.armée|total) ?: ?\[?(?:[^\]]*, )?(\d(?:[\d.,]| \d{3})*)/i;
const UNITS = /^\+* ?(?:number of units|nombre d.unités) ?: ?(\d+)/i;
/** The lines of the summary that tournaments ask for. */
export const TOURNAMENT_HEADER = /^(\+ |\+\p{Lu}|& )/u;
export const hasTournamentHeader = (lines: readonly Line[]): boolean =>
  lines.some(({ text }) => /^\+ ?(faction keyword|detachment|total army points|number of units) ?:/i.test(text));

const PRICED = new RegExp(`[([]${POINTS}[)\\]]`, 'i');

/** A list in which this share of the models have no wargear leaves out the default weapons of all. */
const BARE = 0.1;

/** Where a header may give the limit in place of the total, the points that may be left over: less than any unit. */
const UNSPENT = 25;

/** One text as it is read: its units, the lines that were passed over, and the totals that it states. */
export class Reading {
  readonly entries: Entry[] = [];
  readonly joining = new Joining();
  title = '';
  /** What the list says that it has, and the points that have been found. */
  readonly stated: { points?: number; units?: number } = {};
  points = 0;
  signed = false;
  private readonly unread: Line[] = [];
  private unspent = 0;
  private firstUnit = Infinity;

  constructor(private readonly fileName: string) {}

  add(name: string, points: number, { number }: Line): Entry {
    if (this.entries.length >= LIMITS.units) throw new Error(`it has over ${LIMITS.units} units, which is the limit`);
    const entry = newEntry(name);
    this.entries.push(entry);
    this.joining.add(entry, points);
    this.points += points;
    this.firstUnit = Math.min(this.firstUnit, number);
    return entry;
  }

  /** Takes a line of the list's header or its closing line. False for any other. */
  frames({ bullet, text }: Line): boolean {
    if (bullet) return false;
    const [faction, total, units] = [FACTION, TOTAL, UNITS].map((pattern) => pattern.exec(text)?.[1]);
    const name = NAME.exec(text)?.[1];
    this.title = name ?? (this.title || (faction ?? ''));
    if (total) this.stated.points ??= pointsIn(total);
    if (total && !/total/i.test(text)) this.unspent = UNSPENT;
    if (units) this.stated.units ??= Number(units);
    this.signed ||= SIGNATURE.test(text);
    return Boolean(name ?? faction ?? total ?? units) || TOURNAMENT_HEADER.test(text) || SIGNATURE.test(text);
  }

  skip(line: Line): void {
    this.unread.push(line);
  }

  /** Marks the models whose default weapons are left out, given how often the format does that. */
  markDefaults(leftOut: 'always' | 'sometimes' | 'seldom'): void {
    const kinds = this.entries.flatMap((entry) => entry.kinds).filter(({ size }) => size > 0);
    const isShared = (entry: Entry): boolean => entry.items.length > 0 && entry.kinds.length === 1;
    const bare = this.entries.flatMap((entry) =>
      isShared(entry) ? [] : entry.kinds.filter(({ size, items }) => size > 0 && items.length === 0),
    );
    const isAbridged = leftOut === 'always' || (bare.length > 1 && bare.length >= BARE * kinds.length);
    for (const { name, size, items } of isAbridged ? kinds : leftOut === 'sometimes' ? bare : [])
      items.push({ name: defaultsOf(name), total: size });
    for (const { name, kinds: own, items } of this.entries)
      if (own.length === 0 && (isAbridged || items.length === 0)) items.push({ name: defaultsOf(name), total: 1 });
  }

  /** `ifWhole` is a doubt to raise unless the totals have already raised one. */
  finish(format: string, game: string, ifWhole?: string): ArmyList {
    const missed = this.unread.filter(({ number, text }) => number > this.firstUnit && PRICED.test(text));
    if (missed.length > this.entries.length)
      throw new Error(
        `its layout is not one that Tablesight knows: line ${missed[0]!.number} and ${missed.length - 1} more have a price but cannot be read as units`,
      );
    const links = this.joining.settle(this.entries);
    const doubt = this.mismatch() ?? ifWhole;
    return {
      format,
      armies: [armyOf(this.title || this.fileName, game, this.entries)],
      ignored: this.unread.map(({ number, text }) => `line ${number}: ${text.slice(0, 100)}`),
      warnings: [...(doubt ? [doubt] : []), ...links],
    };
  }

  private mismatch(): string | undefined {
    const { entries, points, stated } = this;
    // Builders differ over whether an attached leader counts.
    const counts = [entries.length, entries.filter(({ joins }) => !joins).length];
    const isShort = points < (stated.points ?? 0) || entries.length < (stated.units ?? 0);
    const faults = [
      stated.units !== undefined &&
        !counts.includes(stated.units) &&
        `It states ${plural(stated.units, 'unit')}, and ${entries.length} ${entries.length === 1 ? 'was' : 'were'} read.`,
      stated.points !== undefined &&
        (points > stated.points || points < stated.points - this.unspent) &&
        (points < stated.points
          ? `Its units add up to ${points} of the ${stated.points} points that it states.`
          : `Its units add up to ${points} points, but it states ${stated.points}.`),
    ].filter(Boolean);
    if (faults.length === 0) return undefined;
    return [...faults, isShort ? 'Is it cut off, or a line not read?' : 'Is something listed twice?'].join(' ');
  }
}
