import type { Game, Unit } from '../../game/game';
import { hundredths } from '../../game/wording';
import type { Ruleset } from '../ruleset';
import { weaponRings } from '../shooting';
import { orderName, prompts, targetControls, unitControls } from './controls';
import { beginPhase } from './history';
import { MOVES } from './moves';
import { standOf, type Position } from './position';
import { SETTINGS } from './settings';
import { hasFired, orderOf, stateOf, stateSchema } from './state';
import { verdictOn, type Facts } from './verdict';

function markers(_game: Game, unit: Unit): string[] {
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

function status(game: Game, unit: Unit): string {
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
  phases: ['Orders', 'Movement', 'Fire'],
  settings: SETTINGS,
  unitState: stateSchema,
  specialRules: ['Artillery'],
  usesLeaders: false,
  splitsFire: false,
  moves: MOVES,
  range: hundredths,
  verdict: verdictOn,
  rings: (_game, unit) => weaponRings(unit, (range) => range),
  status,
  reach: (_game, unit) => unit.move,
  markers,
  spentModels: () => [],
  unitControls,
  targetControls,
  prompts,
  beginPhase,
};
