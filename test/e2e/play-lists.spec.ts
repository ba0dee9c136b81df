import { expect } from '@playwright/test';
import { invitePhones, openDemo, PHONE, tapInches, test } from '../support/browser';
import { gwAppText, rosterOf, xmlOf, type Squad } from '../support/list-writers';
import { DEMO_UNITS, enterPlay, openTab, placesOf, press, region, type DemoUnit } from '../support/play-demo';

const NAMES = Object.keys(DEMO_UNITS) as DemoUnit[];
const squadOf = (name: DemoUnit): Squad => {
  const size = placesOf(name).length;
  const rest =
    size > 1
      ? [
          {
            name: 'Watchman',
            size: size - 1,
            weapons: [
              ['Long gun', 24],
              ['Cudgel', 0],
            ] as const,
          },
        ]
      : [];
  return {
    name: `<i>${name}`,
    points: 200,
    kinds: [
      {
        name: 'Sergeant',
        size: 1,
        weapons: [
          ['Flare pistol', 12],
          ['Cudgel', 0],
        ],
      },
      ...rest,
    ],
  };
};

test('fields a pasted list at one tap a unit, asks for its gaps, and fills the rest from a phone’s roster', async ({
  startApp,
  startBrowser,
}) => {
  const browser = await startBrowser();
  const page = await browser.newPage();
  await openDemo(page, (await startApp()).url);
  await enterPlay(page);

  await press(region(page, 'Red side'), 'Add a list…');
  await page.keyboard.insertText(`${gwAppText(NAMES.map(squadOf))}see you at seven`);
  await expect(region(page, 'Preview')).toContainText('see you at seven');
  await expect(page.getByRole('listitem', { name: '<i>Guard' })).toContainText('Lacks move, 3 ranges');
  await page.getByRole('button', { name: 'Field for Red' }).dblclick();
  const step = region(page, 'Next step');
  for (const name of NAMES) {
    await expect(step).toContainText(`<i>${name} (`);
    await tapInches(page, placesOf(name)[0]);
  }
  await expect(step).toContainText('Every model on the table is in a unit.');

  await press(step, 'Play');
  await tapInches(page, placesOf('Guard')[0]);
  await press(region(page, 'Gaps'), 'Fill in…');
  await page.getByLabel('Move (in)').fill('5');
  await page.getByLabel('Range of Long gun').fill('30');
  await press(page.getByRole('group', { name: 'Cudgel' }), 'Melee');
  await press(page, 'Remember');
  await expect(region(page, 'Gaps')).toContainText('Not in its list: 1 range');

  const phone = await browser.newPage(PHONE);
  await phone.goto((await invitePhones(page))[0]);
  await openTab(phone, 'Armies');
  await press(region(phone, 'Blue side'), 'Add a list…');
  const roster = xmlOf('roster', rosterOf(NAMES.map(squadOf), 'It keeps watch. '.repeat(1000)));
  await phone
    .getByLabel('Choose a file…')
    .setInputFiles({ name: 'watch.ros', mimeType: 'text/xml', buffer: Buffer.from(roster) });
  await press(phone, 'Only save');
  await page.getByRole('button', { name: '<i>Guard' }).click();
  await press(page, 'Who is who…');
  await expect(step).toContainText('Sergeant');
  await tapInches(page, placesOf('Guard')[1]);
  await expect(step).toContainText('Every model on the table is in a unit.');
});
