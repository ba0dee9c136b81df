import { splitOutside } from '../../game/army/weapon-text';
import type { ArmyList, Entry } from './entry';
import { Reading } from './reading';
import { counted, unwrapped, type Line } from './text-lines';

const UNIT = /^(.+?) \[(\d{1,6})\] Q(\d)\+ D(\d)\+(?: ?\| ?(\d+) ?pts)?(?: ?\| ?\d+ ?XP)? ?\|? ?(.*)$/i;
const TITLE = /^\+\+ (.*?)(?: \(v[\d.]+\))? \[(?:\S+ )?(\d+) ?pts\](?: \[(\d+) units?\])?/i;
const JOINED = /^[|#] ?joined to:?$/i;
const WEAPON = /^([^(]+?) ?\((?:(\d+) ?(?:["″”“]|'') ?, ?)?A\d+(?:, ?(.*))?\)$/;
const GRANTING = /^([^(]+?) ?\((.*\p{L}.*)\)$/u;

export const isArmyForgeText = (lines: readonly Line[]): boolean => lines.some(({ text }) => UNIT.test(text));

const itemsIn = (text: string): string[] => splitOutside(text, /,/g);

/** Weapons, rules, and equipment that grants either in brackets. A rule that only some models have keeps its count. */
function equip(entry: Entry, text: string, carriers?: number): void {
  const { size, items } = entry.kinds[0]!;
  for (const written of itemsIn(text)) {
    const [count = carriers, thing] = counted(written);
    const [, weapon, range = '0', rules = ''] = WEAPON.exec(thing) ?? [];
    const [, equipment, granted] = GRANTING.exec(thing) ?? [];
    if (weapon) items.push({ name: weapon, range: Number(range), rules: itemsIn(rules), total: count ?? 1 });
    else if (equipment) equip(entry, granted!, count);
    else entry.rules.push(count !== undefined && count < size ? `${count}x ${thing}` : thing);
  }
}

/** Army Forge's "Share as text": a line for each unit, and one for its weapons. */
export function readArmyForgeText(written: readonly Line[], fileName: string): ArmyList {
  const reading = new Reading(fileName);
  let [copies, leaders]: [Entry[], Entry[]] = [[], []];
  const begins = (text: string, before: string): boolean =>
    UNIT.test(text) ||
    JOINED.test(text) ||
    TITLE.test(text) ||
    // The weapons' line follows its unit's, however long that is.
    (UNIT.test(before) && !before.endsWith(',') && /^[^,(]+\((\d+\W+)?A\d/.test(text) && !/\([^)]*$/.test(before));
  for (const line of unwrapped(written, begins)) {
    const { text } = line;
    const [, listName, total, units] = TITLE.exec(text) ?? [];
    const [, named, size, quality, defense, price = '0', rules] = UNIT.exec(text) ?? [];
    if (listName !== undefined) {
      [reading.title, reading.stated.points] = [listName, Number(total)];
      if (units) reading.stated.units = Number(units);
    } else if (named) {
      const [count = 1, name] = counted(named);
      const stats = { quality: Number(quality), defense: Number(defense) };
      copies = Array.from({ length: count }, () => reading.add(name, Number(price), line));
      for (const { kinds } of copies) kinds.push({ name, size: Number(size), stats, items: [] });
      for (const [i, leader] of leaders.splice(0).entries()) leader.joins = copies[i] ?? copies[0];
      for (const entry of copies) equip(entry, rules!);
    } else if (JOINED.test(text)) leaders = [...copies];
    else if (copies.length > 0 && itemsIn(text).some((item) => WEAPON.test(item))) {
      const [whole, broken] = [/\)$/, /[^)]$/].map((end) => itemsIn(text).filter((item) => end.test(item)));
      for (const entry of copies) equip(entry, whole!.join(', '));
      if (broken!.length > 0) reading.skip({ ...line, text: broken!.join(', ') });
    } else reading.skip(line);
  }
  return reading.finish('Army Forge text', 'opr');
}
