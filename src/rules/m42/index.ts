import type { Game, Unit } from '../../game/game';
import { settingOf } from '../../game/settings';
import { leaderOf, modelsOnTable } from '../../game/units';
import { plural } from '../../game/wording';
import { wholeInches } from '../../geometry/distance';
import { battlefieldOf } from '../battlefield';
import type { Ring, Ruleset, Verdict } from '../ruleset';
import { weaponRings } from '../shooting';
import { prompts, targetControls, unitControls } from './controls';
import { isShootingPhase, MOVES, unspent } from './moves';
import { DOUBLE_MOVE, MEASURE_FROM, SETTINGS, TERRAIN } from './settings';
import { beginPhase, PHASES, stateOf, stateSchema } from './state';
import { verdictOn, type Facts } from './verdict';
import { isExposed } from './visibility';

/** Ranges round down, so a range of 12 runs out only at 13 in. */
const edgeOf = (range: number): number => Math.floor(range) + 1;

function rings(game: Game, unit: Unit, focus?: Verdict<Facts>): Ring[] {
  const [leader, models, from] = [leaderOf(unit), modelsOnTable(unit), settingOf(game, MEASURE_FROM)];
  const awareness = focus?.facts.awareness ?? unit.awareness ?? 0;
  const all = weaponRings(unit, edgeOf);
  if (awareness === 0) return all;
  const distance = edgeOf(awareness);
  const leaderOnly = leader && from === 'leader';
  if (!leaderOnly) {
    all.push({ kind: 'awareness', label: `Aw ${awareness}"`, around: models.map((one) => one.footprint), distance });
  }
  if (leaderOnly || (leader && from === 'mixed' && models.length > 1)) {
    all.push({ kind: 'leader', label: `Leader's Aw ${awareness}"`, around: [leader.footprint], distance });
  }
  return all;
}

function status(game: Game, unit: Unit): string | undefined {
  if (!isShootingPhase(game)) return 'Units shoot in the Action and Reaction phases.';
  const { spent, finished } = stateOf(unit);
  if (!spent) return undefined;
  const waiting = unspent(
    unit,
    modelsOnTable(unit).map(({ id }) => id),
  );
  return finished ? 'It has finished shooting in this action.' : `Yet to fire: ${plural(waiting.length, 'model')}.`;
}

function markers(game: Game, unit: Unit): string[] {
  const { atTheDouble, goneToGround, markedBy, finished } = stateOf(unit);
  return [
    atTheDouble ? 'At The Double' : isExposed(battlefieldOf(game, TERRAIN), unit) && 'Exposed',
    goneToGround && 'Gone To Ground',
    markedBy?.length && 'Marked',
    finished && 'Fired',
  ].filter((marker) => typeof marker === 'string');
}

export const m42: Ruleset<Facts> = {
  id: 'm42',
  name: 'M42',
  phases: PHASES,
  settings: SETTINGS,
  unitState: stateSchema,
  specialRules: ['SquadCom', 'TacCom'],
  usesLeaders: true,
  splitsFire: true,
  moves: MOVES,
  range: (distance) => String(wholeInches(distance)),
  verdict: verdictOn,
  rings,
  status,
  reach: (game, unit) => unit.move && unit.move * (stateOf(unit).atTheDouble ? settingOf(game, DOUBLE_MOVE) : 1),
  markers,
  spentModels: (unit) => stateOf(unit).spent ?? [],
  unitControls,
  targetControls,
  prompts,
  beginPhase,
};
