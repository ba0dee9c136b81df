import type { Point } from '../../src/geometry/spaces';
import { TestTable } from './play-table';

/** `count` models in a line from `x`, each a step of `by` from the last. */
export const file = (count: number, x: number, by: Point = [0, 1.5]): Point[] =>
  Array.from({ length: count }, (_, i) => [x + i * by[0], 20 + i * by[1]]);

/** Fields a unit from a list of its own, with its models at `places`. They are `red1`, `red2` and so on. */
export async function field(table: TestTable, side: string, places: Point[], listed: object = {}) {
  const name = `${side[0].toUpperCase()}${side.slice(1)}s ${table.state.units.length + 1}`;
  const unit = {
    name,
    size: places.length,
    move: 6,
    stats: { awareness: 12, oc: 1 },
    rules: ['Infantry'],
    weapons: [],
    ...listed,
  };
  await table.do({ type: 'save-army', army: { name, side, units: [unit] } });
  await table.do({ type: 'muster', army: name, side });
  const { id } = table.state.units.at(-1);
  const taken = [...table.onTable.keys()].filter((model) => model.startsWith(side)).length;
  const models = places.map((_, i) => `${side}${taken + i + 1}`);
  table.put(Object.fromEntries(models.map((model, i) => [model, places[i]])));
  await table.do({ type: 'assign', unit: id, models, leader: models[0] });
  return id;
}

/** A red unit, which is selected, and a blue one. */
export async function facing(ruleset: string, red: Point[], listed: object, blue: Point[], theirs: object = {}) {
  const table = await TestTable.open();
  table.see();
  await table.do({ type: 'new-game', ruleset, keepTable: true });
  const unit = await field(table, 'red', red, listed);
  const target = await field(table, 'blue', blue, theirs);
  await table.do({ type: 'select', unit });
  return { table, unit, target };
}
