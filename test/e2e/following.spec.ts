import { expect } from '@playwright/test';
import { invitePhones, openDemo, openProjector, PHONE, tapInches, test } from '../support/browser';
import {
  deploySampleArmies,
  enterPlay,
  expectLastAction,
  expectTurn,
  openTab,
  placesOf,
  press,
  question,
  region,
  showNextPicture,
} from '../support/play-demo';

test('follows the demo’s move and casualties with no tap, and a phone takes a step back', async ({
  startApp,
  startBrowser,
}) => {
  const [app, browser] = [await startApp(), await startBrowser()];
  const host = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await openDemo(host, app.url);
  await enterPlay(host);
  await deploySampleArmies(host);
  const phone = await browser.newPage({ ...PHONE, viewport: { width: 320, height: 568 } });
  await phone.goto((await invitePhones(host))[0]);
  const projector = await openProjector(host);
  await press(host, 'Close');
  const news = (page) => region(page, 'Seen on the table');

  await test.step('a unit is moved', async () => {
    for (let picture = 1; picture <= 3; picture++) await showNextPicture(host);
    await Promise.all([
      expect(news(phone)).toContainText('The Action phase begins.'),
      expect(projector.locator('.label[data-subject="inferred"]')).toContainText('The Action phase begins.'),
    ]);
    await expectTurn(host, 'Turn 1 Action');
    await expect(host.getByRole('heading', { name: 'Guard', exact: true })).toBeVisible();
    await expect(news(host)).toBeHidden();
  });

  await test.step('models are lifted off', async () => {
    await showNextPicture(host);
    await expect(news(phone)).toContainText('loses', { timeout: 30_000 });
    await expect(region(host, 'Question').filter({ hasText: 'gone' })).toBeHidden();
    await expect(news(phone)).toBeInViewport({ ratio: 0.95 });
    await press(news(phone), 'Take back');
    await expect(question(host, 'gone').first()).toBeVisible();
  });

  await test.step('a marker becomes an objective', async () => {
    await openTab(host, 'Table');
    await tapInches(host, placesOf('Brutes')[1]);
    await press(host, 'It is an objective');
    await expectLastAction(host, 'Objective 1 is placed');
  });
});
