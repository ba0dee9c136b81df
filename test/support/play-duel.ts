// The smallest whole ruleset: everything is seen, and a unit fires once a turn at anything in range.
import { z } from 'zod';
import type { PlacedGame, PlacedUnit } from '../../src/game/game';
import { refuse } from '../../src/game/refusal';
import { changeUnit, nameOf } from '../../src/game/units/units';
import { EXACT_INCHES } from '../../src/geometry/tape';
import { DEFAULT_EFFECTS } from '../../src/geometry/sight';
import { battlefieldOf, terrainSettings } from '../../src/rules/kit/battlefield';
import { COHERENCY_GAP, ONE_CHAIN } from '../../src/rules/kit/coherency';
import { lineOf, Ruler } from '../../src/rules/kit/ruler';
import type { Ruleset, Verdict } from '../../src/rules/ruleset';
import { groundsOf, opponents, rangeClause, weaponRings } from '../../src/rules/kit/shooting';

const TERRAIN = terrainSettings(DEFAULT_EFFECTS, {});

function verdict(game: PlacedGame, shooter: PlacedUnit, target: PlacedUnit): Verdict {
  const ruler = new Ruler(game, battlefieldOf(game, TERRAIN), shooter, target, EXACT_INCHES);
  const { answer: modelsInRange, closeCall } = ruler.judge(
    () => ruler.firersOf(ruler.tallies()),
    (ids) => String(ids.length > 0),
  );
  const [gap, inRange] = [lineOf(ruler.closest), modelsInRange.length > 0];
  return {
    unit: target.id,
    outcome: inRange ? 'target' : 'out-of-range',
    headline: inRange ? 'In range' : 'Out of range',
    reason: `It is in plain sight, ${rangeClause(ruler, ruler.tallies())}.`,
    notes: [],
    gap,
    sightLine: [gap.from, gap.to],
    modelsInRange,
    closeCall,
    facts: { inRange },
  };
}

export const duel: Ruleset = {
  id: 'duel',
  name: 'Duel',
  flow: { order: 'side-by-side', round: 'Round', phases: ['Shooting'] },
  tape: EXACT_INCHES,
  coherency: ONE_CHAIN,
  settings: [COHERENCY_GAP],
  statistics: [{ key: 'skill', label: 'Skill', short: 'Sk', whole: true, max: 6, usual: 3 }],
  state: { unit: z.object({ fired: z.boolean().optional() }) },
  specialRules: [],
  usesLeaders: false,
  splitsFire: false,
  moves: {
    fire(game, move) {
      const [shooter, target] = opponents(game, move);
      const grounds = verdict(game, shooter, target);
      if (shooter.state?.fired) refuse('spent', `${nameOf(shooter)} has already fired this turn.`);
      if (grounds.outcome !== 'target') refuse('out-of-range', grounds.reason);
      const fired = changeUnit(game, shooter.id, () => ({ state: { fired: true } }));
      return { game: fired, text: `${nameOf(shooter)} fires at ${nameOf(target)}.`, ...groundsOf(grounds) };
    },
  },
  verdict,
  rings: (_game, unit) => weaponRings(unit, EXACT_INCHES),
  status: () => undefined,
  reach: (_game, unit) => unit.move,
  markers: (_game, unit) => (unit.state?.fired ? ['Fired'] : []),
  spentModels: () => [],
  unitControls: () => [],
  targetControls: (_game, shooter, { unit }) => [
    { label: 'Fire', move: { name: 'fire', unit: shooter.id, target: unit } },
  ],
  prompts: () => [],
  beginPhase: (game) => ({ ...game, units: game.units.map((unit) => ({ ...unit, state: {} })) }),
};
