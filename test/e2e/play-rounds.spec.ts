import { expect, type Page } from '@playwright/test';
import { invitePhones, openDemo, PHONE, tapInches, test } from '../support/browser';
import {
  enterPlay,
  expectLastAction,
  expectTurn,
  opened,
  openTab,
  placesOf,
  press,
  region,
  showNextPicture,
  targetRow,
  verdictLabel,
  type DemoUnit,
} from '../support/play-demo';

/** Between the Guard and the one Trooper who come forward in the demo's later pictures. */
const OBJECTIVE = [22, 18.5] as const;

/** `units` are the sample armies' names for the demo's miniatures, with the model to tap for each. */
async function setUp(host: Page, rules: string, armies: string[], units: [string, DemoUnit, number?][]) {
  await enterPlay(host);
  await press(host, rules);
  await press(region(host, 'Red side'), armies[0]);
  await press(region(host, 'Blue side'), armies[1]);
  const step = region(host, 'Next step');
  for (const [name, miniatures, model = 0] of units) {
    await expect(step).toContainText(name);
    await tapInches(host, placesOf(miniatures)[model]);
  }
  await press(step, 'Play');
  await openTab(host, 'Table');
  await tapInches(host, OBJECTIVE);
  await press(host, 'Place an objective here');
  await expectLastAction(host, 'Objective 1 is placed');
  await openTab(host, 'Playing');
}

async function select(page: Page, name: string) {
  const deselect = page.getByRole('button', { name: 'Deselect' });
  if (await deselect.isVisible()) await deselect.click();
  await press(page, new RegExp(`^${name}( done)?$`));
  await expect(page.getByRole('heading', { name, exact: true })).toBeVisible();
}

async function next(page: Page, expected: string) {
  await press(page, /^Next (phase|turn|round)$/);
  await expectTurn(page, expected);
}

/** The demo's pictures go on until the Guard has moved, which selects it. */
async function moveGuard(host: Page, name: string) {
  for (let picture = 1; picture <= 3; picture++) await showNextPicture(host);
  await expect(host.getByRole('heading', { name, exact: true })).toBeVisible();
  await press(host, 'Deselect');
}

const objective = (page: Page) => page.getByRole('list', { name: 'Objectives' }).getByRole('listitem');

test('plays a round of Warhammer 40,000, with a phone and a stream', async ({ startApp, startBrowser }) => {
  const [app, browser] = await Promise.all([startApp(), startBrowser()]);
  const host = await browser.newPage();
  await openDemo(host, app.url);
  await setUp(
    host,
    'Warhammer 40,000',
    ['Rust Covenant', 'Lantern Company'],
    [
      ['Penitents', 'Warriors'],
      ['Furnace Guard', 'Guard'],
      ['Slag Hounds', 'Hounds'],
      ['Anvil Walkers', 'Brutes'],
      ['Bell Tank', 'Siege Tank'],
      ['Lamplighters', 'Troopers'],
      ['Moths', 'Scouts'],
      ['Bulwarks', 'Veterans'],
      ['Outriders', 'Riders'],
      ['Ferry', 'Battle Tank'],
    ],
  );
  const phone = await browser.newPage({ ...PHONE, viewport: { width: 320, height: 640 } });
  await phone.goto((await invitePhones(host))[0]);
  const stream = await browser.newPage({ viewport: { width: 960, height: 540 } });
  await stream.goto(`${app.url.replace(/\/$/, '')}/#stream-transparent`);

  await test.step('Red moves onto the objective, and holds it as the models land', async () => {
    await expectTurn(phone, 'Round 1 · Red Command');
    await expect(objective(phone)).toContainText('Nobody is in range');
    await next(host, 'Round 1 · Red Movement');
    await moveGuard(host, 'Furnace Guard');
    await expect(objective(phone)).toContainText(/[1-5]2Objective 1 Red controls it/);
    await expect(stream.getByRole('listitem', { name: 'Objective 1: red' })).toBeVisible();
    await expect(phone.getByRole('img', { name: 'Objective 1: red' })).toBeInViewport();
  });

  await test.step('Red shoots and charges', async () => {
    await next(phone, 'Round 1 · Red Shooting');
    await select(phone, 'Furnace Guard');
    const target = await opened(targetRow(phone, 'Lamplighters'));
    await expect(target).toContainText(/Ember rifle 24″: 5 of 5 in range and sight, 5 in half range/);
    await expect(verdictLabel(stream, /✓ 3\.\d″\s*5\/5/)).toBeVisible();
    await press(target, 'Shoot');
    await expectLastAction(host, 'Furnace Guard shoots at Lamplighters');
    await next(host, 'Round 1 · Red Charge');
    await expect(target).toContainText('Charge: needs 4+ on 2D6');
    await press(target, 'Charge');
    await expectLastAction(host, 'charges Lamplighters at 3\\.\\d in, and needs 4');
    await next(host, 'Round 1 · Red Fight');
  });

  await test.step('battle-shock gives the objective to Blue, who scores it in its turn', async () => {
    await press(phone, 'Battle-shocked');
    await press(phone, 'Deselect');
    await expect(objective(phone)).toContainText('Blue controls it');
    await next(host, 'Round 1 · Blue Command');
    await press(region(phone, 'Score').getByRole('group', { name: 'Blue' }), '+5');
    await expect(stream.getByRole('status', { name: 'Score' })).toHaveText('Red 0 Blue 5 VP');
    await expect(stream.getByRole('status', { name: 'Turn and phase' })).toHaveText('Round 1 · Blue’s turn · Command');
    for (const phase of ['Movement', 'Shooting', 'Charge', 'Fight']) await next(host, `Round 1 · Blue ${phase}`);
    await next(host, 'Round 2 · Red Command');
  });

  await test.step('the stream is transparent, and the phone needs no sideways scrolling', async () => {
    const backgrounds = await stream
      .locator('html, body, #app, .stream, .viewport')
      .evaluateAll((all) => all.map((element) => getComputedStyle(element).backgroundColor));
    expect(new Set(backgrounds)).toEqual(new Set(['rgba(0, 0, 0, 0)']));
    expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  });
});

test('plays a round of One Page Rules', async ({ startApp, startBrowser }) => {
  const [app, browser] = await Promise.all([startApp(), startBrowser()]);
  const host = await browser.newPage();
  await openDemo(host, app.url);
  await setUp(
    host,
    'One Page Rules',
    ['Thorn Brood', 'Tide Fleet'],
    [
      ['Seedlings', 'Warriors'],
      ['Root Guard', 'Guard'],
      ['Creepers', 'Hounds'],
      ['Old Oak', 'Brutes'],
      ['Young Oak', 'Brutes', 1],
      ['Pod Thrower', 'Siege Tank'],
      ['Deckhands', 'Troopers'],
      ['Lookouts', 'Scouts'],
      ['Divers', 'Veterans'],
      ['Skimmers', 'Riders'],
      ['Landing Craft', 'Battle Tank'],
    ],
  );

  await test.step('Blue opens and shoots, and play passes to Red', async () => {
    await host.getByRole('combobox', { name: 'Side to play' }).selectOption('blue');
    await expectTurn(host, 'Round 1 Blue to play');
    await select(host, 'Deckhands');
    await expect(await opened(targetRow(host, 'Seedlings'))).toContainText(
      'Deck rifle 24″: 4 of 4 in range and sight, 4 over 9″',
    );
    await expect(targetRow(host, 'Seedlings')).toContainText(/Charge: reaches, 11\.\d of 12″/);
    await press(targetRow(host, 'Seedlings'), 'Shoot');
    await press(host, 'End activation');
    await expectTurn(host, 'Round 1 Red to play');
  });

  await test.step('Red moves up and contests the marker, until Blue is Shaken', async () => {
    await moveGuard(host, 'Root Guard');
    await expect(objective(host)).toContainText('Contested');
    await select(host, 'Root Guard');
    await press(host, 'End activation');
    await select(host, 'Deckhands');
    await press(host, 'Shaken');
    await expect(host.getByText('Shaken: it does not move.')).toBeVisible();
    await press(host, 'Deselect');
    await expect(objective(host)).toContainText('Red seizes it at the round’s end');
    await press(host, 'Next round');
    await expect(host.getByRole('dialog', { name: 'Against the rules' })).toContainText(
      'have not played in this round',
    );
    await press(host, 'Allow it');
    await expectTurn(host, 'Round 2 Blue to play');
    await expect(region(host, 'Score')).toContainText('Red 1 seized');
  });
});
