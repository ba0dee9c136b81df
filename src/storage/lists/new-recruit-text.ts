import { leaveSizeOpen, type ArmyList, type Entry } from './entry';
import { joinWrittenOut, linkIn } from './joining';
import { isUnitsName, namesModel } from './model-names';
import { hasTournamentHeader, Reading, TOURNAMENT_HEADER } from './reading';
import { BRACKETED, counted, pointsIn, sized, unwrapped, wargearOf, withoutPrice, type Line } from './text-lines';
import { ATTACHED_UNIT, HONOUR, SIGNATURE } from './words';

const UNIT = new RegExp(`^(.+?) ${BRACKETED}(?::? ?(.*))$`, 'i');
const TITLE = new RegExp(`^(?:.* - )?(.+?) - ${BRACKETED}$`, 'i');
const HEADING = /^(#+ |\+\+ )/;
const NO_UNITS = /^#* ?(configuration|reference|army composition|faction terrain|manifestation)/i;
/** In other games these may be further models, or ranks that some of the unit's models are given. */
const COMMAND = /champion|musician|standard|banner|command/i;

/** Other builders put prices in square brackets too, but with neither these headings nor a colon after the price. */
export function isNewRecruitText(lines: readonly Line[]): boolean {
  const units = lines.filter(({ bullet, text }) => !bullet && !HEADING.test(text) && UNIT.test(text));
  const isSigned = lines.some(({ text }) => /^#+ (\+\+|.*\]$)|newrecruit\.eu/i.test(text));
  return units.length > 0 && (isSigned || 2 * units.filter(({ text }) => text.includes(']:')).length >= units.length);
}

const begins = (text: string): boolean =>
  [HEADING, SIGNATURE, TOURNAMENT_HEADER, /^[^,[]+ \[\d[^\]]*\](:|$)/].some((start) => start.test(text)) ||
  linkIn(text) !== undefined;

function gameOf(lines: readonly Line[]): string {
  const says = (words: RegExp): boolean => lines.some(({ text }) => words.test(text));
  if (says(/\+\+.*(regiment|general.s handbook)|^battle formation/i)) return 'aos';
  const is40k = says(/\+\+ army roster|^battle size|^#* ?(detachment|epic hero|battleline|dedicated transport)/i);
  return is40k || hasTournamentHeader(lines) ? 'w40k' : 'other';
}

/** A unit with no bullets is one model, unless its own line counts them. */
function addLoneKind(entry: Entry): void {
  const { name, items, kinds } = entry;
  const models = items.filter((one) => one.total > 1 && (namesModel(one.name, name) || isUnitsName(one.name, name)));
  if (models.length === 0) kinds.push({ name, size: 1, items: items.splice(0) });
  else if (models.length === items.length)
    kinds.push(...items.splice(0).map((one) => ({ name: one.name, size: one.total, items: [] })));
}

/** New Recruit's own text and markdown: headings with #, prices in square brackets, and a bullet for each kind of model. */
export function readNewRecruitText(written: readonly Line[], fileName: string): ArmyList {
  const lines = unwrapped(written, begins);
  const [reading, game] = [new Reading(fileName), gameOf(lines)];
  const [doubted, stated] = [new Set<Entry>(), new Set<Entry>()];
  let skipping = false;
  let entry: Entry | undefined;
  for (const line of lines) {
    const { bullet, text } = line;
    const link = linkIn(text);
    const [, listName, total] = (reading.entries.length === 0 && TITLE.exec(text)) || [];
    const [, name, price, gear] = ((link || !bullet) && UNIT.exec(link?.other ?? text)) || [];
    const [count, model] = counted(text);
    if (listName) [reading.title, reading.stated.points] = [listName, pointsIn(total)];
    else if (reading.frames(line)) entry = undefined;
    else if (ATTACHED_UNIT.test(text.replace(HEADING, ''))) {
      reading.joining.openParty(price ? pointsIn(price) : undefined);
      [entry, skipping] = [undefined, false];
    } else if (HEADING.test(text)) {
      reading.joining.closeParty();
      [entry, skipping] = [undefined, NO_UNITS.test(text)];
    } else if (skipping) reading.points += pointsIn(price);
    else if (entry && HONOUR.test(text)) entry.rules.push(withoutPrice(text));
    else if (name) {
      const [[size, bare], above] = [sized(name), entry];
      entry = reading.add(bare, pointsIn(price), line);
      if (size) {
        entry.kinds.push({ name: bare, size, items: wargearOf(entry, gear!, size) });
        stated.add(entry);
      } else entry.items.push(...wargearOf(entry, gear!, 1));
      if (above && link) joinWrittenOut(above, link, entry);
    } else if (entry && reading.joining.hear(entry, text)) continue;
    else if (entry && bullet && count !== undefined) {
      const [kind, ...carried] = withoutPrice(model).split(/: ?/);
      if (stated.delete(entry)) entry.items.push(...entry.kinds.pop()!.items);
      const items = wargearOf(entry, carried.join(': ').replace(/^\d+ with /, ''), count);
      entry.kinds.push({ name: kind!, size: count, items });
      if (game === 'other' && COMMAND.test(kind!)) doubted.add(entry);
    } else {
      reading.skip(line);
      if (entry && !stated.has(entry) && (bullet || count !== undefined)) doubted.add(entry);
    }
  }
  // A last line that ends in a colon has lost its models.
  if (entry && lines.at(-1)!.text.endsWith(']:')) doubted.add(entry);
  for (const one of reading.entries) {
    if (doubted.has(one)) leaveSizeOpen(one);
    else if (one.kinds.length === 0 && (game === 'w40k' || one.items.length > 0)) addLoneKind(one);
  }
  if (game !== 'aos') reading.markDefaults('sometimes');
  return reading.finish('New Recruit text', game);
}
