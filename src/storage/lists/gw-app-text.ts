import { readBlocks, type Block } from './bullets';
import type { ArmyList } from './entry';
import { joinWrittenOut, linkIn } from './joining';
import { hasTournamentHeader, Reading, TOURNAMENT_HEADER } from './reading';
import { counted, POINTS, pointsIn, sized, unwrapped, withoutPrice, type Line } from './text-lines';
import { ATTACHED_UNIT, BATTLE_SIZE, CHARACTERS, HONOUR, SECTION, SIGNATURE } from './words';

const PRICED = new RegExp(`^(.+?) ?\\(${POINTS}\\)(?::| · (.*))?$`, 'i');
const HAS_PRICE = new RegExp(POINTS, 'i');
/** The app counts a detachment's points too. */
const DETACHMENT = /\(\d \S+ (de|di) [^)]*\)$/i;

const isHeading = ({ bullet, text }: Line): boolean =>
  !bullet && (SECTION.test(text) || CHARACTERS.test(text) || /^(\p{Lu}[\p{Lu} ]+:?|[\p{L}:'’ -]{3,50}:)$/u.test(text));
const isPriced = ({ bullet, text }: Line): boolean =>
  !bullet && PRICED.test(text) && !TOURNAMENT_HEADER.test(text) && !HONOUR.test(text) && !DETACHMENT.test(text);
const isDetail = (line: Line | undefined): boolean =>
  line !== undefined && (line.bullet !== undefined || (counted(line.text, true)[0] !== undefined && !isPriced(line)));

/** ListForge ends its headings with a colon, and counts nothing that there is one of. */
function isListForge(lines: readonly Line[]): boolean {
  const ones = lines.filter(({ text }) => /^1x? /.test(text));
  const uncounted = lines.filter(({ bullet, text }) => bullet && /^\p{L}[^:]*$/u.test(text) && !HONOUR.test(text));
  return (
    ones.length <= uncounted.length &&
    lines.some((line) => isHeading(line) && line.text.endsWith(':')) &&
    lines.some(
      ({ text }) => PRICED.exec(text)?.[1]!.includes(' - ') || SECTION.test(text) || /^factions used:/i.test(text),
    )
  );
}

const namesItself = (lines: readonly Line[]): boolean =>
  hasTournamentHeader(lines) ||
  isListForge(lines) ||
  lines.some(
    ({ text }) =>
      SECTION.test(text) ||
      ATTACHED_UNIT.test(text) ||
      (SIGNATURE.test(text) && /\bapp/i.test(text)) ||
      BATTLE_SIZE.test(PRICED.exec(text)?.[1] ?? ''),
  );

/** Without the app's headings, every unit must go on as the app's do. The first price may be the list's own. */
export function isGwAppText(lines: readonly Line[]): boolean {
  const next = lines.flatMap((line, i) =>
    isPriced(line) && counted(line.text)[0] === undefined ? [lines[i + 1]] : [],
  );
  const goesOn = (line?: Line): boolean =>
    line?.bullet !== undefined && (counted(line.text)[0] !== undefined || /^warlord$/i.test(line.text));
  return next.length > 0 && (namesItself(lines) || (next.slice(1).every(goesOn) && goesOn(next.at(-1))));
}

/** The text that the Warhammer 40,000 app exports, and that ListForge, New Recruit and others imitate. */
export function readGwAppText(written: readonly Line[], fileName: string): ArmyList {
  const lines = unwrapped(
    written,
    (text, before) => !/\([^)]*$/.test(before) || /^\d+x |^[+&]/.test(text) || PRICED.test(text),
  );
  const [reading, blocks, hasChoices] = [new Reading(fileName), [] as Block[], isListForge(lines)];
  let [inBody, isCharacter] = [false, false];
  let block: Block | undefined;
  const open = (named: string, points: number, line: Line): Block => {
    const [size, name] = sized(named);
    blocks.push({ entry: reading.add(name, points, line), lines: [], isCharacter, size });
    inBody = true;
    return blocks.at(-1)!;
  };
  for (const [i, line] of lines.entries()) {
    const [{ bullet, text }, next] = [line, lines[i + 1]];
    const link = linkIn(text);
    const [, name, price, honour] = ((link || isPriced(line)) && PRICED.exec(link?.other ?? text)) || [];
    const isGear = block !== undefined && counted(text)[0] !== undefined && !bullet && !isDetail(next);
    const isPair = name?.includes(' + ') && next && isPriced(next) && name.includes(PRICED.exec(next.text)![1]!);
    if (!bullet && (ATTACHED_UNIT.test(text) || isPair)) {
      reading.joining.openParty(price ? pointsIn(price) : undefined);
      [inBody, isCharacter, block] = [true, false, undefined];
    } else if (
      isHeading({ ...line, text: name ?? text }) &&
      (SECTION.test(name ?? text) || CHARACTERS.test(name ?? text))
    ) {
      reading.joining.closeParty();
      [inBody, isCharacter, block] = [true, CHARACTERS.test(name ?? text), undefined];
    } else if (link && name && block) {
      const above = block.entry;
      isCharacter = link.way === 'led';
      block = open(name, pointsIn(price), line);
      joinWrittenOut(above, link, block.entry);
    } else if (name && !isGear && !BATTLE_SIZE.test(name) && (inBody || isDetail(next))) {
      block = open(name, pointsIn(price), line);
      if (honour) block.entry.rules.push(honour);
    } else if (name && !inBody) {
      // The list's own line comes first. A later one may be the size of the battle, in another language.
      if (BATTLE_SIZE.test(name)) continue;
      if (reading.stated.points !== undefined) reading.skip(line);
      else [reading.title, reading.stated.points] = [hasChoices ? name.split(' - ')[0]! : name, pointsIn(price)];
    } else if (reading.frames(line)) block = undefined;
    else if (isHeading(line) && (inBody || (next && isPriced(next) && isDetail(lines[i + 2])))) {
      reading.joining.closeParty();
      [inBody, isCharacter, block] = [true, false, undefined];
    } else if (block && reading.joining.hear(block.entry, text)) continue;
    else if (block && (HONOUR.test(text) || (bullet && /\(\+\d|^[^\d:]{2,}:/.test(text))))
      block.entry.rules.push(withoutPrice(text));
    else if (block && (bullet || counted(text, true)[0] !== undefined)) block.lines.push(line);
    // The faction and its detachments stand under the title.
    else if (inBody || !reading.title) {
      reading.skip(line);
      // It may be a unit, whose wargear is not the last one's.
      if (HAS_PRICE.test(text)) block = undefined;
    }
  }

  readBlocks(blocks, hasChoices);
  reading.markDefaults('seldom');
  const isWhole = reading.signed || hasChoices || hasTournamentHeader(lines) || reading.stated.points !== undefined;
  const doubt = isWhole
    ? undefined
    : 'It has neither the app’s total nor its closing line, so check its sizes, and that it is not cut off.';
  return reading.finish(hasChoices ? 'ListForge text' : 'Warhammer 40,000 app text', 'w40k', doubt);
}
