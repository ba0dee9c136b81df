import { expect } from '@playwright/test';
import { expectLive, openDemo, test } from '../support/browser';
import {
  deploySampleArmies,
  drawTerrain,
  enterPlay,
  expectLastAction,
  expectTurn,
  loopAround,
  nextPhase,
  opened,
  openTab,
  press,
  question,
  readLog,
  selectUnit,
  targetRow,
  verdictLabel,
} from '../support/play-demo';

test('plays a turn of woods sighting, and carries its history into the next', async ({ startApp, startBrowser }) => {
  const app = await startApp();
  const page = await (await startBrowser()).newPage();
  await openDemo(page, app.url);
  await enterPlay(page);
  await press(page, 'Woods sighting');
  await expectTurn(page, 'Turn 1 Orders');
  await deploySampleArmies(page);
  const [warriors, guard, troopers] = ['Warriors', 'Guard', 'Troopers'].map((name) => targetRow(page, name));

  await test.step('puts the Warriors deep in a wood, and the Guard at its edge', async () => {
    await drawTerrain(page, 'Woods', loopAround([24.5, 10], [34.5, 22.5]));
    await openTab(page, 'Playing');
    await selectUnit(page, 'Troopers');
    await expect(await opened(warriors)).toContainText('deep in the woods and has not fired, so it is a blind target');
    await expect(warriors).toContainText('saving rolls');
    await expect(await opened(guard)).toContainText('at the edge of the woods and is on hold, so it is a blind target');
    await expect(verdictLabel(page, /✓ 11\.\d″\s*blind/)).toBeVisible();
  });

  await test.step('gives orders', async () => {
    await selectUnit(page, 'Guard');
    await press(page, 'First fire');
    await selectUnit(page, 'Troopers');
    await expect(guard).toContainText('Normal target');
    await press(page, 'Undo');
    await expect(guard).toContainText('Blind target');
    await press(page, 'Redo');
    await expect(guard).toContainText('Normal target');
    await nextPhase(page, 'Turn 1 Movement');
  });

  await test.step('tests for fear of a charge out of the woods', async () => {
    await selectUnit(page, 'Guard');
    await press(await opened(troopers), 'Charge');
    await press(question(page, 'Troopers is charged by Guard and tests for fear of charge at 3 in'), 'Passed');
    await expectLastAction(page, 'passes its fear-of-charge test');
    await nextPhase(page, 'Turn 1 Fire');
  });

  await test.step('fires blind out of deep woods, and is answered with area fire', async () => {
    await selectUnit(page, 'Warriors');
    await expect(troopers).toContainText('Needs a visibility roll');
    await press(await opened(troopers), 'Failed');
    await expect(troopers).toContainText('Blind target');
    await press(troopers, 'Fire');
    await expectLastAction(page, 'Warriors fires at Troopers .blind');
    await press(troopers, 'Fire');
    await expect(page.getByRole('alert')).toContainText('already fired this turn');
    await selectUnit(page, 'Battle Tank');
    await expect(warriors).toContainText('Area target');
    await press(warriors, 'Fire');
    await expectLastAction(page, 'Artillery takes its detriment');
  });

  await test.step('remembers the turn, across a restart too', async () => {
    await nextPhase(page, 'Turn 2 Orders');
    const log = await readLog(page);
    await app.stop();
    await page.goto((await startApp({ data: app.data, port: app.port })).url);
    await expectLive(page);
    expect(await readLog(page)).toEqual(log);
    await selectUnit(page, 'Troopers');
    await expect(await opened(guard)).toContainText('holding where it was sighted last turn, so it is an area target');
    await expect(warriors).toContainText('Blind target');
  });

  await test.step("takes the players' word on a position", async () => {
    await selectUnit(page, 'Warriors');
    await expect(page.getByText('Deep in the woods. Last turn it fired.')).toBeVisible();
    await press(page, 'More…');
    await press(page.getByRole('group', { name: 'Position' }), 'Outside');
    await expect(troopers).toContainText('Normal target');
  });
});
