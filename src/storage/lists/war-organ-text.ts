import { leaveSizeOpen, type ArmyList, type Entry } from './entry';
import { isArm } from './model-names';
import { readOutline, type Twig } from './outline';
import { Reading } from './reading';
import { counted, POINTS, pointsIn, unwrapped, withoutPrice, type Line } from './text-lines';
import { HONOUR, SIGNATURE } from './words';

/** A nickname may stand before the price. */
const PRICED = new RegExp(`^(.+?)(?: \\[[^\\]]+\\])? [([]${POINTS}[)\\]]$`, 'i');
const TITLE = new RegExp(`^(.+?) \\[${POINTS}\\]$`, 'i');
const MODELS = /^(\d{1,6}) ([^,]+?) with (.+)$/;
const SETTING = /^(battle size|detachments?( choice)?|force dispositions?):/i;

/** Its other layout is the Warhammer app's, with counts such as "2x". */
export const isWarOrganText = (lines: readonly Line[]): boolean =>
  (lines.some(({ text }) => /^created with warorgan/i.test(text)) ||
    (TITLE.test(lines[0]?.text ?? '') && /^battle size:/i.test(lines[2]?.text ?? ''))) &&
  lines.every(({ bullet, text }) => !bullet || counted(text)[0] === undefined);

/** Such as "2 Long guns, Cudgel and Old pipe [+10 points]", for each of `models`. Only an enhancement has a price. */
function wargearIn(entry: Entry, text: string, models: number): Twig[] {
  return text.split(/ ?, | and /).flatMap((written) => {
    const [count = 1, name] = counted(withoutPrice(written), true);
    if (!HONOUR.test(name) && written === withoutPrice(written)) return { name, count: count * models, below: [] };
    entry.rules.push(name);
    return [];
  });
}

function twigsIn(entry: Entry, text: string): Twig[] {
  const [, count, name, wargear] = MODELS.exec(text) ?? [];
  if (!name || isArm(name)) return wargearIn(entry, text, 1);
  return [{ name, count: Number(count), below: wargearIn(entry, wargear!, Number(count)) }];
}

const begins = (text: string, before: string): boolean =>
  PRICED.test(before) || [PRICED, SETTING, SIGNATURE].some((start) => start.test(text));

/** WarOrgan's own text, with a line for each kind of model. Players name and fill its groups freely, so those join nobody. */
export function readWarOrganText(written: readonly Line[], fileName: string): ArmyList {
  const lines = unwrapped(written, begins);
  const reading = new Reading(fileName);
  const outlines = new Map<Entry, Twig[]>();
  const doubted: Entry[] = [];
  let entry: Entry | undefined;
  for (const [i, line] of lines.entries()) {
    const { bullet, text } = line;
    const isTitle = i === 0 && !lines[1]?.bullet;
    const [, name, price] = (!bullet && PRICED.exec(text)) || [];
    const isFaction = i === 1 && reading.title !== '' && !name;
    if (isFaction || SETTING.test(text) || reading.frames(line)) continue;
    if (name && isTitle) [reading.title, reading.stated.points] = [name, pointsIn(price)];
    else if (name) outlines.set((entry = reading.add(name, pointsIn(price), line)), []);
    else if (bullet && entry) outlines.get(entry)!.push(...twigsIn(entry, text));
    else {
      reading.skip(line);
      // That line, or the bullets under it, may be more of the unit's models.
      if (entry && (MODELS.test(text.replace(/^.*• /, '')) || lines[i + 1]?.bullet)) doubted.push(entry);
      entry = undefined;
    }
  }
  for (const [one, outline] of outlines) readOutline(one, outline, {});
  doubted.forEach(leaveSizeOpen);
  reading.markDefaults('seldom');
  return reading.finish('WarOrgan text', 'w40k');
}
