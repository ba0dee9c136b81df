import { expect, type Page } from '@playwright/test';
import { apart, subtract } from '../../src/geometry/vector';
import { invitePhones, openDemo, openProjector, PHONE, tapInches, test } from '../support/browser';
import { connect } from '../support/engine-client';
import {
  deploySampleArmies,
  dragInches,
  drawTerrain,
  enterPlay,
  expectLastAction,
  loopAround,
  openTab,
  placesOf,
  press,
  pressAid,
  region,
  selectUnit,
  targetRow,
  verdictLabel,
} from '../support/play-demo';

const ghostLabels = (page: Page) => page.locator('.label[data-subject^="ghost-"]');
const expectNoSideScroll = async (page: Page) =>
  expect(await page.locator('.panel-body').evaluate((panel) => panel.scrollWidth - panel.clientWidth)).toBe(0);

test('plans a move on the host and on a small phone, and sets a table up', async ({ startApp, startBrowser }) => {
  const browser = await startBrowser();
  const host = await browser.newPage();
  const { url } = await startApp();
  const engine = connect(url);
  await openDemo(host, url);
  await enterPlay(host);
  await deploySampleArmies(host);
  await drawTerrain(host, 'Woods', loopAround([17, 13], [23, 19]));
  await press(host, 'Done');
  await openTab(host, 'Playing');
  const projector = await openProjector(host);
  await host.getByRole('button', { name: 'Close', exact: true }).click();
  const phone = await browser.newPage({ ...PHONE, viewport: { width: 320, height: 568 } });
  await phone.goto((await invitePhones(host))[0]);

  await test.step('one aid at a time, on every screen', async () => {
    await selectUnit(host, 'Troopers');
    await pressAid(host, 'Ghost');
    const drag = [placesOf('Troopers')[0], [18, 12]];
    await dragInches(host, drag);
    // The drag's last step follows a moment later, and would bring the ghost back after the phone's tap.
    await engine.until(
      ({ play: { aid } }) =>
        aid?.ghost &&
        !aid.aid.passing &&
        apart(subtract(aid.ghost.at, aid.ghost.home), subtract(drag[1], drag[0])) < 0.1,
    );
    await expect(region(phone, 'If I stand here')).toContainText(/move of \d|away/);
    await expect(ghostLabels(projector).first()).toBeVisible();
    await expect(verdictLabel(host, /./)).toHaveCount(0);
    for (const [name, title, text] of [
      ['Sight', 'What it can see', 'Visible or Obscured'],
      ['Reach', 'Where it can move', 'a move of 6″'],
      ['Arrive', 'Where it may arrive', 'More than 9″ from enemies'],
      ['Rings', 'Threat and aura rings', 'in a straight line'],
    ]) {
      await pressAid(phone, name);
      await expect(region(host, title)).toContainText(text);
      await expectNoSideScroll(phone);
    }
    await expect(ghostLabels(projector)).toHaveCount(0);
    await phone.getByRole('textbox', { name: 'Any radius' }).fill('60');
    await press(phone, 'Set');
    await expect(host.getByRole('listitem', { name: 'Brutes' })).toContainText('Wholly within');
  });

  await test.step('a ghost that is kept to the phone', async () => {
    await press(phone, 'Only me');
    await pressAid(phone, 'Ghost');
    await expect(region(phone, 'If I stand here')).toContainText('Drag the ghost');
    await expect(targetRow(host, 'Brutes')).toBeVisible();
    await selectUnit(host, 'Brutes');
    await tapInches(phone, [30, 15]);
    await expect(region(phone, 'If I stand here')).toContainText('beyond its longest move');
    await expect(ghostLabels(phone).first()).toBeVisible();
    for (const page of [host, projector]) await expect(ghostLabels(page)).toHaveCount(0);
    await expectLastAction(host, 'Terrain is drawn');
    await press(phone, 'Close the aid');
    await expect(targetRow(phone, 'Troopers')).toBeVisible();
  });

  await test.step('the ruler inside a wood, by two legs, in centimetres', async () => {
    await pressAid(host, 'Ruler');
    await press(host, 'Several legs');
    await press(host, 'Only spots');
    for (const name of ['Several legs', 'Only spots'])
      await expect(host.getByRole('button', { name, pressed: true })).toBeVisible();
    const spots = [
      [18, 14],
      [22, 17],
      [22, 14.5],
    ];
    for (const [i, at] of spots.entries()) {
      await tapInches(host, at);
      await engine.until(({ play }) => play.measurement?.ends.length === i + 1);
    }
    await expect(region(host, 'Measurement')).toContainText(/7″ from a spot to a spot.*5\.0″ \+ 2\.5″/);
    await pressAid(phone, 'Ruler');
    await openTab(host, 'Rules & saves');
    await press(host, 'House rules…');
    await host.getByRole('checkbox', { name: 'Show lengths in centimetres' }).click();
    await expect(projector.locator('[data-subject="measurement"]')).toHaveText(/^19\.\d cm$/);
    await openTab(phone, 'Playing');
    await host.getByRole('checkbox', { name: 'Hide ranges until a target is declared' }).click();
    await host.getByRole('button', { name: 'Close', exact: true }).click();
    await expect(verdictLabel(projector, /./)).toHaveCount(0);
    await press(phone.getByRole('group', { name: /Declare a target/ }), 'Scouts');
    await expect(verdictLabel(projector, /./)).toHaveCount(1);
  });

  await test.step('zones, and a layout that is saved, shared and projected', async () => {
    await openTab(phone, 'Layouts');
    await press(phone, 'Stepped');
    await expectNoSideScroll(phone);
    await press(phone, 'Mark out');
    await openTab(host, 'Layouts');
    await expect(host.getByText('Not wholly within their zone')).toBeVisible();
    await host.getByRole('textbox', { name: 'Name for this table’s layout' }).fill('<b>Ford</b>');
    await press(host, 'Save');
    const download = host.waitForEvent('download');
    await press(host, 'Share…');
    await press(host, 'Delete');
    await press(host, 'Delete for good');
    await expect(phone.getByRole('listitem')).toHaveCount(0);
    await host.getByLabel('Import…').setInputFiles(await (await download).path());
    await press(phone.getByRole('listitem', { name: '<b>Ford</b>' }), 'Project');
    await expect(region(host, 'Setting up')).toContainText(/In place: \d+ of \d+ piece/);
    await expect(projector.locator('.label', { hasText: 'Woods' }).first()).toBeVisible();
    await press(phone, 'Use this layout');
    await expect(region(host, 'Deployment zones')).toBeVisible();
  });
});
