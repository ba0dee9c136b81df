import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { tapeIn } from '../../../game/table-rules';
import { EXACT_INCHES } from '../../../geometry/tape';
import { effectTraits } from '../../kit/battlefield';
import { ONE_CHAIN } from '../../kit/coherency';
import { weaponRings } from '../../kit/shooting';
import type { Ruleset } from '../../ruleset';
import { orderName, promptAfterMove, prompts, targetControls, unitControls } from './controls';
import { beginPhase, unknownShots } from './history';
import { MOVES } from './moves';
import { PLANNING } from './planning';
import { standOf, type Position } from './position';
import { readMove } from './seen-moves';
import { RULES, TERRAIN } from './settings';
import { hasFired, orderOf, PHASES, stateOf, stateSchema } from './state';
import { verdictOn, type Facts } from './verdict';

function markers(_game: PlacedGame, unit: PlacedUnit): string[] {
  return [
    orderOf(unit) !== 'hold' && orderName(orderOf(unit)),
    stateOf(unit).hiddenMarker && 'Hidden',
    hasFired(unit) && 'Fired',
  ].filter((marker) => typeof marker === 'string');
}

const WHERE: Readonly<Record<Position, string>> = {
  outside: 'Outside the woods.',
  edge: 'At the edge of the woods.',
  deep: 'Deep in the woods.',
};

function status(game: PlacedGame, unit: PlacedUnit): string {
  const { actedLastTurn, firedLastTurn, sightedLastTurn } = stateOf(unit);
  const history = [firedLastTurn ? 'fired' : actedLastTurn && 'acted', sightedLastTurn && 'was sighted'].filter(
    Boolean,
  );
  const where = WHERE[standOf(game, unit).position];
  return history.length > 0 ? `${where} Last turn it ${history.join(' and ')}.` : where;
}

export const woods: Ruleset<Facts> = {
  id: 'woods',
  name: 'Woods sighting',
  flow: { order: 'together', round: 'Turn', phases: PHASES },
  tape: EXACT_INCHES,
  coherency: ONE_CHAIN,
  settings: [...Object.values(RULES), ...Object.values(TERRAIN)],
  statistics: [],
  terrainTraits: effectTraits(TERRAIN),
  state: { unit: stateSchema },
  planning: PLANNING,
  specialRules: ['Artillery'],
  usesLeaders: false,
  splitsFire: false,
  moves: MOVES,
  verdict: verdictOn,
  unknowns: (game, _shooter, target) => unknownShots(game, target),
  rings: (game, unit) => weaponRings(unit, tapeIn(game)),
  status,
  reach: (_game, unit) => unit.move,
  markers,
  icons: {
    Move: 'move',
    Charge: 'charge',
    'First fire': 'ready',
    'Formation change': 'formation',
    Disengage: 'back',
    Hidden: 'hidden',
    Fired: 'fired',
  },
  spentModels: () => [],
  unitControls,
  targetControls,
  prompts,
  promptAfterMove,
  readMove,
  beginPhase,
};
