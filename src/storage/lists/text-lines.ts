import { splitOutside } from '../../game/army/weapon-text';
import type { Entry, Item } from './entry';

/** A line of a pasted list, without its indent and bullet. */
export interface Line {
  readonly number: number;
  readonly indent: number;
  /** `◦` for a hollow one, `•` for any other. */
  readonly bullet?: '•' | '◦';
  readonly text: string;
}

const LONGEST_LINE = 3000;
const MOST_LINES = 20_000;
const BULLET = /^([•·▪●◦○]\s*|[*\-–]\s+)(?=\S)/;
/** A ruled line, or a chat's code fence. */
const DECORATION = /^([-+=_*~#—– ]+|```\w*)$/;

/** The lines that say something. */
export function linesOf(whole: string): Line[] {
  const written = whole.split(/\r\n|[\r\n\u2028]/, MOST_LINES + 1);
  if (written.length > MOST_LINES) throw new Error(`it has over ${MOST_LINES} lines, which is the limit`);
  return written.flatMap((raw, i): Line[] => {
    if (raw.length > LONGEST_LINE)
      throw new Error(`line ${i + 1} has over ${LONGEST_LINE} characters, which is the limit`);
    const line = raw
      .normalize('NFC')
      .replace(/[\u200B\uFEFF]/g, '')
      .replace(/^(> ?)+/, '');
    const words = line.replace(/\s+/g, ' ').trim();
    if (words === '' || DECORATION.test(words)) return [];
    const mark = BULLET.exec(words)?.[0];
    const bullet = mark === undefined ? undefined : /[◦○]/.test(mark) ? '◦' : '•';
    return [{ number: i + 1, indent: line.search(/\S/), bullet, text: words.slice(mark?.length) }];
  });
}

/** Programs break lines at widths between these. */
const WRAPPED_AT = { least: 45, most: 120 };

const widthOf = ({ indent, bullet, text }: Line): number => indent + (bullet ? 2 : 0) + text.length;
const isOpen = (text: string): boolean => text.endsWith(',') || text.split(/[([]/).length > text.split(/[)\]]/).length;

/**
 * Joins the lines that a mail or chat program broke. One goes on from the line before if that was left open, or had no
 * room for its first word. `begins` knows the lines that never do.
 */
export function unwrapped(lines: readonly Line[], begins: (text: string, before: string) => boolean): Line[] {
  const width = Math.max(...lines.map(widthOf));
  const mayBeWrapped = width >= WRAPPED_AT.least && width <= WRAPPED_AT.most;
  const joined: Line[] = [];
  for (const [i, line] of lines.entries()) {
    const [above, before] = [lines[i - 1], joined.at(-1)];
    const wasFull =
      mayBeWrapped && above?.number === line.number - 1 && widthOf(above) + 1 + line.text.split(' ')[0]!.length > width;
    const goesOn = before && !line.bullet && before.text.length < LONGEST_LINE && (wasFull || isOpen(before.text));
    if (goesOn && !begins(line.text, before.text))
      joined[joined.length - 1] = { ...before, text: `${before.text} ${line.text}` };
    else joined.push(line);
  }
  return joined;
}

export const unread = ({ number, text }: Line): string => `line ${number}: ${text.slice(0, 100)}`;

/** Points, in any language's way of grouping thousands. */
export const POINTS = String.raw`(\d[\d.,'’ ]{0,8}) ?(?:pts?|points?|punkte|puntos|punti)`;
export const pointsIn = (digits: string | undefined): number => Number(digits?.replace(/\D/g, '') ?? 0);

/** The lines of the summary that tournaments ask for, and what two of them say. */
export const TOURNAMENT_HEADER = /^[+&] /;
export const factionIn = (header: string): string => /^\+ faction keyword: (?:.* - )?(.*)/i.exec(header)?.[1] ?? '';
export const totalIn = (header: string): number => pointsIn(/^\+ total army points: (.*)/i.exec(header)?.[1]);

/** A list that was cut short has fewer points than its heading says. */
export const shortfall = (stated: number, found: number): string[] =>
  found < stated ? [`Its units add up to ${found} of the ${stated} points that it states. Is it cut off?`] : [];

export const SIGNATURE = /^(export(ed|é|iert|ado)|created|créée?|erstellt) (with|avec|mit|con) |^end of roster$/i;

/** "3x Rifle" as 3 and "Rifle"; no count if it has none. */
export function counted(text: string): [count: number | undefined, name: string] {
  const [, count, name] = /^(\d{1,6}) ?[x×] (.+)$/.exec(text) ?? [];
  return name ? [Number(count), name] : [undefined, text];
}

/** What a list says of a unit among its wargear, which is no weapon. */
export const HONOUR =
  /^(warlord|general|reinforced|seigneur de guerre|kriegsherr|.* character|(enhancements?|optimisations?|verbesserung(en)?) ?:.*)$/i;

const PRICE = /\s*[([]\+?\d[^()[\]]*(pts|points)[)\]]/gi;
export const withoutPrice = (text: string): string => text.replace(PRICE, '');

/** The wargear of `models` models from a line that lists what each has. A choice gives its weapons in brackets. */
export function wargearOf(entry: Entry, text: string, models: number): Item[] {
  return splitOutside(withoutPrice(text), /,/g).flatMap((written) => {
    const [count = 1, name] = counted(written);
    if (HONOUR.test(name)) {
      entry.rules.push(name);
      return [];
    }
    // New Recruit sometimes gives a squad's own name among a model's wargear.
    if (name === entry.name && models > 1) return [];
    const within = /^[^(]+ \((.+)\)$/.exec(name)?.[1];
    const items = within ? wargearOf(entry, within, 1) : [{ name, total: 1 }];
    return items.map((item) => ({ ...item, total: Math.max(item.total, count) * models }));
  });
}

const JOINS = /^(?:leading|supporting|attached to|joined to):? (.+?)(?: ?\[(\d+)\])?$/i;
const IS_JOINED = /^(?:led|supported|joined) by\b/i;
export const isAboutJoining = (text: string): boolean => JOINS.test(text) || IS_JOINED.test(text);

/** New Recruit names the unit that a leader joins, with its number among those of that name. */
export function joinAsTold(entries: readonly Entry[], told: readonly [Entry, string][]): void {
  for (const [leader, text] of told) {
    const [, name, nth = '1'] = JOINS.exec(text) ?? [];
    const named = entries.filter((entry) => entry !== leader && entry.name === name);
    if (name) leader.joins = named[Number(nth) - 1] ?? named[0];
  }
}
