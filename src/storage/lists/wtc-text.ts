import { modelsIn } from '../../game/army/army';
import type { ArmyList, Entry, Kind } from './entry';
import { joinWrittenOut, linkIn } from './joining';
import { hasTournamentHeader, Reading, TOURNAMENT_HEADER } from './reading';
import { counted, POINTS, pointsIn, unwrapped, wargearOf, withoutPrice, type Line } from './text-lines';
import { ATTACHED_UNIT, HONOUR, SIGNATURE } from './words';

const UNIT = new RegExp(`^(?:\\p{L}+\\d+ ?: ?)?(\\d{1,6})x ([^:]+?) \\(${POINTS}[^)]*\\):? ?(.*)$`, 'iu');
/** Players edit these lists, and may leave out a character's count. */
const CHARACTER = /^Char\d+ ?: ?(?=\p{L})/u;
const WITH = /^(\d{1,6}) with (.*)$/;
const SECTION = /^\p{Lu}[\p{Lu} ]+$/u;

const PRICED = new RegExp(`\\(${POINTS}\\)(:|$)`, 'i');

const isFor40k = (lines: readonly Line[]): boolean =>
  hasTournamentHeader(lines) || lines.some(({ text }) => /^Char\d+ ?:|\bwarlord\b/i.test(text));

/** The app's text may price a counted weapon too, but it never counts a unit. */
export function isWtcText(lines: readonly Line[]): boolean {
  const plain = lines.filter(({ bullet }) => !bullet).map(({ text }) => text);
  const counting = plain.filter((text) => UNIT.test(text)).length;
  const others = plain.filter((text) => PRICED.test(text) && !ATTACHED_UNIT.test(text)).length - counting;
  // In a list that is typed by hand, "3x" may as well count units.
  const countsModels =
    isFor40k(lines) || lines.some(({ bullet, text }) => (bullet ? /^\d+x / : /(^|: )\d+ with |newrecruit/).test(text));
  return counting > 0 && counting >= others && countsModels;
}

const begins = (text: string): boolean =>
  [TOURNAMENT_HEADER, WITH, SECTION, SIGNATURE, ATTACHED_UNIT, /^\p{L}+\d* ?: /u, /^\d+x [^,(]+\(\d/].some((start) =>
    start.test(text),
  ) || linkIn(text) !== undefined;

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

function finish({ entry, batches: [whole, ...listed] }: Unit): void {
  const kinds = listed.flatMap((batch) => madeUpTo(batch, batch.armed));
  const shared = whole!.armed
    .flatMap(({ items }) => items)
    .map((item) => ({ ...item, total: Math.ceil(item.total / whole!.size) }));
  entry.kinds.push(...madeUpTo(whole!, listed.length > 0 ? kinds : whole!.armed));
  if (listed.length > 0) entry.items.push(...shared);
}

/** The World Team Championship layout, full or compact, as New Recruit writes it. Here "3x" counts models. */
export function readWtcText(written: readonly Line[], fileName: string): ArmyList {
  const [reading, units] = [new Reading(fileName), [] as Unit[]];
  for (const line of unwrapped(written, begins)) {
    const { bullet, text } = line;
    const link = linkIn(text);
    const [, size, name, price, gear] =
      ((link || !bullet) && UNIT.exec(link?.other ?? text.replace(CHARACTER, (label) => `${label}1x `))) || [];
    const [count, model] = counted(text);
    const unit = units.at(-1);
    if (name) {
      const entry = reading.add(name, pointsIn(price), line);
      units.push({ entry, batches: [{ name, size: Number(size), armed: [] }] });
      if (gear) arm(units.at(-1)!, gear);
      if (unit && link) joinWrittenOut(unit.entry, link, entry);
    } else if (reading.frames(line)) continue;
    else if (ATTACHED_UNIT.test(text)) reading.joining.openParty(pointsIn(PRICED.exec(text)?.[1]) || undefined);
    else if (SECTION.test(text)) reading.joining.closeParty();
    else if (unit && bullet && count !== undefined) {
      const [kind, ...carried] = withoutPrice(model).split(/: ?/);
      unit.batches.push({ name: kind!, size: count, armed: [] });
      if (carried[0]) arm(unit, carried.join(': '));
    } else if (unit && WITH.test(text)) arm(unit, text);
    else if (unit && HONOUR.test(text)) unit.entry.rules.push(withoutPrice(text));
    else if (!unit || !reading.joining.hear(unit.entry, text)) reading.skip(line);
  }
  units.forEach(finish);
  reading.markDefaults('sometimes');
  return reading.finish('WTC text', isFor40k(written) ? 'w40k' : 'other');
}
