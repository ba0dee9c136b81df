// Times the aids for a unit of 20 against 130 models among 25 pieces, from the question to the shapes to draw.
import type { PlacedGame } from '../../src/game/game';
import { centerOf, moveFootprint } from '../../src/geometry/footprint';
import { add } from '../../src/geometry/vector';
import { playOverlay } from '../../src/overlay/play/play-overlay';
import { answerAid } from '../../src/play/aids/aids';
import { judgeMove } from '../../src/play/turns/moves';
import type { Aid } from '../../src/play/aids/aid';
import type { Ruleset } from '../../src/rules/ruleset';
import { RULESETS } from '../../src/rules/rulesets';
import { boardOf, crowdedBattle } from '../support/play-positions';
import { percentile, report } from './report';

const [WARM_UP_TABLES, TABLES] = [4, Number(process.env.TABLES ?? 40)];
const GHOST_STEPS = 10;
const MAP_MS = 100;
const FRAME_MS = 33;

function battle(ruleset: Ruleset, seed: number): PlacedGame {
  const game = crowdedBattle(ruleset.id, seed);
  const rules = ['Infantry', 'Deep Strike', 'Ambush'];
  return { ...game, turn: 2, units: game.units.map((unit) => ({ ...unit, move: 6, rules })) };
}

function timed(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The table is on the screen already, as it is when a player taps an aid; nothing of the aid has been worked out. */
function timesOf(ruleset: Ruleset, game: PlacedGame, aids: Omit<Aid, 'unit'>[]): number[] {
  const scene = { board: boardOf(game), ruleset, offers: [], inQuestion: [] };
  playOverlay(scene);
  const { game: placed } = scene.board;
  return aids.map((aid) =>
    timed(() =>
      playOverlay({ ...scene, aid: answerAid(placed, ruleset, { ...aid, unit: placed.units[0].id })!.layer }),
    ),
  );
}

function judging(ruleset: Ruleset, game: PlacedGame): number[] {
  const [unit] = game.units;
  const shift = [centerOf(unit.models[0].footprint)[0] > 36 ? -6 : 6, 0] as const;
  const origins = new Map(
    unit.models.map(({ id, footprint }) => [
      id,
      { footprint: moveFootprint(footprint, add(centerOf(footprint), shift)), elevation: 0 },
    ]),
  );
  return [timed(() => judgeMove(game, ruleset, { unit: unit.id, origins }))];
}

function dragged(game: PlacedGame): Omit<Aid, 'unit'>[] {
  const [x, y] = centerOf(game.units[0].models[12].footprint);
  return Array.from({ length: GHOST_STEPS }, (_, i) => ({
    kind: 'ghost',
    passing: true,
    at: [x + Math.sign(36 - x) * (i + 1), y + Math.sign(24 - y) * 0.4 * i],
  }));
}

for (const ruleset of RULESETS.filter(({ id }) => !process.env.RULESET || process.env.RULESET === id)) {
  const cases: [string, (game: PlacedGame) => number[], number?][] = [
    ['a step of the ghost', (game) => timesOf(ruleset, game, dragged(game)), FRAME_MS],
    [
      'the ghost put down, with its doubts',
      (game) => timesOf(ruleset, game, [{ kind: 'ghost', at: dragged(game)[3].at }]),
    ],
    ['sight shadows', (game) => timesOf(ruleset, game, [{ kind: 'sight' }]), MAP_MS],
    ['reach of 12 in', (game) => timesOf(ruleset, game, [{ kind: 'reach', radius: 12 }]), MAP_MS],
    ['reserve map', (game) => timesOf(ruleset, game, [{ kind: 'arrival' }]), MAP_MS],
    ['ring of 18 in', (game) => timesOf(ruleset, game, [{ kind: 'rings', radius: 18 }])],
    ['judging a move of 6 in', (game) => judging(ruleset, game)],
  ];
  for (const [name, run, most] of cases) {
    const runs = Array.from({ length: WARM_UP_TABLES + TABLES }, (_, seed) => run(battle(ruleset, seed)));
    const times = runs.slice(WARM_UP_TABLES).flat();
    report(
      `${ruleset.id}: ${name} (median ${percentile(times, 0.5).toFixed(1)}), 95th percentile`,
      percentile(times, 0.95),
      'ms',
      { most },
    );
  }
}
