import { splitOutside } from '../../game/army/weapon-text';
import type { Entry, Item } from './entry';
import { HONOUR } from './words';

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
const DECORATION = /^([-+=_*~#—–─ ]+|```\w*)$/;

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
    // Markdown's bold, as in **Name [90 pts]**.
    const words = line.replaceAll('**', '').replace(/\s+/g, ' ').trim();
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

/** Points, in any language's way of grouping thousands. Players add on an enhancement's, as in "90 + 15". */
export const POINTS = String.raw`(\d[\d.,'’ +]{0,12}) ?(?:pts?|points?|punkte|puntos|punti)`;
export const pointsIn = (digits: string | undefined): number =>
  (digits ?? '').split('+').reduce((sum, part) => sum + Number(part.replace(/\D/g, '')), 0);

/** A price in square brackets, where it may come with others, as in "[5 PL, 90 pts]". */
export const BRACKETED = `\\[(?:[^\\][]*, )?${POINTS}(?:,[^\\][]*)?\\]`;

/** "3x Rifle" as 3 and "Rifle"; no count if it has none. With `bare`, "3 Rifle" too. */
export function counted(text: string, bare = false): [count: number | undefined, name: string] {
  const [, count, times, name] = /^(\d{1,6})( ?[x×])? (.+)$/.exec(text) ?? [];
  return name && (times || bare) ? [Number(count), name] : [undefined, text];
}

/** A unit's name without a label such as "Char1:", and its size if that is written before or after it. */
export function sized(written: string): [size: number | undefined, name: string] {
  const text = written.replace(/^\p{L}+\d+ ?: ?(?=.)/u, '');
  const [, name, times, models] = /^(.+?) (?:[x×](\d{1,6})|\((\d{1,6}) models?\))$/.exec(text) ?? [];
  return name ? [Number(times ?? models), name] : counted(text, true);
}

const PRICE = /\s*[([]\+?\d[^()[\]]*(pts|points|punkte|puntos|punti|\d ?CP)[)\]]/gi;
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
