import { statOf } from '../../../game/army/loadout';
import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { settingOf } from '../../../game/settings';
import { tapeIn } from '../../../game/table-rules';
import { leaderOf, modelsOnTable } from '../../../game/units/units';
import { plural } from '../../../game/words/wording';
import { edgeOf, reachText, WHOLE_INCHES } from '../../../geometry/tape';
import { battlefieldOf, effectTraits } from '../../kit/battlefield';
import { ONE_CHAIN } from '../../kit/coherency';
import { weaponRings } from '../../kit/shooting';
import type { Ring, Ruleset, Verdict } from '../../ruleset';
import { prompts, targetControls, unitControls } from './controls';
import { isShootingPhase, MOVES, yetToFire } from './moves';
import { PLANNING } from './planning';
import { readMove } from './seen-moves';
import { RULES, TERRAIN } from './settings';
import { beginPhase, hasActed, modelStateSchema, PHASES, spentModels, stateOf, stateSchema } from './state';
import { verdictOn, type Facts } from './verdict';
import { isExposed } from './visibility';

function rings(game: PlacedGame, unit: PlacedUnit, focus?: Verdict<Facts>): Ring[] {
  const [leader, models, from] = [leaderOf(unit), modelsOnTable(unit), settingOf(game, RULES.awarenessFrom)];
  const awareness = focus?.facts.awareness ?? statOf(unit, 'awareness') ?? 0;
  const tape = tapeIn(game, WHOLE_INCHES);
  const all = weaponRings(unit, tape);
  if (awareness === 0) return all;
  const distance = edgeOf(WHOLE_INCHES, awareness);
  const leaderOnly = leader && from === 'leader';
  if (!leaderOnly) {
    all.push({
      kind: 'sense',
      label: `Aw ${reachText(tape, awareness)}`,
      around: models.map((one) => one.footprint),
      distance,
    });
  }
  if (leaderOnly || (leader && from === 'mixed' && models.length > 1)) {
    all.push({
      kind: 'own-sense',
      label: `Leader's Aw ${reachText(tape, awareness)}`,
      around: [leader.footprint],
      distance,
    });
  }
  return all;
}

function status(game: PlacedGame, unit: PlacedUnit): string | undefined {
  if (!isShootingPhase(game)) return 'Units shoot in the Action and Reaction phases.';
  if (!hasActed(unit)) return undefined;
  if (stateOf(unit).finished) return 'It has finished shooting in this action.';
  return `Yet to fire: ${plural(yetToFire(unit).length, 'model')}.`;
}

function markers(game: PlacedGame, unit: PlacedUnit): string[] {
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
  flow: { order: 'together', round: 'Turn', phases: PHASES },
  tape: WHOLE_INCHES,
  coherency: ONE_CHAIN,
  settings: [...Object.values(RULES), ...Object.values(TERRAIN)],
  statistics: [
    { key: 'leadership', label: 'Leadership', short: 'Ld', whole: true, max: 20, usual: 2 },
    { key: 'nerve', label: 'Nerve', short: 'Nerve', headings: ['Nv'], whole: true, max: 6, usual: 4 },
    {
      key: 'awareness',
      label: 'Awareness',
      short: 'Aw',
      headings: ['Awareness range'],
      usual: 12,
      decides: 'verdicts',
    },
  ],
  terrainTraits: effectTraits(TERRAIN),
  state: { unit: stateSchema, model: modelStateSchema },
  planning: PLANNING,
  specialRules: ['SquadCom', 'TacCom'],
  usesLeaders: true,
  splitsFire: true,
  moves: MOVES,
  verdict: verdictOn,
  rings,
  status,
  reach: (game, unit) => unit.move && unit.move * (stateOf(unit).atTheDouble ? settingOf(game, RULES.doubleMove) : 1),
  markers,
  icons: { 'At The Double': 'fast', Exposed: 'exposed', 'Gone To Ground': 'down', Marked: 'marked', Fired: 'fired' },
  spentModels,
  unitControls,
  targetControls,
  prompts,
  readMove,
  beginPhase,
};
