import { expect, it } from 'vitest';
import { duel } from '../../../test/support/play-duel';
import { box } from '../../../test/support/play-positions';
import { refusal, TestTable } from '../../../test/support/play-table';
import type { Ruleset } from '../../rules/ruleset';
import { RULESETS } from '../../rules/rulesets';

it('plays, draws, saves and resumes a ruleset that the rest of the app has never heard of', async () => {
  const rulesets = [...RULESETS, duel];
  const table = await TestTable.skirmish(undefined, rulesets);
  await table.do({ type: 'new-game', ruleset: 'duel', keepTable: true });
  await table.do({ type: 'select', unit: 'unit-1' });
  expect(table.shapes).toContainEqual(expect.objectContaining({ text: '✓ 19.0″' }));
  await table.press(table.target.buttons, 'Fire');
  expect(await refusal(table.press(table.target.buttons, 'Fire'))).toBe('spent');
  await table.close();

  const resumed = await TestTable.open(table.folder, rulesets);
  expect([resumed.state.ruleset.name, resumed.state.units[0].markers]).toEqual(['Duel', ['Fired']]);
  await resumed.nextPhase();
  expect([resumed.state.turn, resumed.state.active, resumed.state.units[0].markers]).toEqual([1, 'blue', []]);
  await resumed.nextPhase();
  expect([resumed.state.log.at(-1)!.text, resumed.state.active]).toEqual(['Round 2 begins.', 'red']);
});

async function playing(ruleset: Ruleset) {
  const table = await TestTable.skirmish(undefined, [...RULESETS, ruleset]);
  await table.do({ type: 'new-game', ruleset: ruleset.id, keepTable: true });
  return table;
}

it('reads its statistics from an army list', async () => {
  const table = await playing(duel);
  await table.upload('import-army', 'Few.csv', 'Unit,Models,SK\nOne,1,5');
  expect(table.armies.openArmy!.units[0].stats).toEqual({ skill: 5 });
  expect(await refusal(table.upload('import-army', 'Bad.csv', 'Unit,Models,Skill\nOne,1,7'))).toBe('bad-file');
});

it('alternates activations, passing over a side that has none left', async () => {
  const table = await playing({ ...duel, flow: { ...duel.flow, order: 'alternating' } });
  table.put({ r3: [5, 5] });
  await table.do({ type: 'create-unit', side: 'red', models: ['r3'] });
  await table.do({ type: 'set-active', side: 'Blue' });
  const sides = [table.state.active];
  for (const unit of ['unit-2', 'unit-1']) {
    await table.do({ type: 'end-activation', unit });
    sides.push(table.state.active);
  }
  expect(await refusal(table.do({ type: 'end-activation', unit: 'unit-1' }))).toBe('activated');
  await table.nextPhase();
  expect([...sides, table.state.active]).toEqual(['blue', 'red', 'red', 'blue']);
  expect(table.state.units.filter(({ activated }) => activated)).toEqual([]);
});

it('measures with its tape, and draws its zones and marks', async () => {
  const region = [box('paved', 0, [0, 0], [12, 48]).outline];
  const table = await playing({
    ...duel,
    tape: { roundsDown: false, countsHeight: true },
    marks: () => [{ outlines: [box('paved', 0, [50, 5], [60, 15]).outline], label: 'Landing' }],
  });
  await table.do({ type: 'set-zones', zones: [{ name: 'Home', side: 'red', region }] });
  table.put({ b1: [15, 20] });
  await table.do({ type: 'lift-model', model: 'b1', elevation: 3 });
  await table.do({ type: 'measure', from: { kind: 'unit', id: 'unit-1' }, to: { kind: 'unit', id: 'unit-2' } });
  expect(table.state.measurement!.range).toBe('5.0');
  expect(table.shapes.map(({ text }) => text)).toEqual(expect.arrayContaining(['Home', 'Landing']));
});
