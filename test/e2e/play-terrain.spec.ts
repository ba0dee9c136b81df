import { expect } from '@playwright/test';
import { openDemo, tapInches, test } from '../support/browser';
import {
  dragInches,
  drawTerrain,
  enterPlay,
  expectLastAction,
  loopAround,
  openTab,
  placesOf,
  press,
  region,
} from '../support/play-demo';

test('builds a ruin on a hill, and asks for a weapon again after a reload', async ({ startApp, startBrowser }) => {
  const page = await (await startBrowser()).newPage();
  await openDemo(page, (await startApp()).url);
  await enterPlay(page);

  await drawTerrain(page, 'Hill', loopAround([14, 8], [30, 22]));
  await press(page, 'Done');
  await drawTerrain(page, 'Ruin', loopAround([16, 10], [24, 17]));
  await press(page, 'Add a wall');
  await dragInches(page, [
    [16.3, 16.5],
    [16.3, 10.3],
    [23.5, 10.3],
  ]);
  await expect(page.getByRole('group', { name: 'Wall, 4 in high' })).toBeVisible();
  await press(page, 'Add a floor');
  await dragInches(page, loopAround([16.5, 10.5], [20, 14]));
  await expect(page.getByRole('group', { name: 'Floor, 3 in up' })).toBeVisible();
  await press(page, 'Kind, outline…');
  for (const x of [20, 25]) {
    await dragInches(page, [
      [x, 14],
      [x + 5, 14],
    ]);
    await expectLastAction(page, 'moved: ruin');
    await press(page.getByRole('group', { name: 'Counts as' }), 'Open ground');
    await expectLastAction(page, 'changed: ruin');
  }

  await openTab(page, 'Armies');
  await press(region(page, 'Blue side'), 'Blue Vanguard');
  await expect(region(page, 'Next step')).toContainText('Troopers (');
  await tapInches(page, placesOf('Troopers')[0]);
  await expect(region(page, 'Next step')).toContainText('carries the Launcher');
  await page.reload();
  await expect(region(page, 'Next step')).toContainText('carries the Launcher');
});
