import { EXACT_INCHES, type Tape } from '../geometry/tape';
import type { Game } from './game';
import { settingOf, type Setting, type SwitchSetting } from './settings';

export const CENTIMETRES: SwitchSetting = {
  kind: 'switch',
  key: 'centimetres',
  group: 'Measuring',
  label: 'Show lengths in centimetres',
  help: 'Ranges, verdicts, the log and what you type from a tape. Army lists and house rules stay in inches.',
  default: false,
};

export const HIDE_RANGES: SwitchSetting = {
  kind: 'switch',
  key: 'hideRanges',
  group: 'Measuring',
  label: 'Hide ranges until a target is declared',
  help: 'For games without pre-measuring. The ruler, rings, reach and ghost are off, and the log keeps each declaration.',
  default: false,
};

export const FOLLOW: SwitchSetting = {
  kind: 'switch',
  key: 'follow',
  group: 'Playing',
  label: 'Follow the game by itself',
  help: 'Hands select units, moves advance the turn, and models that are lifted off are casualties.',
  default: true,
};

/** The house rules that every ruleset has, and that a club keeps from one game to the next. */
export const TABLE_RULES: readonly Setting[] = [FOLLOW, CENTIMETRES, HIDE_RANGES];

export const tableRulesOf = ({ settings }: Game): Game['settings'] =>
  Object.fromEntries(Object.entries(settings).filter(([key]) => TABLE_RULES.some((rule) => rule.key === key)));

/** A ruleset's tape, marked as the players want it. */
export const tapeIn = (game: Pick<Game, 'settings'>, tape = EXACT_INCHES): Tape =>
  settingOf(game, CENTIMETRES) ? { ...tape, centimetres: true } : tape;
