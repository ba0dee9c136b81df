import { expect, it } from 'vitest';
import { duel } from '../../../test/support/play-duel';
import { refusal, TestTable } from '../../../test/support/play-table';
import { RULESETS } from '../../rules/rulesets';

it('plays, draws, saves and resumes a ruleset that the rest of the app has never heard of', async () => {
  const rulesets = [...RULESETS, duel];
  const table = await TestTable.skirmish(undefined, rulesets);
  await table.do({ type: 'new-game', ruleset: 'duel', keepTable: true });
  await table.do({ type: 'select', unit: 'unit-1' });
  expect(table.session.overlay()).toContainEqual(expect.objectContaining({ text: '✓ 19.00″' }));
  await table.press(table.target.buttons, 'Fire');
  expect(await refusal(table.press(table.target.buttons, 'Fire'))).toBe('spent');
  await table.session.close();

  const resumed = await TestTable.open(table.folder, rulesets);
  expect([resumed.state.ruleset.name, resumed.state.units[0].markers]).toEqual(['Duel', ['Fired']]);
  await resumed.nextPhase();
  expect([resumed.state.turn, resumed.state.units[0].markers]).toEqual([2, []]);
});
