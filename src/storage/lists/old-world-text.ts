import { splitOutside } from '../../game/army/weapon-text';
import type { ArmyList, Entry } from './entry';
import { Reading } from './reading';
import { BRACKETED, counted, pointsIn, type Line } from './text-lines';
import { HONOUR } from './words';

const UNIT = new RegExp(`^(.+?) ${BRACKETED}$`, 'i');
/** The simple export has a line for each unit, which ends in its price. */
const SIMPLE = /^(.+) - (\d+)$/;
const HEADING = /^(\+\+ .* \+\+$|#+ )/;
const CORE = /^\+\+ (core|special|rare)( units)? \[/i;
const PROFILE = /^\[.*\]( |$)/;

export const isOldWorldText = (lines: readonly Line[]): boolean =>
  lines.some(({ text }) => /old.world.builder/i.test(text) || CORE.test(text)) &&
  !lines.some(({ text }) => text.includes(']:'));

/** Old World Builder's text. A number before a unit's name is its size, command models included. */
export function readOldWorldText(lines: readonly Line[], fileName: string): ArmyList {
  const reading = new Reading(fileName);
  const units: { entry: Entry; size: number; options: string[] }[] = [];
  for (const line of lines) {
    const { bullet, text } = line;
    const [, named, price] = UNIT.exec(text.replace(/^#+ /, '')) ?? SIMPLE.exec(text) ?? [];
    const unit = units.at(-1);
    if (named && line === lines[0] && counted(named, true)[0] === undefined && UNIT.test(text))
      [reading.title, reading.stated.points] = [named, pointsIn(price)];
    else if (HEADING.test(text) || PROFILE.test(text) || reading.frames(line)) continue;
    else if (named) {
      const [first = '', ...options] = splitOutside(named, /,/g);
      const [size = 1, name] = counted(first, true);
      units.push({ entry: reading.add(name, pointsIn(price), line), size, options });
    } else if (unit && bullet) unit.options.push(text);
    else if (unit || !/old world/i.test(text)) reading.skip(line);
  }
  for (const { entry, size, options } of units) {
    entry.rules.push(...options.filter((option) => HONOUR.test(option)));
    const items = options
      .filter((option) => !HONOUR.test(option))
      .map((option) => counted(option))
      .map(([total = size, name]) => ({ name, total }));
    // Beasts and fanatics come with wargear of their own, and may or may not stand in the unit.
    if (options.some((option) => /^\d+x .*\[/.test(option))) entry.items.push(...items);
    else entry.kinds.push({ name: entry.name, size, items });
  }
  reading.markDefaults('sometimes');
  return reading.finish('Old World Builder text', 'old-world');
}
