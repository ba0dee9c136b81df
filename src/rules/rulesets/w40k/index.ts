import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { settingOf } from '../../../game/settings';
import { modelsOnTable, nameOf } from '../../../game/units/units';
import { plural } from '../../../game/words/wording';
import { limitText } from '../../../geometry/tape';
import type { Lack } from '../../doubt/cure';
import { tapeOf } from '../../kit/shoot-and-charge/encounter';
import { commonRules } from '../../kit/shoot-and-charge/ruleset';
import { weaponRings } from '../../kit/shooting';
import type { Ring, Ruleset } from '../../ruleset';
import { hiddenModelsOf, unknownShots, unknownType } from './concealment';
import { targetControls, unitControls } from './controls';
import { beginPhase, MOVES } from './moves';
import { objectiveMarks, scoreboard, standingsOf } from './objectives';
import { PLANNING } from './planning';
import {
  ADVANCE,
  arrivalFaults,
  CHARGE_RANGE,
  engagedWith,
  ENGAGEMENT,
  LINK,
  moveOf,
  movesOf,
  PILE_IN,
  straysOf,
} from './positions';
import { SPECIAL_RULES, STATISTICS, WEAPON_RULES } from './profile';
import { readMove } from './seen-moves';
import { RULES } from './settings';
import { phaseOf, PHASES, STATE, stateOf } from './state';
import { TRAITS } from './terrain';
import { boardingFault, disembarkPrompts } from './transports';
import { verdictOn, type Facts } from './verdict';

function rings(game: PlacedGame, unit: PlacedUnit): Ring[] {
  const around = modelsOnTable(unit).map(({ footprint }) => footprint);
  const ring = (name: string, distance: number): Ring[] => [
    { kind: 'sense', label: `${name} ${limitText(tapeOf(game), distance)}`, around, distance },
  ];
  if (phaseOf(game) === 'Charge') return ring('Charge', CHARGE_RANGE);
  return phaseOf(game) === 'Fight' ? ring('Engagement', ENGAGEMENT) : weaponRings(unit, tapeOf(game));
}

function status(game: PlacedGame, unit: PlacedUnit): string {
  const [enemies, strays, move] = [engagedWith(game, unit), straysOf(game, unit), moveOf(unit)];
  const hidden = hiddenModelsOf(game, unit).length;
  const length = (inches: number): string => limitText(tapeOf(game), inches);
  const moves =
    move === undefined ? 'Its list gives no Move.' : `Move ${length(move)}, Advance up to ${length(move + ADVANCE)}.`;
  return [
    enemies.length > 0
      ? `Engaged with ${enemies.map(nameOf).join(' and ')}: it may only Fall Back${move === undefined ? '' : ` ${length(move)}`}.`
      : phaseOf(game) === 'Movement' && moves,
    strays.length > 0 && `Out of coherency: ${plural(strays.length, 'model')}.`,
    hidden > 0 && `Hidden beyond ${length(settingOf(game, RULES.detectionRange))}: ${plural(hidden, 'model')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function reach(game: PlacedGame, unit: PlacedUnit): number | undefined {
  if (phaseOf(game) === 'Fight') return PILE_IN;
  if (phaseOf(game) === 'Charge') return CHARGE_RANGE;
  const move = moveOf(unit);
  return move === undefined ? undefined : move + (stateOf(unit).advanced ? ADVANCE : 0);
}

const lack = (game: PlacedGame, unit: PlacedUnit): Lack | undefined =>
  phaseOf(game) === 'Movement' && moveOf(unit) === undefined
    ? { unit: unit.id, field: 'move', name: 'Move', label: `Move of ${nameOf(unit)}` }
    : undefined;

function markers(game: PlacedGame, unit: PlacedUnit): string[] {
  const { battleShocked, advanced, fellBack, firedAt } = stateOf(unit);
  return [
    battleShocked && 'Battle-shocked',
    engagedWith(game, unit).length > 0 && 'Engaged',
    straysOf(game, unit).length > 0 && 'Out of coherency',
    advanced && 'Advanced',
    fellBack && 'Fell Back',
    firedAt && 'Shot',
  ].filter((marker) => typeof marker === 'string');
}

const COMMON = commonRules({ gap: LINK, straysOf, engagedWith, movesOf, arrivalFaults, standingsOf });

export const w40k: Ruleset<Facts> = {
  id: 'w40k',
  name: 'Warhammer 40,000',
  flow: { order: 'side-by-side', round: 'Round', phases: PHASES, sharedPhases: ['Fight'] },
  ...COMMON,
  prompts: (game) => [...COMMON.prompts(game), ...disembarkPrompts(game)],
  settings: Object.values(RULES),
  statistics: STATISTICS,
  specialRules: SPECIAL_RULES,
  weaponRules: WEAPON_RULES,
  terrainTraits: TRAITS,
  state: STATE,
  planning: PLANNING,
  moves: MOVES,
  marks: objectiveMarks,
  scoreboard,
  verdict: verdictOn,
  unknowns: (game, _shooter, target) => [...unknownType(game, target), ...unknownShots(game, target)],
  lack,
  boardingFault,
  rings,
  status,
  reach,
  markers,
  icons: {
    'Battle-shocked': 'shaken',
    Engaged: 'melee',
    'Out of coherency': 'scattered',
    Advanced: 'fast',
    'Fell Back': 'back',
    Shot: 'fired',
  },
  unitControls,
  targetControls,
  readMove,
  beginPhase,
};
