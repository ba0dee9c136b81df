import type { ArmyList, Entry } from './entry';
import { Reading } from './reading';
import { counted, pointsIn, type Line } from './text-lines';
import { SIGNATURE } from './words';

const TITLE = /^(.*?) ?\(?(\d[\d,.]*) ?\/ ?\d[\d,.]* ?(?:pts|points)\)?$/i;
/** New Recruit's, which only the battle pack after it tells from a unit. */
const TITLE_AND_PACK = /^(.*?) \((\d[\d,.]*) ?(?:pts|points)\) - \S/i;
const UNIT = /^(.+?) \((\d+)(?: ?(?:pts|points))?\)\**$/i;
const SURCHARGE = /^auxiliar.*\(\+(\d+) /i;
const MODELS = / \((\d+) (?:models?|figurines?)\)$/i;
const RENOWN = /^r[eé]giments? (of renown|de renom)/i;
const REGIMENT =
  /^(general.s regiment|r[eé]giments?( \d+| du g[eé]n[eé]ral)?|auxiliar(y( units)?|ies)|unités auxiliaires)$/i;
const TERRAIN = /^(faction terrain|terrain de faction)/i;
/** The army's own choices, above its regiments. */
const CHOICE =
  /^(drops|auxiliaries|wounds|battle tactics? cards|app|(spell|prayer|manifestation) lore) ?[:-]|^general.s handbook/i;

export const isAosAppText = (lines: readonly Line[]): boolean =>
  lines.some(({ text }) => REGIMENT.test(text) || RENOWN.test(text) || /age of sigmar ?: /i.test(text)) &&
  lines.some(({ text }) => UNIT.test(text)) &&
  !lines.some(({ text }) => /\[\d+ ?pts\]/.test(text));

function addUnit(reading: Reading, written: string, line: Line): Entry {
  const [count, name] = counted(written);
  const size = count ?? Number(MODELS.exec(name)?.[1] ?? 0);
  const entry = reading.add(name.replace(MODELS, ''), 0, line);
  if (size > 0) entry.kinds.push({ name: entry.name, size, items: [] });
  return entry;
}

/** The text that the Age of Sigmar app exports, and New Recruit after it. It seldom says how many models a unit has, and never its weapons. */
export function readAosAppText(lines: readonly Line[], fileName: string): ArmyList {
  const reading = new Reading(fileName);
  const { entries } = reading;
  // Before the fourth edition there were no regiments, and units could start anywhere.
  const hasRegiments = lines.some(({ text }) => REGIMENT.test(text) || RENOWN.test(text));
  let section: 'top' | 'regiment' | 'renown' | 'rest' = 'top';
  /** A regiment of renown has the price, and its units follow with none. */
  let hired: Entry | undefined;
  for (const line of lines) {
    const { bullet, text } = line;
    const [, name, price] = (!bullet && UNIT.exec(text)) || [];
    const [, title, total] =
      (section === 'top' && !reading.title && (TITLE.exec(text) ?? TITLE_AND_PACK.exec(text))) || [];
    // The total takes in lores, terrain and the charge for auxiliaries.
    reading.points += pointsIn(price ?? SURCHARGE.exec(text)?.[1]);
    if (title !== undefined) [reading.title, reading.stated.points] = [title, pointsIn(total)];
    else if (SIGNATURE.test(text)) [section, reading.signed] = ['rest', true];
    else if (RENOWN.test(text)) section = 'renown';
    else if (REGIMENT.test(text)) section = 'regiment';
    else if (TERRAIN.test(text)) section = 'rest';
    else if (CHOICE.test(text)) continue;
    else if (name && (section === 'top' ? !hasRegiments : section !== 'rest')) {
      addUnit(reading, name, line);
      hired = section === 'renown' ? entries.at(-1) : undefined;
    } else if (
      section === 'renown' &&
      hired &&
      (!bullet || entries.at(-1) === hired) &&
      !/[.:]$|^legends$/i.test(text)
    ) {
      if (entries.at(-1) === hired) entries.pop();
      addUnit(reading, text, line);
    } else if (bullet && section !== 'rest' && entries.length > 0) entries.at(-1)!.rules.push(text);
    else reading.skip(line);
  }
  const doubt = reading.signed ? undefined : 'The app’s closing line is missing. Is the list cut off?';
  return reading.finish('Age of Sigmar app text', 'aos', doubt);
}
