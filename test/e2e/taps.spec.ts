import { expect, type Locator, type Page } from '@playwright/test';
import { invitePhones, openDemo, PHONE, test } from '../support/browser';
import { connect } from '../support/engine-client';
import {
  deploySampleArmies,
  enterPlay,
  expectLastAction,
  expectTurn,
  nextPhase,
  opened,
  openTab,
  press,
  question,
  readLog,
  region,
  selectUnit,
  targetRow,
} from '../support/play-demo';
import { WiFi } from '../support/wifi';

const tap = (within: Pick<Page, 'getByRole'>, name: string) => within.getByRole('button', { name, exact: true }).tap();

/** The second half comes once the first has had its effect, as it does from a real hand. */
async function doubleClick(button: Locator, hasHappened: () => Promise<void>) {
  const { mouse } = button.page();
  await button.click();
  await hasHappened();
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

test('no tap is lost, doubled or late', async ({ startApp, startBrowser }) => {
  const [app, browser] = [await startApp(), await startBrowser()];
  const host = await browser.newPage();
  await openDemo(host, app.url);
  await enterPlay(host);
  await deploySampleArmies(host);
  const [link] = await invitePhones(host);
  const phone = await browser.newPage({ ...PHONE, viewport: { width: 320, height: 640 } });
  const wifi = await WiFi.of(phone);
  await phone.goto(link);

  await test.step('a double click is one press, and a number typed in a dialog is kept', async () => {
    await doubleClick(host.getByRole('button', { name: 'Next phase' }), () => expectTurn(host, 'Turn 1 Action'));
    await openTab(host, 'Rules & saves');
    const rules = host.getByRole('dialog', { name: 'House rules' });
    await doubleClick(host.getByRole('button', { name: 'House rules…' }), () => expect(rules).toBeVisible());
    await rules.getByRole('textbox').first().fill('3');
    await host.mouse.click(5, 300);
    await expectLastAction(host, 'House rule: .*: 3');
    await expectTurn(host, 'Turn 1 Action');
    await openTab(host, 'Playing');
  });

  await test.step('a phone comes back after a crash, and its taps are carried out in order', async () => {
    await selectUnit(phone, 'Troopers');
    wifi.hold();
    await tap(targetRow(phone, 'Warriors'), 'Fire 5');
    await app.stop('SIGKILL');
    await wifi.drop();
    await tap(phone, 'Next phase');
    await expect(region(phone, 'Kept taps')).toContainText('Fire 5 (Troopers → Warriors), Next phase');
    await startApp({ data: app.data, port: app.port });
    wifi.restore();
    await expectTurn(phone, 'Turn 1 Reaction');
    expect((await readLog(host)).slice(-2)).toEqual([
      'Troopers fires 5 models at Warriors, range 11.',
      'The Reaction phase begins.',
    ]);
    await expect(host.getByRole('button', { name: 'Phones' })).toContainText('open · 1 joined');
  });

  await test.step('a check stays in view, and is not dropped unasked', async () => {
    await selectUnit(phone, 'Troopers');
    await tap(await opened(targetRow(phone, 'Guard')), 'Mark');
    await expect(question(phone, 'takes an Ld check')).toBeInViewport();
    await tap(phone, 'Next phase');
    await tap(phone, 'Go back');
    await tap(question(phone, 'takes an Ld check'), 'Failed');
    await expectLastAction(host, 'marker on Guard is lost');
    await expectTurn(host, 'Turn 1 Reaction');
  });

  await test.step('a tap that the game has left behind is not carried out, and its player is told', async () => {
    wifi.hold();
    await tap(phone, 'Gone To Ground');
    await wifi.drop();
    await nextPhase(host, 'Turn 1 Close Combat');
    wifi.restore();
    await phone.reload();
    await expect(phone.getByRole('dialog', { name: 'Not carried out' })).toContainText(
      'made in Turn 1 · Reaction, and it is now Turn 1 · Close Combat',
    );
    await tap(phone, 'OK');
    await expectLastAction(host, 'Close Combat phase begins');
  });

  await test.step('points that were tapped while cut off add up, though the tab is closed', async () => {
    await connect(app.url).send({ type: 'new-game', ruleset: 'w40k', keepTable: true, keepPhones: true });
    await openTab(host, 'Playing');
    const red = (page: Page) => region(page, 'Score').getByRole('group', { name: 'Red' });
    await press(red(host), '+5');
    await expect(red(phone)).toContainText('Red 5');
    await wifi.drop();
    for (const step of ['+5', '+5', '+1']) await tap(red(phone), step);
    await expect(region(phone, 'Kept taps')).toContainText('+5 (Red), +5 (Red), +1 (Red)');
    const again = await phone.context().newPage();
    await phone.close();
    await again.goto(link);
    await expect(red(host)).toContainText('Red 16');
  });
});
