import Papa from 'papaparse';
import { LIMITS } from '../../game/fields';
import { unitOf, type LengthUnit } from '../../game/words/length-text';
import type { Statistic } from '../../game/army/statistics';
import { folded } from '../../game/words/wording';

/** What people call each column, once folded and without a unit such as "(mm)". */
const HEADINGS = {
  army: ['army', 'armyname', 'force', 'list'],
  side: ['side', 'player', 'team'],
  name: ['unit', 'name', 'unitname', 'squad'],
  size: ['models', 'size', 'modelcount', 'count', 'unitsize', 'numberofmodels', 'qty', 'quantity', 'figures'],
  base: ['base', 'basesize', 'bases'],
  height: ['height', 'modelheight'],
  move: ['move', 'movement', 'mv', 'm'],
  weapons: ['weapons', 'weapon', 'weaponsandranges', 'weaponname'],
  range: ['range', 'ranges', 'weaponrange', 'weaponranges'],
  rules: ['specialrules', 'rules', 'specialrule', 'special', 'abilities', 'keywords'],
  partOf: ['partof', 'groupof'],
  joins: ['attachedto', 'joins', 'leads'],
  game: ['fromgame'],
} as const;
/** One of those, or the key of a ruleset's statistic. */
type Column = string;

const LENGTHS = ['base', 'size', 'ranges?', 'move', 'movement', 'height'];

/** Finds the unit at the end of a folded heading such as "movecm". */
function measuredIn(statistics: readonly Statistic[]): RegExp {
  const lengths = [...LENGTHS, ...statistics.flatMap(({ label, whole }) => (whole ? [] : folded(label)))];
  return new RegExp(`(?<=${lengths.join('|')})(?:in)?(mm|cm|in|inches)$`);
}

/** The unit of length that a heading such as "Move (cm)" gives its column. */
export function measureIn(heading: string, statistics: readonly Statistic[]): LengthUnit | undefined {
  const note = /\(.*\)|\[.*\]/.exec(heading)?.[0] ?? '';
  if (/\b(centi|milli)met/i.test(note)) return /centi/i.test(note) ? 'cm' : 'mm';
  const mark =
    /\b(cm|mm)\b/i.exec(note)?.[1] ??
    /\b(in|inch|inches)\b|["″”]/i.exec(note)?.[0] ??
    measuredIn(statistics).exec(folded(heading))?.[1];
  return mark ? unitOf(mark) : undefined;
}

export function columnFor(heading: string, statistics: readonly Statistic[]): Column | undefined {
  if (heading.length > LIMITS.name) return undefined;
  const word = folded(heading.replace(/\(.*\)|\[.*\]/, '')).replace(measuredIn(statistics), '');
  const isCalled = ({ key, label, short, headings = [] }: Statistic): boolean =>
    [key, label, short, ...headings].some((name) => folded(name) === word);
  const [column] = Object.entries<readonly string[]>(HEADINGS).find(([, names]) => names.includes(word)) ?? [];
  return column ?? statistics.find(isCalled)?.key;
}

/** One unit, as text by column, and where in the file it is. */
export interface Row {
  readonly place: string;
  readonly cells: Partial<Record<Column, string>>;
  /** What a bare number in each column is measured in, where its heading says. */
  readonly measures: Partial<Record<Column, LengthUnit>>;
}

/** An export puts an apostrophe before what a spreadsheet would take for a formula. */
export function tidyCell(text: string): string {
  const cell = text
    .normalize('NFC')
    .replace(/[\u200B\uFEFF]/g, '')
    .replace(/[^\S\r\n]+/g, ' ')
    .trim()
    .replace(/^'(?=[=+\-@\d])/, '');
  return /^([-–—]|n\/a|#n\/a|null)$/i.test(cell) ? '' : cell;
}

const DELIMITERS = [',', ';', '\t', '|'];
/** The heading may come after a title and notes, but not after more lines than this. */
const HEADING_WITHIN = 50;

/** A lone cell in any other column is a section's title or a note. */
const MEANINGFUL_ALONE: readonly (Column | undefined)[] = ['army', 'side', 'weapons', 'range'];

export interface Table {
  readonly rows: Row[];
  /** The headings and rows that mean nothing to the app. */
  readonly ignored: string[];
}

const MOST_CHARACTERS = 1_000_000;

/** A spreadsheet with a formatted column may save a million empty rows after the last unit. */
function withoutEmptyEnd(text: string): string {
  let end = text.length;
  while (end > 0 && ',;\t| \r\n'.includes(text[end - 1]!)) end--;
  return text.slice(0, end);
}

/** "Total", "Sum" or "Total units: 1", but not a unit called "Total Carnage". */
const TOTAL =
  /^(?:(?:grand|sub|army|list)[ -]?)?(?:totals?|sum|summe|gesamt|somme|Σ)(?: (?:of |number of )?(?:all|army|units?|models?|points|pts|cost|count|size|figures))*[\s:=(]*(?:[\d.,]+ ?\p{L}*\)?)?$/iu;

/** Undefined if the text has no heading row. */
export function parseTable(text: string, statistics: readonly Statistic[]): Table | undefined {
  const columnOf = (cell: string): Column | undefined => columnFor(cell, statistics);
  const isHeading = (cells: readonly string[]): boolean =>
    cells.some((cell) => columnOf(cell) === 'name') && new Set(cells.flatMap((cell) => columnOf(cell) ?? [])).size > 1;
  const lines = withoutEmptyEnd(text).replace(/\r\n?/g, '\n');
  if (lines.length > MOST_CHARACTERS) throw new Error('it holds over a million characters, which is the limit');
  // People type a space after the delimiter, which hides the opening quotation mark from the parser.
  const unspaced = (delimiter: string): string =>
    lines.replace(new RegExp(`(^|[${delimiter}]) *("[^"]*(?:""[^"]*)*")`, 'gm'), '$1$2');
  const parse = (delimiter: string, preview: number): Papa.ParseResult<string[]> =>
    Papa.parse<string[]>(unspaced(delimiter), { delimiter, preview });
  const delimiter = DELIMITERS.find((one) => parse(one, HEADING_WITHIN).data.some(isHeading));
  if (!delimiter) return undefined;
  const { data, errors } = parse(delimiter, 0);
  if (errors[0])
    throw new Error(`row ${(errors[0].row ?? 0) + 1}: a cell opens a quotation mark and does not close it`);

  const at = data.findIndex(isHeading);
  const headings = data[at]!.map(tidyCell);
  const columns = headings.map(columnOf);
  const twice = columns.findIndex((column, i) => column && columns.indexOf(column) < i);
  if (twice >= 0) {
    throw new Error(
      `the columns "${headings[columns.indexOf(columns[twice])]}" and "${headings[twice]}" mean the same`,
    );
  }
  const measures = Object.fromEntries(
    columns.flatMap((column, i) => (column ? [[column, measureIn(headings[i]!, statistics)]] : [])),
  );
  const rows: Row[] = [];
  const skipped: string[] = [];
  for (let i = at + 1; i < data.length && rows.length <= LIMITS.models; i++) {
    const [cells, place] = [data[i]!.map(tidyCell), `row ${i + 1}`];
    const filled = cells.filter(Boolean);
    const isComment = /^(#|\/\/)/.test(cells[0] ?? '') && filled.length === 1;
    if (filled.length === 0 || isComment || isHeading(cells)) continue;
    if (TOTAL.test(filled[0]!) || TOTAL.test(cells[columns.indexOf('name')] ?? '')) continue;
    if (filled.length === 1 && headings.length > 2 && !MEANINGFUL_ALONE.includes(columns[cells.indexOf(filled[0]!)])) {
      skipped.push(`${place} (${filled[0]!.slice(0, 40)})`);
      continue;
    }
    if (cells.slice(headings.length).some(Boolean)) {
      throw new Error(
        `${place} has more cells than the heading; put quotation marks round a cell that holds "${delimiter}"`,
      );
    }
    rows.push({
      place,
      measures,
      cells: Object.fromEntries(columns.flatMap((column, j) => (column ? [[column, cells[j]]] : []))),
    });
  }
  return { rows, ignored: [...headings.filter((heading, i) => heading && !columns[i]), ...skipped] };
}
