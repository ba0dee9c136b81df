import { expect, type Locator, type Page } from '@playwright/test';
import { centerOf } from '../../src/geometry/footprint';
import type { Point } from '../../src/geometry/spaces';
import { DEMO_TRUTH, inchesOnScreen, tapInches } from './browser';

/** The sample armies' units, in the order that the app asks for them, and their names in the demo's truth. */
export const DEMO_UNITS = {
  Warriors: 'red-warriors',
  Guard: 'red-guard',
  Hounds: 'red-hounds',
  Brutes: 'red-brutes',
  'Siege Tank': 'red-tank',
  Troopers: 'blue-troopers',
  Scouts: 'blue-scouts',
  Veterans: 'blue-veterans',
  Riders: 'blue-riders',
  'Battle Tank': 'blue-tank',
};
export type DemoUnit = keyof typeof DEMO_UNITS;

/** Where a unit's models really stand in one of the demo's pictures (0 to 4). The first is made its leader. */
export const placesOf = (unit: DemoUnit, picture = 0): Point[] =>
  DEMO_TRUTH[picture].models
    .filter((model) => model.unit === DEMO_UNITS[unit])
    .map((model) => centerOf(model.footprint));

export const press = (within: Pick<Page, 'getByRole'>, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true }).click();

const GAME_PARTS = ['Armies', 'Log', 'Layouts', 'Rules & saves'] as const;

/** Goes to a tab, or to a part of the Game tab. */
export async function openTab(page: Page, name: 'Playing' | 'Table' | (typeof GAME_PARTS)[number]) {
  const isPart = GAME_PARTS.some((part) => part === name);
  await page.getByRole('tab', { name: isPart ? 'Game' : name }).click();
  if (isPart) await press(page.getByRole('group', { name: 'Part of the game' }), name);
}

/** Presses the ruler's button, or an aid's. */
export const pressAid = (page: Page, name: string) => press(page.getByRole('navigation', { name: 'Aids' }), name);

export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

/** A target's entry in the selected unit's list. */
export const targetRow = (page: Page, name: string) =>
  page.getByRole('list', { name: 'Targets' }).getByRole('listitem', { name, exact: true });

/** Opens a target's line, if it is not open, and gives it. */
export async function opened(row: Locator) {
  const head = row.locator('.play-target-head');
  if ((await head.getAttribute('aria-expanded')) === 'false') await head.click();
  await expect(head).toHaveAttribute('aria-expanded', 'true');
  return row;
}

export async function selectUnit(page: Page, unit: DemoUnit, picture = 0) {
  await tapInches(page, placesOf(unit, picture)[0]);
  await expect(page.getByRole('heading', { name: unit, exact: true })).toBeVisible();
}

export async function dragInches(page: Page, path: Point[]) {
  for (const [i, point] of path.entries()) {
    const { x, y } = await inchesOnScreen(page, point);
    await page.mouse.move(x, y, { steps: 3 });
    if (i === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

export const expectTurn = (page: Page, text: string) =>
  expect(page.getByRole('status', { name: 'Turn and phase' })).toHaveText(text);

export async function nextPhase(page: Page, expected: string) {
  await press(page, /^Next (phase|turn)$/);
  await expectTurn(page, expected);
}

/** The label that gives a verdict on the table, on any display. */
export const verdictLabel = (page: Page, text: string | RegExp) =>
  page.locator('.label[data-subject^="unit-"]', { hasText: text });

export const question = (page: Page, text: string | RegExp) => region(page, 'Question').filter({ hasText: text });

/** Goes through the questions, which are shown one at a time, until this one is, and gives it. */
export async function turnToQuestion(page: Page, text: string | RegExp) {
  const wanted = question(page, text);
  await expect(async () => {
    if (!(await wanted.isVisible())) await page.getByTitle('Show the next question').click({ timeout: 1000 });
    await expect(wanted).toBeVisible({ timeout: 500 });
  }).toPass({ timeout: 30_000 });
  return wanted;
}

/** The battle log, oldest first. It leaves the Playing tab open. */
export async function readLog(page: Page) {
  await openTab(page, 'Log');
  const lines = await page.getByRole('list', { name: 'Battle log' }).locator('p').allTextContents();
  await openTab(page, 'Playing');
  return lines.toReversed();
}

/** Waits until the last action in the game is one with these words. */
export const expectLastAction = (page: Page, text: string | RegExp) =>
  expect(page.getByRole('button', { name: 'Undo' })).toHaveAttribute('title', new RegExp(text));

export const showNextPicture = (host: Page) => press(host, /^Next: /);

export const enterPlay = (host: Page) => press(host.getByRole('group', { name: 'Mode' }), 'Play');

/** From Armies on the host: fields both sample armies and ends on the Playing tab. */
export async function deploySampleArmies(host: Page) {
  await press(region(host, 'Red side'), 'Red Horde');
  await press(region(host, 'Blue side'), 'Blue Vanguard');
  await placeSampleArmies(host);
}

/** Taps each unit of the sample armies as the app asks for it, and ends on the Playing tab. */
export async function placeSampleArmies(host: Page) {
  const step = region(host, 'Next step');
  for (const unit of Object.keys(DEMO_UNITS) as DemoUnit[]) {
    await expect(step).toContainText(`${unit} (`);
    await tapInches(host, placesOf(unit)[0]);
    if (unit !== 'Troopers') continue;
    await expect(step).toContainText('carries the Launcher');
    await tapInches(host, placesOf(unit)[2]);
  }
  await expect(step).not.toContainText('Battle Tank');
  await press(step, 'Play');
}

/** Turns the following of the game off, and ends on the Playing tab. */
export async function keepTurnByHand(host: Page) {
  await openTab(host, 'Rules & saves');
  await press(host, 'House rules…');
  await host.getByRole('checkbox', { name: 'Follow the game by itself' }).click();
  await expectLastAction(host, 'Follow the game by itself: off');
  await press(host, 'Close');
  await openTab(host, 'Playing');
}

/** Draws a piece in the Table tab, and leaves it chosen. */
export async function drawTerrain(host: Page, kind: string, path: Point[]) {
  await openTab(host, 'Table');
  await press(host.getByRole('group', { name: 'Draw terrain' }), kind);
  await dragInches(host, path);
  await expect(host.getByRole('button', { name: 'Remove terrain' })).toBeVisible();
}

/** A tall wall that hides the Brutes from the leader of the Troopers, but not from all of its models. */
export async function blindTroopersLeader(host: Page) {
  await drawTerrain(host, 'Wall', [
    [17, 10.5],
    [17, 14.2],
  ]);
  await press(host.getByRole('group', { name: 'Height (inches)' }), '6');
  await expectLastAction(host, 'wall, 6 in high');
  await press(host, 'Done');
  await openTab(host, 'Playing');
}

export const loopAround = ([x1, y1]: Point, [x2, y2]: Point): Point[] => [
  [x1, y1],
  [x2, y1],
  [x2, y2],
  [x1, y2],
  [x1, y1],
];
