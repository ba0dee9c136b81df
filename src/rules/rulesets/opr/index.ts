import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { isOnTable, nameOf } from '../../../game/units/units';
import { plural } from '../../../game/words/wording';
import { limitText } from '../../../geometry/tape';
import { effectTraits } from '../../kit/battlefield';
import { tapeOf } from '../../kit/shoot-and-charge/encounter';
import { commonRules } from '../../kit/shoot-and-charge/ruleset';
import { weaponRings } from '../../kit/shooting';
import type { Ruleset } from '../../ruleset';
import { armed, RULE_EFFECTS, unknownRules } from './effects';
import { beginRound, MOVES, targetControls, unitControls } from './moves';
import { objectiveMarks, scoreboard, standingsOf } from './objectives';
import { PLANNING } from './planning';
import { arrivalFaults, engagedWith, movesOf, straysOf, STRIKE, whyStill } from './positions';
import { SPECIAL_RULES, STATISTICS, WEAPON_RULES } from './profile';
import { readMove } from './seen-moves';
import { RULES, TERRAIN } from './settings';
import { STATE, stateOf } from './state';
import { verdictOn, type Facts } from './verdict';

/** Wider than the 1 in link, so that the camera's error does not split a unit that stands at full spread. */
const GROUPING_GAP = 1.3;

function status(game: PlacedGame, unit: PlacedUnit): string {
  const [moves, still] = [movesOf(unit), whyStill(unit)];
  const [enemies, strays] = [engagedWith(game, unit), straysOf(game, unit)];
  const [advance, rush, charge] = [moves.advance, moves.rush, moves.charge].map((one) => limitText(tapeOf(game), one));
  const runs = rush === charge ? `Rush or Charge ${rush}` : `Rush ${rush}, Charge ${charge}`;
  return [
    still ? `${still}: it does not move.` : `Advance ${advance}, ${runs}.`,
    enemies.length > 0 && `Engaged with ${enemies.map(nameOf).join(' and ')}.`,
    strays.length > 0 && `Out of coherency: ${plural(strays.length, 'model')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function markers(game: PlacedGame, unit: PlacedUnit): string[] {
  const { shaken, arrived, rushed } = stateOf(unit);
  return [
    shaken && 'Shaken',
    engagedWith(game, unit).length > 0 && 'Engaged',
    straysOf(game, unit).length > 0 && 'Out of coherency',
    arrived && isOnTable(unit) && 'Came by Ambush',
    rushed && 'Rushed',
    unit.activated && 'Activated',
  ].filter((marker) => typeof marker === 'string');
}

export const opr: Ruleset<Facts> = {
  id: 'opr',
  name: 'One Page Rules',
  flow: { order: 'alternating', round: 'Round', phases: ['Activations'] },
  ...commonRules({
    gap: GROUPING_GAP,
    straysOf,
    engagedWith,
    movesOf: (_game, unit) => movesOf(unit),
    arrivalFaults,
    standingsOf,
  }),
  settings: [...Object.values(RULES), ...Object.values(TERRAIN)],
  statistics: STATISTICS,
  specialRules: SPECIAL_RULES,
  weaponRules: WEAPON_RULES,
  ruleEffects: RULE_EFFECTS,
  terrainTraits: effectTraits(TERRAIN),
  state: STATE,
  planning: PLANNING,
  moves: MOVES,
  marks: objectiveMarks,
  scoreboard,
  armed,
  verdict: verdictOn,
  unknowns: unknownRules,
  rings: (game, unit) => weaponRings(armed(unit), tapeOf(game)),
  status,
  reach: (_game, unit) => (stateOf(unit).closing ? STRIKE : Math.max(...Object.values(movesOf(unit)))),
  restraint: (unit) =>
    stateOf(unit).shaken ? `${nameOf(unit)} is Shaken, and spends its activation recovering.` : undefined,
  markers,
  icons: {
    Shaken: 'shaken',
    Engaged: 'melee',
    'Out of coherency': 'scattered',
    'Came by Ambush': 'arrived',
    Rushed: 'fast',
    Activated: 'done',
  },
  unitControls,
  targetControls,
  readMove,
  beginPhase: beginRound,
};
