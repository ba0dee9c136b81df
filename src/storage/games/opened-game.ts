import type { SavedGame } from '../../game/history/saved-game';
import type { Ruleset } from '../../rules/ruleset';
import { parseArmyList } from '../armies/army-file';
import { parseGame } from './game-file';
import { decodeText } from '../disk/text';

/** A damaged game has units too, and would pass for a list. */
const GAME_FIELD = /"(table|terrain|footprint|journal)"\s*:/i;

function isArmyList(bytes: Uint8Array, fileName: string): boolean {
  try {
    return !GAME_FIELD.test(decodeText(bytes)) && parseArmyList(bytes, fileName).armies.some(({ units }) => units[0]);
  } catch {
    return false;
  }
}

/** Reads the file that a player chose for Open game, which may be the wrong kind. */
export function parseOpenedGame(bytes: Uint8Array, fileName: string, rulesets: readonly Ruleset[]): SavedGame {
  try {
    return parseGame(bytes, rulesets);
  } catch (cause) {
    if (!isArmyList(bytes, fileName)) throw cause;
    throw new Error('this is an army list, not a saved game. Import it under Armies.', { cause });
  }
}
