// Times a game that is at every limit at once: reading it, what `resolve` works out, and what the screens show.
import { CORNER_LIMITS } from '../../src/game/table/corners';
import { LIMITS } from '../../src/game/fields';
import { journalOf } from '../../src/game/history/saved-game';
import { TERRAIN_KINDS } from '../../src/geometry/terrain';
import { Match } from '../../src/play/match';
import { RULESETS } from '../../src/rules/rulesets';
import { verdictsFor } from '../../src/rules/referee/turns';
import { readGame } from '../../src/storage/games/game-file';
import { seededRandom } from '../support/random';

const TARGET_S = 10;
const TABLE = { width: 160, depth: 120 };

function atEveryLimit(ruleset: string, unitSize: number) {
  const random = seededRandom(1).next;
  const anywhere = () => [TABLE.width * random(), TABLE.depth * random()];
  const ring = ([x, y]: number[], radius: number, corners: number) =>
    Array.from({ length: corners }, (_, i) => {
      const [angle, reach] = [(2 * Math.PI * i) / corners, radius * (1 + (random() * 6) / corners)];
      return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
    });
  const intricate = 5;
  const usual = Math.floor((CORNER_LIMITS.terrain - intricate * LIMITS.corners) / (LIMITS.terrain - intricate));
  const terrain = Array.from({ length: LIMITS.terrain }, (_, i) => ({
    kind: TERRAIN_KINDS[i % TERRAIN_KINDS.length],
    height: 1 + 4 * random(),
    outline: ring(anywhere(), 1 + random(), i < intricate ? LIMITS.corners : usual),
  }));
  const weapons = Array.from({ length: LIMITS.weapons }, (_, i) => ({ name: `Gun ${i}`, range: 6 + 4 * i }));
  const units = Array.from({ length: LIMITS.models / unitSize }, (_, unit) => {
    const [[x, y], columns] = [anywhere(), Math.ceil(Math.sqrt(unitSize))];
    const models = Array.from({ length: unitSize }, (_, i) => {
      const center = [x + 1.2 * (i % columns), y + 1.2 * Math.floor(i / columns)];
      const isHull = i < 2 && unit < CORNER_LIMITS.hulls / LIMITS.corners / 2;
      const footprint = isHull
        ? { shape: 'polygon', points: ring(center, 0.5, LIMITS.corners) }
        : { shape: 'round', center, diameterMm: 25 };
      return { id: `m${unit}-${i}`, footprint, uncertainty: 0.05 };
    });
    return { id: `u${unit}`, side: unit === 0 ? 'red' : 'blue', leader: models[0].id, awareness: 12, weapons, models };
  });
  const objectives = Array.from({ length: LIMITS.objectives }, (_, i) => ({
    id: `o${i}`,
    name: `O${i}`,
    at: anywhere(),
  }));
  return { format: 1, ruleset, table: TABLE, terrain, units, objectives };
}

function seconds(work: () => unknown): number {
  const start = performance.now();
  work();
  return Number(((performance.now() - start) / 1000).toFixed(1));
}

const rows = {};
for (const ruleset of RULESETS) {
  for (const unitSize of [LIMITS.models / 2, LIMITS.models / LIMITS.units]) {
    const data = atEveryLimit(ruleset.id, unitSize);
    const resolving = seconds(() => {
      const game = readGame(data);
      JSON.stringify([verdictsFor(ruleset, game, game.units[0]), ruleset.answers?.(game, game.units[0])]);
    });
    const showing = seconds(() => {
      const match = new Match(journalOf(readGame(data)), {}, RULESETS);
      match.observe({
        size: data.table,
        models: [...match.history.tracks.value.values()],
        leaderDoubts: [],
        live: true,
      });
      match.attend({ unit: match.game.value.units[0].id });
      return [match.screens.state.value, match.screens.overlay.value];
    });
    rows[`${ruleset.id}: units of ${unitSize}`] = { 'resolve s': resolving, 'screen s': showing };
  }
}
console.table(rows);
const met = Object.values(rows).every((row) => Math.max(...Object.values<number>(row)) <= TARGET_S);
console.log(`Every answer within ${TARGET_S} s: ${met ? 'met' : 'missed'}`);
process.exitCode = met ? 0 : 1;
