import { expect, type Page } from '@playwright/test';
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

export const openTab = (page: Page, name: string) => page.getByRole('tab', { name }).click();

export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

/** A target's entry in the selected unit's list. */
export const targetRow = (page: Page, name: string) =>
  page.getByRole('list', { name: 'Targets' }).getByRole('listitem', { name, exact: true });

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

/** From the live demo table on the host: accepts the terrain, fields both sample armies and ends on the Shoot tab. */
export async function deploySampleArmies(host: Page) {
  await press(host.getByRole('group', { name: 'Mode' }), 'Play');
  await press(host, 'Accept terrain');
  await press(region(host, 'Red side'), 'Red Horde');
  await press(region(host, 'Blue side'), 'Blue Vanguard');
  const step = region(host, 'Next step');
  for (const unit of Object.keys(DEMO_UNITS) as DemoUnit[]) {
    await expect(step).toContainText(`${unit} (`);
    await tapInches(host, placesOf(unit)[0]);
    if (unit !== 'Troopers') continue;
    await expect(step).toContainText('carries the Launcher');
    await tapInches(host, placesOf(unit)[2]);
  }
  await press(step, 'Play');
}
