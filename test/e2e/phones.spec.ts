import { expect, type Page } from '@playwright/test';
import { invitePhones, openDemo, openProjector, PHONE, tapInches, test } from '../support/browser';
import {
  blindTroopersLeader,
  deploySampleArmies,
  enterPlay,
  expectLastAction,
  expectTurn,
  keepTurnByHand,
  opened,
  openTab,
  placesOf,
  pressAid,
  question,
  readLog,
  region,
  selectUnit,
  showNextPicture,
  targetRow,
  turnToQuestion,
  verdictLabel,
} from '../support/play-demo';
import { WiFi } from '../support/wifi';

const tap = (within: Pick<Page, 'getByRole'>, name: string) => within.getByRole('button', { name, exact: true }).tap();

/** The names of the controls that are too small for a finger, or stick out of the screen. */
const awkwardControls = (phone: Page) =>
  phone.locator('button, input').evaluateAll((controls) =>
    controls
      .filter((control) => {
        const { width, height, left, right } = control.getBoundingClientRect();
        return Math.min(width, height) < 43.5 || left < 0 || right > innerWidth;
      })
      .map((control) => control.ariaLabel ?? control.textContent),
  );

test('two phones, the host and the projector play one turn in step', async ({ startApp, startBrowser }) => {
  const browser = await startBrowser();
  const host = await browser.newPage();
  await openDemo(host, (await startApp()).url);
  await enterPlay(host);
  await deploySampleArmies(host);
  await keepTurnByHand(host);
  await blindTroopersLeader(host);
  const links = await invitePhones(host);
  const projector = await openProjector(host);
  const [near, far] = [await browser.newPage(PHONE), await browser.newPage(PHONE)];
  const [nearWiFi, farWiFi] = [await WiFi.of(near), await WiFi.of(far)];
  await Promise.all([near.goto(links[0]), far.goto(links[1])]);
  const expectTurnEverywhere = (text: string) => Promise.all([host, near, far].map((page) => expectTurn(page, text)));
  await expectTurnEverywhere('Turn 1 Starting');

  /** Both players tap before either hears of the other's tap. */
  const atOnce = async (nearTap: () => Promise<void>, farTap: () => Promise<void>) => {
    for (const wifi of [nearWiFi, farWiFi]) wifi.hold();
    await Promise.all([nearTap(), farTap()]);
    await expect.poll(() => [nearWiFi.waiting, farWiFi.waiting]).toEqual([1, 1]);
    for (const wifi of [nearWiFi, farWiFi]) wifi.restore();
  };
  const bothTap = (name: string) =>
    atOnce(
      () => tap(near, name),
      () => tap(far, name),
    );

  await test.step('a tap on a phone shows the verdicts everywhere', async () => {
    await selectUnit(near, 'Troopers');
    for (const page of [host, near, far, projector]) await expect(verdictLabel(page, '✓ 11″')).toBeVisible();
    await expect(verdictLabel(projector, '? 23″')).toBeVisible();
    expect(await awkwardControls(near)).toEqual([]);
    await targetRow(far, 'Warriors').getByRole('button', { name: 'Warriors' }).tap();
    await expect(projector.locator('.label', { hasText: /It is Hidden behind.*within/s })).toBeVisible();
    await targetRow(far, 'Warriors').getByRole('button', { name: 'Warriors' }).tap();
    await expect(near.getByRole('group', { name: 'Visibility' })).toHaveCount(0);
    await expect(far.getByRole('group', { name: 'Visibility' })).toHaveCount(0);
  });

  await test.step('two taps at once repeat nothing and lose nothing', async () => {
    await bothTap('Next phase');
    await expectTurnEverywhere('Turn 1 Action');
    const brutes = await opened(targetRow(near, 'Brutes'));
    await atOnce(
      () => tap(brutes, 'Passed'),
      () => tap(far, 'Gone To Ground'),
    );
    await expect(verdictLabel(projector, '✓ 23″')).toBeVisible();
    await expect(near.getByRole('button', { name: 'Gone To Ground' })).toHaveAttribute('aria-pressed', 'true');
    await brutes.getByRole('button', { name: 'Brutes' }).tap();
    for (const phone of [near, far]) await expect(phone.getByRole('group', { name: 'Visibility' })).toHaveCount(0);
    await bothTap('Exposed');
    for (const phone of [near, far]) await expectLastAction(phone, 'is marked Exposed');
    const exposed = projector.locator('.label [data-icon="exposed"]');
    await expect(exposed).toHaveCount(1);
    await bothTap('Undo');
    await expect(exposed).toHaveCount(0);
  });

  await test.step('a tap whose answer is lost is carried out once', async () => {
    await openTab(far, 'Table');
    await tapInches(far, [23, 17]);
    expect(await awkwardControls(far)).toEqual([]);
    farWiFi.deafen();
    await tap(far, 'Place an objective here');
    await expectLastAction(host, 'Objective 1 is placed');
    await farWiFi.drop();
    await expect(far.getByText('reconnecting')).toBeVisible();
  });

  await test.step('the game goes on without that phone, and its taps wait', async () => {
    await tap(targetRow(near, 'Warriors'), 'Fire 5');
    await expectLastAction(host, 'fires 5 models');
    await openTab(far, 'Playing');
    await tapInches(far, placesOf('Guard')[0]);
    farWiFi.restore();
    await expectLastAction(far, 'fires 5 models');
    for (const page of [host, near, far]) await expect(page.getByRole('heading', { name: 'Guard' })).toBeVisible();
    await tap(targetRow(far, 'Troopers'), 'Fire 5');
    await expectLastAction(near, 'Guard fires');
  });

  await test.step('a phone measures', async () => {
    await pressAid(near, 'Ruler');
    await tapInches(near, placesOf('Troopers')[4]);
    await expect(near.getByText('From Troopers')).toBeVisible();
    await tapInches(near, [23, 17]);
    await expect(region(far, 'Measurement')).toContainText('7″ from Troopers to Objective 1');
    await expect(projector.locator('[data-subject="measurement"]')).toHaveText('7″');
    await openTab(near, 'Playing');
  });

  await test.step('each player confirms a casualty, and the turn ends', async () => {
    await host.getByRole('button', { name: 'Close', exact: true }).click();
    await showNextPicture(host);
    await expect(region(near, 'Movement')).toContainText('Troopers moved');
    for (const picture of [2, 3]) {
      await expect(host.getByText(`picture ${picture} of`)).toBeVisible();
      await showNextPicture(host);
    }
    await expect(region(near, 'Movement')).toContainText('Guard moved');
    await showNextPicture(host);
    await expect(near.getByTitle('Show the next question')).toHaveText('2 more');
    const troopers = await turnToQuestion(near, 'Troopers: 1 model is gone');
    const veterans = await turnToQuestion(far, 'Veterans: 1 model is gone');
    await atOnce(
      () => tap(troopers, 'Casualty'),
      () => tap(veterans, 'Casualty'),
    );
    await tap(question(far, 'Veterans has no leader'), 'Point out');
    await tapInches(far, placesOf('Veterans', 4)[0]);
    await expectLastAction(near, 'leader of Veterans');
    for (const phase of ['Turn 1 Reaction', 'Turn 1 Close Combat']) {
      await tap(near, 'Next phase');
      await expectTurnEverywhere(phase);
    }
    await tap(far, 'Next turn');
    await expectTurnEverywhere('Turn 2 Starting');
  });

  const log = await readLog(host);
  expect(await readLog(far)).toEqual(log);
  expect(log.slice(log.indexOf('The Action phase begins.')).toSorted()).toEqual(
    [
      'The Action phase begins.',
      'Troopers passes its Ld check to target Brutes.',
      'Troopers Goes To Ground.',
      'Objective 1 is placed.',
      'Troopers fires 5 models at Warriors, range 11.',
      'Guard fires 5 models at Troopers, range 13.',
      'Troopers loses 1 model.',
      'Veterans loses its leader.',
      'The leader of Veterans is pointed out.',
      'The Reaction phase begins.',
      'The Close Combat phase begins.',
      'Turn 2 begins.',
    ].toSorted(),
  );
});
