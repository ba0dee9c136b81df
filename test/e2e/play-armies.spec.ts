import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { openDemo, tapInches, test } from '../support/browser';
import {
  dragInches,
  enterPlay,
  expectLastAction,
  expectTurn,
  loopAround,
  nextPhase,
  openTab,
  placesOf,
  press,
  region,
  targetRow,
} from '../support/play-demo';

const NAME = '=<b>Éclaireurs</b>';
const SHEET = `Club night\r\n\r\nUNIT;Models;Base;Weapons\r\n${NAME};5;32 mm;Rifle 24,5\r\n`;

async function downloaded(page: Page, button: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return readFileSync(await download.path(), 'utf8');
}

const upload = (page: Page, button: string, name: string, text: string) =>
  page.getByLabel(button).setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

test('imports and edits an army, lassoes units, and takes a game out and back in', async ({
  startApp,
  startBrowser,
}) => {
  const page = await (await startBrowser()).newPage();
  await openDemo(page, (await startApp()).url);
  await enterPlay(page);
  await openTab(page, 'Rules & saves');

  await press(page, 'Add a list…');
  await upload(page, 'Choose a file…', 'Raiders.csv', SHEET.replace(';5;', ';five;'));
  await expect(page.getByRole('alert')).toContainText(/Raiders\.csv: row 4 .*five/);
  await upload(page, 'Choose a file…', 'Raiders.csv', SHEET);
  await press(page, 'Only save');
  const edit = () => press(page.getByRole('listitem', { name: 'Raiders' }), 'Edit');
  await edit();
  await page.getByRole('button', { name: 'Delete army' }).dblclick();
  await press(page, 'Keep it');
  await page.getByRole('button', { name: NAME }).click();
  await expect(page.getByLabel('Weapons and ranges')).toHaveValue('Rifle 24.5"');
  await page.getByLabel('Awareness').fill('far');
  await expect(page.getByRole('button', { name: 'Save army' })).toBeDisabled();
  await page.getByLabel('Awareness').fill('9');
  for (const leave of [() => page.keyboard.press('Escape'), () => page.mouse.click(2, 2)]) {
    await leave();
    await edit();
    await page.getByRole('button', { name: NAME }).click();
    await expect(page.getByLabel('Awareness')).toHaveValue('9');
  }
  expect(await downloaded(page, 'Export CSV')).toContain(`'${NAME}`);
  await press(page, 'Save army');
  await press(page.getByRole('listitem', { name: 'Raiders' }), 'Field');

  const step = region(page, 'Next step');
  await expect(step).toContainText(NAME);
  await dragInches(page, loopAround([25.5, 21], [31, 28]));
  await expect(step).toContainText(`Tap the leader of ${NAME}.`);
  await tapInches(page, placesOf('Guard')[0]);
  await press(step, 'Blue');
  await tapInches(page, placesOf('Troopers')[0]);
  await expectLastAction(page, 'Deployed: Blue 1, 5 models');
  await press(step, 'Play');
  await nextPhase(page, 'Turn 1 Action');
  await press(page, NAME);
  await expect(page.getByText('5 models · Rifle 24.5" · Aw 9')).toBeVisible();

  await openTab(page, 'Rules & saves');
  const saved = await downloaded(page, 'Save a copy…');
  expect(await downloaded(page, 'Save the log…')).toContain('Turn 1 · Action\n- The Action phase begins.');
  await press(page, 'New game…');
  await press(page, 'Start from nothing');
  await expectTurn(page, 'Turn 1 Starting');
  await expect(step).toBeVisible();
  await openTab(page, 'Rules & saves');
  await upload(page, 'Open game…', 'game.json', saved);
  await expectTurn(page, 'Turn 1 Action');
  await openTab(page, 'Playing');
  await tapInches(page, placesOf('Troopers')[0]);
  await expect(targetRow(page, NAME)).toContainText('Can target');
});
