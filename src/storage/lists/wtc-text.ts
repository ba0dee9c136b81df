import { modelsIn } from '../../game/army/army';
import { armyOf, newEntry, type ArmyList, type Entry, type Kind } from './entry';
import {
  counted,
  factionIn,
  HONOUR,
  isAboutJoining,
  joinAsTold,
  POINTS,
  pointsIn,
  shortfall,
  SIGNATURE,
  totalIn,
  TOURNAMENT_HEADER,
  unread,
  unwrapped,
  wargearOf,
  withoutPrice,
  type Line,
} from './text-lines';

const UNIT = new RegExp(`^(?:\\p{L}+\\d+ ?: ?)?(\\d{1,6})x ([^:]+?) \\(${POINTS}[^)]*\\):? ?(.*)$`, 'iu');
const WITH = /^(\d{1,6}) with (.*)$/;
const SECTION = /^\p{Lu}[\p{Lu} ]+$/u;

const PRICED = new RegExp(`\\(${POINTS}\\)(:|$)`, 'i');

/** The app's text may price a counted weapon too, but it never counts a unit. */
export function isWtcText(lines: readonly Line[]): boolean {
  const plain = lines.filter(({ bullet }) => !bullet).map(({ text }) => text);
  const counting = plain.filter((text) => UNIT.test(text)).length;
  return counting > 0 && counting >= plain.filter((text) => PRICED.test(text)).length - counting;
}

const begins = (text: string): boolean =>
  [TOURNAMENT_HEADER, WITH, SECTION, SIGNATURE, /^\p{L}+\d* ?: /u, /^\d+x [^,(]+\(\d/].some((start) =>
    start.test(text),
  ) || isAboutJoining(text);

/** Models that a line has announced, and what later lines say that some of them carry. */
interface Batch {
  readonly name: string;
  readonly size: number;
  readonly armed: Kind[];
}

interface Unit {
  readonly entry: Entry;
  /** The whole unit comes first, and then each kind of model that it lists. */
  readonly batches: Batch[];
}

function arm({ entry, batches }: Unit, text: string): void {
  const { name, size, armed } = batches.at(-1)!;
  for (const part of text.split(/, (?=\d+ with )/)) {
    const [, count = size, gear = part] = WITH.exec(part) ?? [];
    armed.push({ name, size: Number(count), items: wargearOf(entry, gear, Number(count)) });
  }
}

/** Cut to the stated number of models, or made up to it with unarmed ones. */
function madeUpTo({ name, size }: Batch, kinds: readonly Kind[]): Kind[] {
  const lacking = size - modelsIn(kinds);
  if (lacking < 0) return [{ name, size, items: kinds.flatMap(({ items }) => items) }];
  return [...kinds, { name, size: lacking, items: [] }];
}

function finished({ entry, batches: [whole, ...listed] }: Unit): Entry {
  const kinds = listed.flatMap((batch) => madeUpTo(batch, batch.armed));
  const shared = whole!.armed
    .flatMap(({ items }) => items)
    .map((item) => ({ ...item, total: Math.ceil(item.total / whole!.size) }));
  entry.kinds.push(...madeUpTo(whole!, listed.length > 0 ? kinds : whole!.armed));
  if (listed.length > 0) entry.items.push(...shared);
  return entry;
}

/** The World Team Championship layout, full or compact, as New Recruit writes it. Here "3x" counts models. */
export function readWtcText(written: readonly Line[], fileName: string): ArmyList {
  const [units, ignored, joining]: [Unit[], string[], [Entry, string][]] = [[], [], []];
  let [faction, stated, points] = ['', 0, 0];
  for (const line of unwrapped(written, begins)) {
    const { bullet, text } = line;
    const [, size, name, price, gear] = (!bullet && UNIT.exec(text)) || [];
    const [count, model] = counted(text);
    const unit = units.at(-1);
    if (name) {
      units.push({ entry: newEntry(name), batches: [{ name, size: Number(size), armed: [] }] });
      points += pointsIn(price);
      if (gear) arm(units.at(-1)!, gear);
    } else if (TOURNAMENT_HEADER.test(text)) {
      faction ||= factionIn(text);
      stated ||= totalIn(text);
    } else if (unit && bullet && count !== undefined) {
      const [kind, ...carried] = withoutPrice(model).split(/: ?/);
      unit.batches.push({ name: kind!, size: count, armed: [] });
      if (carried[0]) arm(unit, carried.join(': '));
    } else if (unit && WITH.test(text)) arm(unit, text);
    else if (unit && HONOUR.test(text)) unit.entry.rules.push(withoutPrice(text));
    else if (unit && isAboutJoining(text)) joining.push([unit.entry, text]);
    else if (!SECTION.test(text) && !SIGNATURE.test(text)) ignored.push(unread(line));
  }
  const entries = units.map(finished);
  joinAsTold(entries, joining);
  const army = armyOf(faction || fileName, 'w40k', entries);
  return { format: 'WTC text', armies: [army], ignored, warnings: shortfall(stated, points) };
}
