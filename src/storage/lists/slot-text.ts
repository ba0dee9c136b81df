import { modelsIn } from '../../game/army/army';
import { splitOutside } from '../../game/army/weapon-text';
import { leaveSizeOpen, type ArmyList, type Entry, type Item } from './entry';
import { Reading } from './reading';
import { BRACKETED, counted, pointsIn, unwrapped, type Line } from './text-lines';
import { HONOUR } from './words';

const UNIT = new RegExp(
  `^(\\| ?)?\\p{L}[\\p{L}’' -]*? ?\\d+ ?: ?(?:\\[(\\p{L}+)\\] )?([^[]+?) ?${BRACKETED},? ?(.*)$`,
  'iu',
);
const PRICED = new RegExp(BRACKETED, 'i');
const BELOW = /^(?:\| ?)?-{2,} ?(.+)$/;

/** New Recruit may number its characters so too, but it puts a colon after the price. */
export function isSlotText(lines: readonly Line[]): boolean {
  const priced = lines.filter(({ text }) => PRICED.test(text));
  return 2 * priced.filter(({ text }) => UNIT.test(text) && !text.includes(']:')).length > priced.length;
}

/** Each thing may have its own price after it. */
const partsOf = (text: string): string[] => splitOutside(text.replace(/ ?\([-+*\d ]+\)/g, ''), /,/g);

/** The counts are all that the models have between them. */
function itemsOf(entry: Entry, parts: readonly string[]): Item[] {
  entry.rules.push(...parts.filter((part) => HONOUR.test(part)));
  return parts
    .filter((part) => !HONOUR.test(part))
    .map((part) => counted(part, true))
    .map(([total = 1, name]) => ({ name, total }));
}

/** The layout of French tournaments: `Infanterie 1 : 10 Name [150pts] wargear`, and a bar before a unit that joins it. */
export function readSlotText(written: readonly Line[], fileName: string): ArmyList {
  const reading = new Reading(fileName);
  const units: { entry: Entry; size?: number; items: Item[] }[] = [];
  let host: Entry | undefined;
  for (const line of unwrapped(
    written,
    (text, before) => !before.endsWith(',') || UNIT.test(text) || BELOW.test(text),
  )) {
    const [, bar, role, named, price, gear] = UNIT.exec(line.text) ?? [];
    const [below, entry] = [BELOW.exec(line.text)?.[1], units.at(-1)?.entry];
    if (named) {
      const [first = '', ...early] = partsOf(named);
      const [size, name] = counted(first, true);
      const added = reading.add(name, pointsIn(price), line);
      units.push({ entry: added, size, items: itemsOf(added, [...early, ...partsOf(gear!)]) });
      if (bar || role) added.joins = host;
      else host = added;
    } else if (entry && below && /^[^,]+:/.test(below)) entry.rules.push(...partsOf(below));
    else if (entry && below) {
      const [first = '', ...carried] = partsOf(below);
      const [size = 1, name] = counted(first, true);
      entry.kinds.push({ name, size, items: itemsOf(entry, carried) });
    } else if (!reading.frames(line) && (entry || !line.text.includes(':'))) reading.skip(line);
  }
  // The models that have lines of their own are among those counted. With no count, they may be all or only some.
  for (const { entry, size, items } of units) {
    const rest = (size ?? 1) - modelsIn(entry.kinds);
    if (rest > 0) entry.kinds.push({ name: entry.name, size: rest, items });
    else {
      entry.items.push(...items);
      if (rest < 0 || !size) leaveSizeOpen(entry);
    }
  }
  reading.markDefaults('always');
  return reading.finish('Tournament text', 'w40k');
}
