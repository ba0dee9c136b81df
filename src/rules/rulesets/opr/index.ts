import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { isOnTable, nameOf } from '../../../game/units/units';
import { plural } from '../../../game/words/wording';
import { arrivalPrompts } from '../../kit/arrival';
import { PLAIN_DISTANCE } from '../../kit/encounter';
import { objectiveAnswers } from '../../kit/objectives';
import { weaponRings } from '../../kit/shooting';
import type { Ruleset } from '../../ruleset';
import { beginRound, MOVES, targetControls, unitControls } from './moves';
import { objectiveMarks, scoreboard, standingsOf } from './objectives';
import { PLANNING } from './planning';
import { arrivalFaults, engagedWith, movesOf, straysOf, whyStill } from './positions';
import { SPECIAL_RULES, STATISTICS, WEAPON_RULES } from './profile';
import { SETTINGS } from './settings';
import { STATE, stateOf } from './state';
import { TRAITS } from './terrain';
import { verdictOn, type Facts } from './verdict';

/** Wider than the 1 in link, so that the camera's error does not split a unit that stands at full spread. */
const GROUPING_GAP = 1.3;

function status(game: PlacedGame, unit: PlacedUnit): string {
  const [{ advance, rush }, still] = [movesOf(unit), whyStill(unit)];
  const [enemies, strays] = [engagedWith(game, unit), straysOf(game, unit)];
  return [
    still ? `${still}: it does not move.` : `Advance ${advance}″, Rush or Charge ${rush}″.`,
    enemies.length > 0 && `Engaged with ${enemies.map(nameOf).join(' and ')}.`,
    strays.length > 0 && `Out of coherency: ${plural(strays.length, 'model')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function markers(game: PlacedGame, unit: PlacedUnit): string[] {
  const { shaken, arrived } = stateOf(unit);
  return [
    shaken && 'Shaken',
    engagedWith(game, unit).length > 0 && 'Engaged',
    straysOf(game, unit).length > 0 && 'Out of coherency',
    arrived && isOnTable(unit) && 'Came by Ambush',
    unit.activated && 'Activated',
  ].filter((marker) => typeof marker === 'string');
}

export const opr: Ruleset<Facts> = {
  id: 'opr',
  name: 'One Page Rules',
  flow: { order: 'alternating', round: 'Round', phases: ['Activations'] },
  tape: PLAIN_DISTANCE,
  coherency: { gap: () => GROUPING_GAP, strays: straysOf },
  settings: SETTINGS,
  statistics: STATISTICS,
  specialRules: SPECIAL_RULES,
  weaponRules: WEAPON_RULES,
  terrainTraits: TRAITS,
  state: STATE,
  planning: PLANNING,
  usesLeaders: false,
  splitsFire: false,
  regroups: true,
  moves: MOVES,
  answers: (game, shooter) => ({
    coherent: straysOf(game, shooter).length === 0,
    engaged: engagedWith(game, shooter).map(({ id }) => id),
    moves: movesOf(shooter),
    mayArrive: arrivalFaults(game, shooter).length === 0,
    objectives: objectiveAnswers(game, standingsOf(game)),
  }),
  marks: objectiveMarks,
  scoreboard,
  verdict: verdictOn,
  rings: (_game, unit) => weaponRings(unit, PLAIN_DISTANCE),
  status,
  reach: (_game, unit) => movesOf(unit).rush,
  markers,
  spentModels: () => [],
  unitControls,
  targetControls,
  prompts: (game) => arrivalPrompts(game, (unit) => arrivalFaults(game, unit)),
  beginPhase: beginRound,
};
