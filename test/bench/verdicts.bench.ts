// Times the verdicts that the screens show for one unit, at the size of a large game and at ten times that. Run it with tsx.
import { cpus } from 'node:os';
import { statureOf } from '../../src/game/board/stature';
import type { PlacedGame as Game } from '../../src/game/game';
import { playOverlay } from '../../src/overlay/play/play-overlay';
import { weighed } from '../../src/rules/doubt/weigh';
import { verdictsNear } from '../../src/rules/referee/nearby';
import type { Ruleset, Verdict } from '../../src/rules/ruleset';
import { RULESETS } from '../../src/rules/rulesets';
import { boardOf, crowdedBattle } from '../support/play-positions';

const TARGET_MS = 16;
const WARM_UP_TABLES = 40;

function timed(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** As the camera would give it, with nothing checked and no height typed. */
const asGuessed = (game: Game): Game => ({
  ...game,
  terrain: game.terrain.map((piece) => ({ ...piece, uncertainty: 0.25, unchecked: true })),
  units: game.units.map((unit) => ({
    ...unit,
    models: unit.models.map((model) => ({ ...model, ...statureOf(model.footprint) })),
  })),
});

/** They are worked out when first read, which screens always do. */
function withDetails(verdicts: Verdict[]): Verdict[] {
  for (const verdict of verdicts) void verdict.details;
  return verdicts;
}

/** Every table is new to the caches, so the time includes preparing its terrain and models. */
function run(ruleset: Ruleset, times: number, tables: number, prepare: (game: Game) => () => unknown) {
  const timeOf = (seed: number, scale: number) => timed(prepare(crowdedBattle(ruleset.id, seed, scale)));
  for (let seed = 0; seed < WARM_UP_TABLES; seed++) timeOf(1000 + seed, 1);
  const sorted = Array.from({ length: tables }, (_, seed) => timeOf(seed, times)).sort((a, b) => a - b);
  const at = (share: number) => Number(sorted[Math.ceil(share * tables) - 1].toFixed(1));
  return { tables, 'median ms': at(0.5), '95th ms': at(0.95), 'worst ms': at(1) };
}

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}`);
const rows = {};
let met = true;
for (const ruleset of RULESETS) {
  const verdicts = (game: Game) => () => withDetails(verdictsNear(ruleset, game, game.units[0]));
  const overlay = (game: Game) => {
    const aiming = { shooter: game.units[0], verdicts: verdicts(game)(), picked: [] };
    const board = boardOf(game);
    return () => playOverlay({ board, ruleset, offers: [], inQuestion: [], aiming });
  };
  const doubted = (exact: Game) => {
    const game = asGuessed(exact);
    return () => weighed(ruleset, game, game.units[0], verdicts(game)());
  };
  const guessed = run(ruleset, 1, 100, doubted);
  const usual = run(ruleset, 1, 200, verdicts);
  rows[`${ruleset.id}: 20 v 130, 25 pieces`] = usual;
  rows[`${ruleset.id}: with doubts, all guessed`] = guessed;
  rows[`${ruleset.id}: 200 v 1300, 250 pieces`] = run(ruleset, 10, 12, verdicts);
  rows[`${ruleset.id}: overlay of 20 v 130`] = run(ruleset, 1, 40, overlay);
  met &&= usual['95th ms'] <= TARGET_MS && guessed['95th ms'] <= TARGET_MS;
}
console.table(rows);
console.log(
  `Verdicts within ${TARGET_MS} ms, with their doubts too, at the 95th percentile: ${met ? 'met' : 'missed'}`,
);
process.exitCode = met ? 0 : 1;
