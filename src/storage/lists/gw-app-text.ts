import { nameKey } from '../../rules/lists/known';
import { armyOf, newEntry, type ArmyList, type Entry, type Item } from './entry';
import {
  counted,
  factionIn,
  HONOUR,
  POINTS,
  pointsIn,
  shortfall,
  SIGNATURE,
  totalIn,
  TOURNAMENT_HEADER,
  unread,
  unwrapped,
  withoutPrice,
  type Line,
} from './text-lines';

const PRICED = new RegExp(`^(.*?) ?\\(${POINTS}\\):?$`, 'i');
const BATTLE_SIZE =
  /^(combat patrol|incursion|strike force|onslaught|patrouille|force de frappe|offensive|einsatztruppe|einfall|ansturm)$/i;
const SECTION =
  /^(characters?|epic heroe?s?|battleline|dedicated transports?|other datasheets|allied units|attached units|personnages?|ligne|transports? assignés?|autres fiches techniques|unités (alliées|attachées))$/i;
const ATTACHED_UNIT = /^(attached unit \d+|unité \d+ attachée|unité attachée \d+|angeschlossene einheit \d+)/i;
const ATTACHED_AS = /^(attached as|attachée? en tant que|angeschlossen als) ?:/i;
const BODYGUARD = /bodyguard|gardes? du corps|leibw/i;

const isHeading = ({ bullet, text }: Line): boolean =>
  !bullet && (SECTION.test(text) || ATTACHED_UNIT.test(text) || /^\p{Lu}[\p{Lu} ]+$/u.test(text));
const isPriced = ({ bullet, text }: Line): boolean =>
  !bullet && PRICED.test(text) && !TOURNAMENT_HEADER.test(text) && counted(text)[0] === undefined;
const isDetail = (line: Line | undefined): boolean =>
  line !== undefined && (line.bullet !== undefined || counted(line.text)[0] !== undefined);

export const isGwAppText = (lines: readonly Line[]): boolean => lines.some(isPriced);

/**
 * Says whether a line of a unit is a model, given the next. The app indents a model's wargear, but chats and
 * tournament sites drop indents, so then the bullets must tell. Undefined if nothing can.
 */
function modelTest(details: readonly Line[]): ((line: Line, next?: Line, afterModel?: boolean) => boolean) | undefined {
  if (details.some(({ bullet }) => bullet === '◦')) return (line, next) => line.bullet === '•' && next?.bullet === '◦';
  const indents = new Set(details.map(({ indent }) => indent));
  // In one style only the first of a model's weapons has a bullet.
  if (indents.size === 1 && details.some(({ bullet }) => !bullet)) {
    return (line, next, afterModel) => !afterModel && line.bullet === '•' && next?.bullet === '•';
  }
  if (indents.size === 1 && indents.has(0)) return undefined;
  return (line, next) => next?.bullet !== undefined && next.indent > line.indent;
}

interface Block {
  readonly entry: Entry;
  readonly lines: Line[];
  /** The number of the heading that it stands under, if that is an attached unit's. */
  readonly party?: number;
}

function readModels({ entry, lines }: Block, isModel: ReturnType<typeof modelTest>): void {
  const gear = lines.filter(({ text }) => counted(text)[0] !== undefined);
  const outermost = Math.min(...gear.map(({ indent }) => indent));
  const nested = gear.some(({ indent }) => indent > outermost);
  let [items, afterModel]: [Item[], boolean] = [entry.items, false];
  for (const [i, line] of gear.entries()) {
    const [total = 1, name] = counted(withoutPrice(line.text));
    // Models with no wargear, such as mines, go by their unit's name.
    afterModel =
      (isModel?.(line, gear[i + 1], afterModel) ?? false) ||
      (gear.length === 1 && nameKey(name) === nameKey(entry.name));
    if (afterModel) entry.kinds.push({ name, size: total, items: (items = []) });
    else (nested && line.indent === outermost ? entry.items : items).push({ name, total });
  }
  if (entry.kinds.length === 0 && isModel) entry.kinds.push({ name: entry.name, size: 1, items: [] });
}

/** The text that the Warhammer 40,000 app exports, and that New Recruit imitates. */
export function readGwAppText(written: readonly Line[], fileName: string): ArmyList {
  const lines = unwrapped(
    written,
    (text, before) => !/\([^)]*$/.test(before) || /^\d+x |^[+&]/.test(text) || PRICED.test(text),
  );
  const [blocks, ignored]: [Block[], string[]] = [[], []];
  let [title, stated, points] = ['', 0, 0];
  let [inBody, signed] = [false, false];
  let party: number | undefined;
  let block: Block | undefined;
  for (const [i, line] of lines.entries()) {
    const [, name, price] = (isPriced(line) && PRICED.exec(line.text)) || [];
    if (name !== undefined && name !== '' && !BATTLE_SIZE.test(name) && (inBody || isDetail(lines[i + 1]))) {
      blocks.push((block = { entry: newEntry(name), lines: [], party }));
      [inBody, points] = [true, points + pointsIn(price)];
    } else if (name !== undefined) {
      if (stated === 0 && !BATTLE_SIZE.test(name)) [title, stated] = [name, pointsIn(price)];
    } else if (isHeading(line) && (inBody || SECTION.test(line.text) || ATTACHED_UNIT.test(line.text))) {
      [inBody, block, party] = [true, undefined, ATTACHED_UNIT.test(line.text) ? line.number : undefined];
    } else if (SIGNATURE.test(line.text)) [signed, block] = [true, undefined];
    else if (TOURNAMENT_HEADER.test(line.text)) {
      title ||= factionIn(line.text);
      stated ||= totalIn(line.text);
    } else if (block && counted(line.text)[0] !== undefined) block.lines.push(line);
    else if (block && ATTACHED_AS.test(line.text)) block.lines.push(line);
    else if (block && (line.bullet || HONOUR.test(line.text))) block.entry.rules.push(withoutPrice(line.text));
    else ignored.push(unread(line));
  }

  const isModel = modelTest(blocks.flatMap((one) => one.lines).filter(({ text }) => !ATTACHED_AS.test(text)));
  const roleOf = (one: Block): string | undefined => one.lines.find(({ text }) => ATTACHED_AS.test(text))?.text;
  const guards = new Map(
    blocks.filter((one) => BODYGUARD.test(roleOf(one) ?? '')).map((one) => [one.party, one.entry]),
  );
  for (const one of blocks) {
    readModels(one, isModel);
    const guard = one.party !== undefined && roleOf(one) ? guards.get(one.party) : undefined;
    if (guard !== one.entry) one.entry.joins = guard;
  }
  const warnings = shortfall(stated, points);
  if (!isModel)
    warnings.push('Its indents are lost, so models cannot be told from weapons. The camera will count them.');
  if (!signed && warnings.length === 0 && !TOURNAMENT_HEADER.test(lines[0]!.text)) {
    warnings.push('The app’s closing line is missing, so check that the last unit is whole.');
  }
  const army = armyOf(
    title || fileName,
    'w40k',
    blocks.map(({ entry }) => entry),
  );
  return { format: 'Warhammer 40,000 app text', armies: [army], ignored, warnings };
}
