import { Refusal } from '../../src/game/refusal';
import { centerOf } from '../../src/geometry/footprint';
import { add, clamp } from '../../src/geometry/vector';
import type { PlayCommand } from '../../src/play/commands';
import type { Ruleset } from '../../src/rules/ruleset';
import { crowdedBattle } from './play-positions';
import { TestTable } from './play-table';
import { seededRandom } from './random';

const NAMES = ['Warriors', 'Guard', 'Hounds', 'Brutes', 'Archers', 'Raiders', 'Pikes', 'Scouts'];

/**
 * Plays a whole game in any ruleset through a real match, among 25 pieces of terrain. In each turn every model is
 * lifted and set down on its own, every unit is looked at again and shoots if it can, and some targets lose a model.
 */
export async function longBattle(ruleset: Ruleset, { turns = 6, units = 15, size = 10, folder = undefined } = {}) {
  const [table, random] = [await TestTable.open(folder, [ruleset]), seededRandom(5).next];
  const attempt = (command: PlayCommand) =>
    table.do(command).then(
      () => true,
      (error) => (error instanceof Refusal ? false : Promise.reject(error)),
    );
  const placeOf = (id: string) => centerOf(table.onTable.get(id)!.footprint);
  const seenAt = ([x, y]) => ({
    footprint: { shape: 'round', center: [clamp(x, 1, 71), clamp(y, 1, 47)], diameterMm: 32 },
    state: 'seen',
    uncertainty: 0.04 + 0.02 * random(),
  });

  table.see();
  for (const { kind, height, footprint } of crowdedBattle('m42', 1).terrain)
    await table.do({ type: 'add-terrain', kind, height, outline: footprint[0] });
  for (let i = 0; i < units; i++) {
    const [side, column] = [i % 2 ? 'blue' : 'red', Math.floor(i / 2)];
    const models = Array.from({ length: size }, (_, k) => `m${i * size + k + 1}`);
    const corner = [3 + 8.6 * column, i % 2 ? 41 : 4];
    const at = (k: number) => add(corner, [1.6 * (k % 4) + 0.2 * random(), 1.6 * Math.floor(k / 4) + 0.2 * random()]);
    table.put(Object.fromEntries(models.map((id, k) => [id, seenAt(at(k))])));
    const unit = await table.do({ type: 'create-unit', side, models, leader: models[0] });
    const { profile } = table.state.units.at(-1)!;
    const name = `${i % 2 ? 'Blue' : 'Red'} ${NAMES[column % NAMES.length]}`;
    await table.do({ type: 'edit-unit', unit, side, profile: { ...profile, name } });
  }

  async function shoot(unit: string) {
    await table.do({ type: 'select', unit });
    const target = table.state.selection!.targets.find(({ outcome }) => outcome === 'target');
    const fire = target?.buttons.find(({ weight, command }) => weight !== 'blocked' && command.move?.target);
    if (!fire || !(await attempt(fire.command)) || random() > 0.3) return;
    const { models } = table.state.units.find(({ id }) => id === target!.unit)!;
    table.put({ [models.at(-1)!]: { state: 'missing' } });
    await table.do({ type: 'casualties', models: models.slice(-1) });
  }

  for (let turn = 1; turn <= turns; turn++) {
    let moved = false;
    while (table.state.turn === turn) {
      const { phase, ruleset: flow } = table.state;
      const acting = phase === Math.min(1, flow.phases.length - 1);
      for (const { side, models } of acting && !moved ? table.state.units : []) {
        const way = [4 * random() - 2, (side === 'red' ? 1 : -1) * (1.5 + 2 * random())];
        for (const id of models) {
          table.put({ [id]: { state: 'missing' } });
          table.put({ [id]: seenAt(add(placeOf(id), way)) });
        }
        // The camera's second look shifts each a little, and the next action records that.
        table.put(Object.fromEntries(models.map((id) => [id, seenAt(add(placeOf(id), [0.1 * random(), 0]))])));
      }
      moved ||= acting;
      for (const { id } of moved ? table.state.units : []) await shoot(id);
      if (turn === turns && table.state.next === flow.round.toLowerCase()) return table;
      await table.nextPhase();
    }
  }
  return table;
}
