import { splitOutside } from '../../game/army/weapon-text';
import { leaveSizeOpen, type ArmyList, type Entry } from './entry';
import { isArm, isPlural, namesModel } from './model-names';
import { readOutline, treeOf, type Twig } from './outline';
import { Reading } from './reading';
import { BRACKETED, counted, pointsIn, withoutPrice, type Line } from './text-lines';
import { CHARACTERS, HONOUR } from './words';

const UNIT = new RegExp(`^(.+?) ${BRACKETED}(?:: ?(.*))?$`, 'i');
const DOTTED = /^((?:\. )+)(.+)$/;
const FORCE = /^\+\+ (.+?)(?: \[.*\])? \+\+$/;
const SLOT = /^\+ (.+?) (?:\[.*\] )?\+(?: \[.*\])?$/;
const NO_UNITS = /^(configuration|stratagems|game options|allegiance)/i;
/** The full summary spells out each unit's rules and profiles. */
const DETAIL = /^(categories|rules|profiles|abilities|unit|weapon|(ranged|melee) weapons) ?:/i;

export const isBattleScribeText = (lines: readonly Line[]): boolean =>
  lines.some(({ text }) => FORCE.test(text)) &&
  lines.some(({ text }) => SLOT.test(text) || DOTTED.test(text) || /^created with battlescribe/i.test(text));

/** Its counts are all that the unit has, not each model's share. */
function twigsIn(entry: Entry, text: string, each: number): Twig[] {
  return splitOutside(text, /,/g).flatMap((part) => {
    const [count = each, name] = counted(part);
    if (HONOUR.test(name)) entry.rules.push(name);
    return HONOUR.test(name) ? [] : { name, count, below: [] };
  });
}

/** BattleScribe's text summary: slots between plus signs, and a dot for each level under a unit. */
export function readBattleScribeText(lines: readonly Line[], fileName: string): ArmyList {
  const reading = new Reading(fileName);
  const units: { entry: Entry; own: Twig[]; dotted: { twig: Twig; depth: number }[]; slot: string }[] = [];
  let [slot, game] = ['', 'other'];
  let unit: (typeof units)[number] | undefined;
  for (const line of lines) {
    const [, dots = '', text = line.text] = DOTTED.exec(line.text) ?? [];
    const [, name, price, gear = ''] = UNIT.exec(text) ?? [];
    const [force, heading] = [FORCE.exec(text)?.[1], SLOT.exec(text)?.[1]];
    if (force !== undefined || heading !== undefined) {
      [unit, slot] = [undefined, heading ?? ''];
      if (force && !reading.frames(line)) reading.title ||= /\((?:.* - )?(.+)\)/.exec(force)?.[1] ?? force;
      if (/^army roster/i.test(force ?? '')) game = 'w40k';
    } else if (NO_UNITS.test(slot)) reading.points += dots ? 0 : pointsIn(price);
    else if (DETAIL.test(text) || reading.frames(line)) continue;
    else if (unit && dots) {
      const [head, ...rest] = withoutPrice(text).split(': ');
      // "B: 1 axe, 7 clubs" is one option's name.
      const [[count = 1, what], carried] = head!.length > 1 ? [counted(head!), rest.join(': ')] : [counted(text), ''];
      if (HONOUR.test(what)) unit.entry.rules.push(what);
      else
        unit.dotted.push({
          twig: { name: what, count, below: twigsIn(unit.entry, carried, count) },
          depth: dots.length,
        });
    } else if (name) {
      const entry = reading.add(name, pointsIn(price), line);
      units.push((unit = { entry, own: twigsIn(entry, withoutPrice(gear), 1), dotted: [], slot }));
    } else reading.skip(line);
  }
  for (const { entry, own, dotted, slot: under } of units) {
    const tree = treeOf(dotted);
    const isSquad = [...own, ...dotted.map(({ twig }) => twig)].some(({ name }) => namesModel(name, entry.name));
    // A line with nothing to it may be a model with its default weapons, or wargear.
    const isUnclear =
      isSquad && tree.some((one) => !one.below[0] && !namesModel(one.name, entry.name) && !isArm(one.name));
    const isLone = !isSquad && (CHARACTERS.test(under) || !isPlural(entry.name));
    readOutline(entry, [...own, ...tree], { hasChoices: isSquad || isLone || tree.length > 0, isCharacter: isLone });
    if (isUnclear) leaveSizeOpen(entry);
  }
  reading.markDefaults('always');
  const doubt =
    'This summary leaves out a model that has no options, so check the sizes. The roster (.rosz) has them all.';
  return reading.finish('BattleScribe text', game, doubt);
}
