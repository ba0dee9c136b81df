import { expect, it } from 'vitest';
import { seededRandom } from '../../../../test/support/random';
import { TestTable } from '../../../../test/support/play-table';
import { clusterAround } from '../../../game/units/clusters';
import { deployStep, FOLLOWING } from './deployment';

const SIZES = [20, 10, 10, 5, 4, 1];

it('assigns 100 models in 12 units with 18 taps, even where units stand within coherency of each other', async () => {
  const [table, random] = [await TestTable.open(), seededRandom(3).next];
  const rows = SIZES.map((size, i) => `Unit ${i},${size},Rifle 24${size === 10 ? '; 1x Launcher 36' : ''}`);
  await table.upload('import-army', 'Company.csv', ['Unit,Models,Weapons', ...rows].join('\n'));
  const truth = [8, 36].flatMap((y) => {
    let x = 3;
    return SIZES.map((size) => {
      const columns = Math.min(5, size);
      const ids = Array.from({ length: size }, (_, i) => `${x}-${y}-${i}`);
      ids.forEach((id, i) =>
        table.put({ [id]: [x + 1.5 * (i % columns) + 0.2 * random(), y + 1.5 * Math.floor(i / columns)] }),
      );
      // A gap of under 2 in to the next unit.
      x += 1.5 * columns + 1;
      return ids;
    });
  });

  let taps = 0;
  for (const side of ['red', 'blue']) {
    await table.do({ type: 'muster', army: 'Company', side });
    taps++;
  }
  const nextStep = () => deployStep(table.state, FOLLOWING, []);
  for (let step = nextStep(); step.unit; step = nextStep(), taps++) {
    const [leader, carrier] = truth[table.state.units.indexOf(step.unit)];
    if (step.role) {
      await table.do({ type: 'arm', model: carrier, weapon: step.role.name });
      continue;
    }
    const assigned = table.state.units.flatMap(({ models }) => models);
    const strays = table.match.models.value.filter(({ id }) => !assigned.includes(id));
    const models = clusterAround(strays, leader, table.state.coherency, step.unit.profile.size);
    await table.do({ type: 'assign', unit: step.unit.id, models, leader });
  }

  expect(truth.flat()).toHaveLength(100);
  expect(table.state.units.map(({ models }) => models.toSorted())).toEqual(truth.map((ids) => ids.toSorted()));
  expect(taps).toBe(18);
});
