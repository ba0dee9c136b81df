import { expect, type Page } from '@playwright/test';
import { inchesOnScreen, invitePhones, openDemo, PHONE, tapInches, test } from '../support/browser';
import {
  deploySampleArmies,
  enterPlay,
  expectLastAction,
  openTab,
  placesOf,
  press,
  pressAid,
  region,
  selectUnit,
} from '../support/play-demo';
import { WiFi } from '../support/wifi';

const drawing = (page: Page) => page.getByRole('img', { name: 'The table' }).innerHTML();

test('a tool leaves the stage as it found it', async ({ startApp, startBrowser }) => {
  const [app, browser] = await Promise.all([startApp(), startBrowser()]);
  const host = await browser.newPage();
  await openDemo(host, app.url);
  await enterPlay(host);
  await deploySampleArmies(host);
  const phone = await browser.newPage(PHONE);
  const wifi = await WiFi.of(phone);
  await phone.goto((await invitePhones(host))[0]);
  const [leader, second] = placesOf('Troopers');

  await test.step('the picture and its zoom outlast every tab', async () => {
    const { x, y } = await inchesOnScreen(host, leader);
    await host.mouse.move(x, y);
    await host.mouse.wheel(0, -300);
    await expect(host.getByRole('button', { name: 'Whole table' })).toBeVisible();
    const [backdrop, box] = [
      await host.locator('.backdrop').elementHandle(),
      await host.locator('.sheet').boundingBox(),
    ];
    await pressAid(host, 'Ruler');
    for (const tab of ['Armies', 'Table', 'Log', 'Rules & saves', 'Layouts', 'Playing'] as const)
      await openTab(host, tab);
    expect(await backdrop!.evaluate(({ isConnected }) => isConnected)).toBe(true);
    expect(await host.locator('.sheet').boundingBox()).toEqual(box);
    await press(host, 'Whole table');
  });

  await test.step('a model chosen in the Table tab is let go, and so are its marks', async () => {
    const before = await drawing(host);
    await openTab(host, 'Table');
    await tapInches(host, leader);
    await expect(host.getByRole('button', { name: 'Not a model' })).toBeVisible();
    expect(await drawing(host)).not.toBe(before);
    await openTab(host, 'Layouts');
    await expect.poll(() => drawing(host)).toBe(before);
    await openTab(host, 'Table');
    await expect(host.getByRole('button', { name: 'Swap two models' })).toBeVisible();
  });

  await test.step('a chosen objective that another screen takes away is let go', async () => {
    await tapInches(host, [22, 18.5]);
    await press(host, 'Place an objective here');
    await expect(host.getByRole('button', { name: 'Swap two models' })).toBeVisible();
    await expect(async () => {
      await tapInches(host, [22, 18.5]);
      await expect(host.getByRole('button', { name: 'Remove objective' })).toBeVisible({ timeout: 2000 });
    }).toPass();
    await expectLastAction(phone, 'Objective 1 is placed');
    await press(phone, 'Undo');
    await expect(host.getByRole('button', { name: 'Swap two models' })).toBeVisible();
    await openTab(host, 'Playing');
  });

  await test.step('quick taps in split fire add up, and leaving it lets all fire again', async () => {
    await selectUnit(phone, 'Troopers');
    const fire = host.getByRole('button', { name: /^Fire/ });
    await press(phone, 'Next phase');
    await expect(fire.first()).toHaveText(/Fire \d/);
    const unsplit = await fire.allTextContents();
    await press(phone, 'Split fire');
    wifi.hold();
    for (const place of [leader, second]) await tapInches(phone, place);
    wifi.restore();
    await expect(phone.getByText('(2 chosen)')).toBeVisible();
    await expect(fire).not.toHaveText(unsplit);
    await openTab(phone, 'Log');
    await expect(fire).toHaveText(unsplit);
  });
});

test('a unit kept in reserve stays there through a change of tab', async ({ startApp, startBrowser }) => {
  const [app, browser] = await Promise.all([startApp(), startBrowser()]);
  const host = await browser.newPage();
  await openDemo(host, app.url);
  await enterPlay(host);
  await press(region(host, 'Red side'), 'Red Horde');
  const step = region(host, 'Next step');
  await expect(step).toContainText('Warriors (');
  await press(step, 'Keep in reserve');
  await openTab(host, 'Table');
  await openTab(host, 'Armies');
  await expect(step).toContainText('Guard (');
});
