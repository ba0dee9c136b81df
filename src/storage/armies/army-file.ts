import { basename } from 'node:path';
import { LIMITS } from '../../game/fields';
import type { Statistic } from '../../game/army/statistics';
import { RULESETS } from '../../rules/rulesets';
import { statisticsOf } from '../../rules/referee/statistics';
import { tableFromJson } from './army-json';
import { armiesFrom } from './army-rows';
import { parseTable } from './army-table';
import { MAX_TEXT_BYTES, readWith } from '../disk/files';
import { isRecord, parseJson } from '../disk/json';
import { isAosAppText, readAosAppText } from '../lists/aos-app-text';
import { isArmyForgeJson, readArmyForgeJson } from '../lists/army-forge-json';
import { isArmyForgeText, readArmyForgeText } from '../lists/army-forge-text';
import { isBattleScribeText, readBattleScribeText } from '../lists/battlescribe-text';
import { readCatalogue } from '../lists/catalogue';
import type { ArmyList } from '../lists/entry';
import { isGwAppText, readGwAppText } from '../lists/gw-app-text';
import { isNewRecruitText, readNewRecruitText } from '../lists/new-recruit-text';
import { isOldWorldText, readOldWorldText } from '../lists/old-world-text';
import { readRoster } from '../lists/roster';
import { isSlotText, readSlotText } from '../lists/slot-text';
import { linesOf, POINTS } from '../lists/text-lines';
import { isWarOrganText, readWarOrganText } from '../lists/war-organ-text';
import { isWtcText, readWtcText } from '../lists/wtc-text';
import { MOST_DEPTH, parseXml, tooDeep } from '../lists/xml';
import { isZip, unzipList } from '../lists/zip';
import { decodeText } from '../disk/text';

export type { ArmyList };

/** The more particular come first. */
const TEXT_FORMATS = [
  [isArmyForgeText, readArmyForgeText],
  [isAosAppText, readAosAppText],
  [isBattleScribeText, readBattleScribeText],
  [isOldWorldText, readOldWorldText],
  [isWarOrganText, readWarOrganText],
  [isSlotText, readSlotText],
  [isWtcText, readWtcText],
  [isGwAppText, readGwAppText],
  [isNewRecruitText, readNewRecruitText],
] as const;

const NO_LIST = 'this is not an army list';

function fromXml(text: string, name: string): ArmyList {
  if (/^\s*<(!doctype )?html/i.test(text))
    throw new Error(`${NO_LIST} but a web page; export the list as a roster or as text`);
  const [tag, root] = parseXml(text);
  if (tag === 'roster') return readRoster(root, name);
  if (tag === 'catalogue' || tag === 'gameSystem') return readCatalogue(root);
  throw new Error(`${NO_LIST}: its XML holds <${tag.slice(0, 40)}>, not a roster or a catalogue`);
}

/** The readers call themselves for each level. */
function checkDepth(text: string): void {
  let depth = 0;
  for (const [mark] of text.matchAll(/"[^"\\\n]*(?:\\.[^"\\\n]*){0,1000}"|[[\]{}]/g)) {
    if ((mark === '[' || mark === '{') && ++depth > MOST_DEPTH) throw tooDeep();
    if (mark === ']' || mark === '}') depth--;
  }
}

function fromJson(text: string, name: string, statistics: readonly Statistic[]): ArmyList {
  checkDepth(text);
  const data = parseJson(text);
  if (isRecord(data) && isRecord(data.roster)) return readRoster(data.roster, name);
  const catalogue = isRecord(data) && (data.catalogue ?? data.gameSystem);
  if (isRecord(catalogue)) return readCatalogue(catalogue);
  if (isRecord(data) && 'ruleset' in data && 'table' in data) {
    throw new Error(`this is a saved game, not an army list; use Open game for it`);
  }
  if (isArmyForgeJson(data)) return readArmyForgeJson(data, name);
  const { rows, ignored } = tableFromJson(data, statistics);
  return { format: 'JSON', armies: armiesFrom(rows, name, statistics), ignored };
}

function fromText(text: string, name: string, statistics: readonly Statistic[]): ArmyList {
  const table = parseTable(text, statistics);
  if (table) return { format: 'CSV', armies: armiesFrom(table.rows, name, statistics), ignored: table.ignored };
  const lines = linesOf(text);
  const [, read] = TEXT_FORMATS.find(([fits]) => fits(lines)) ?? [];
  if (read) return read(lines, name);
  if (new RegExp(POINTS, 'i').test(text)) {
    throw new Error(
      `${NO_LIST} in a layout that Tablesight knows; export it as a roster (.rosz) or as the Warhammer app’s or New Recruit’s text, or write it as CSV`,
    );
  }
  throw new Error(
    `${NO_LIST}: it has no units as a list builder writes them, and no heading row with columns named Unit and Models`,
  );
}

/** Reads an army list of any kind, telling which by its content. An army with no name takes the file's. */
export function parseArmyList(bytes: Uint8Array, fileName: string, statistics = statisticsOf(RULESETS)): ArmyList {
  const text = decodeText(isZip(bytes) ? unzipList(bytes) : bytes)
    .replace(/[\u00A0\u202F]/g, ' ')
    // A list copied from a chat or a forum often keeps its code fence.
    .replace(/^\s*```\w*\r?\n([^]*)```\s*$/, '$1');
  if (text.trim() === '') throw new Error('the file is empty');
  if (text.startsWith('ÐÏ')) throw new Error('this is a spreadsheet or document; save the sheet as CSV');
  if (text.startsWith('%PDF')) throw new Error(`${NO_LIST} but a PDF; export the list as a roster or as text`);
  if (text.slice(0, 4096).includes('\0')) throw new Error(`${NO_LIST}: it is not text, and not a zip`);
  const name =
    fileName
      .replace(/\.\w+$/, '')
      .trim()
      .slice(0, LIMITS.name) || 'Army';
  if (/^\s*<(\?xml|!|\w+[\s>]*(\w+=|<|$)|\w+\/>)/.test(text)) return fromXml(text, name);
  return (/^\s*(\{|\[\s*[{[\]]|\/[/*])/.test(text) ? fromJson : fromText)(text, name, statistics);
}

export const readArmyFile = (path: string): Promise<ArmyList> =>
  readWith(path, MAX_TEXT_BYTES, (bytes) => parseArmyList(bytes, basename(path)));
