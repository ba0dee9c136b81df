import { expect, type Page } from '@playwright/test';
import { expectLive, openDemo, tapInches, test } from '../support/browser';
import {
  blindTroopersLeader,
  DEMO_UNITS,
  deploySampleArmies,
  dragInches,
  enterPlay,
  expectLastAction,
  expectTurn,
  keepTurnByHand,
  nextPhase,
  opened,
  openTab,
  placesOf,
  press,
  question,
  readLog,
  region,
  selectUnit,
  showNextPicture,
  targetRow,
  turnToQuestion,
  verdictLabel,
  type DemoUnit,
} from '../support/play-demo';

// Verdicts are checked only across open ground and terrain that the test draws, whatever the detector makes of the rest.

async function countTaps(page: Page, during: () => Promise<void>) {
  const counter = await page.evaluateHandle(() => {
    const taps = { count: 0 };
    addEventListener('pointerdown', () => taps.count++, true);
    return taps;
  });
  await during();
  return counter.evaluate(({ count }) => count);
}

test('plays a turn of M42, and resumes it after being killed', async ({ startApp, startBrowser }) => {
  const app = await startApp();
  const page = await (await startBrowser()).newPage();
  await openDemo(page, app.url);
  await enterPlay(page);
  const [warriors, guard, brutes] = ['Warriors', 'Guard', 'Brutes'].map((name) => targetRow(page, name));

  await test.step('assigns every model with one tap a unit', async () => {
    await press(page, 'Accept terrain');
    // Two armies, ten leaders, one launcher and Play.
    expect(await countTaps(page, () => deploySampleArmies(page))).toBe(14);
    await openTab(page, 'Armies');
    for (const unit of Object.keys(DEMO_UNITS) as DemoUnit[]) {
      const { length } = placesOf(unit);
      await expect(page.getByRole('button', { name: `${unit} ${length}/${length}` })).toBeVisible();
    }
    await keepTurnByHand(page);
  });

  await test.step('answers "who can I shoot?" in one tap', async () => {
    await selectUnit(page, 'Troopers');
    await expect(verdictLabel(page, /″/)).toHaveCount(5);
    await expect(verdictLabel(page, '✓ 11″')).toBeVisible();
    await expect(await opened(warriors)).toContainText('all 5 models are in range');
    await press(warriors, 'Fire');
    await expect(page.getByRole('alert')).toContainText('this is the Starting phase');
    await tapInches(page, [14, 29.9]);
    await expect(region(page, 'Measurement')).toContainText('13″ from Troopers to the table edge');
    await press(page, 'Clear');
    await nextPhase(page, 'Turn 1 Action');
  });

  await test.step('takes an Ld check for what only troopers see, and undoes it', async () => {
    await blindTroopersLeader(page);
    await expect(brutes).toContainText('Needs an Ld check');
    await press(await opened(brutes), 'Failed');
    await expect(brutes).toContainText('Cannot see');
    await press(page, 'Undo');
    await expect(brutes).toContainText('Needs an Ld check');
    await press(page, 'Redo');
    await expect(brutes).toContainText('Cannot see');
    await page.keyboard.press('Control+z');
    await press(brutes, 'Passed');
    await expect(brutes).toContainText('Can target');
  });

  await test.step('marks one unit and splits fire between two', async () => {
    await press(await opened(warriors), 'Mark');
    await press(question(page, 'marker on Warriors'), 'Passed');
    await expect(warriors).toContainText('Marked');
    await press(page, 'Split fire');
    await tapInches(page, placesOf('Troopers')[2]);
    await press(brutes, 'Fire 1');
    await press(await opened(brutes), 'Fired');
    await expect(page.getByRole('alert')).toContainText('already rolled against that unit');
    await press(page, 'Split fire');
    await press(warriors, 'Fire 3');
    await expect(page.getByText('It has finished shooting')).toBeVisible();
  });

  await test.step('follows moves', async () => {
    await showNextPicture(page);
    await expect(region(page, 'Movement')).toContainText(
      /Troopers moved up to (4\.9|5\.[01])″ of its 6″. Out of coherency: 1 model/,
    );
    await showNextPicture(page);
    await expect(page.getByText('picture 3 of')).toBeVisible();
    await showNextPicture(page);
    await expect(region(page, 'Movement')).toContainText('Guard moved up to');
    await expect(guard).toContainText('✓ 3″');
    await nextPhase(page, 'Turn 1 Reaction');
    await expect(await opened(warriors)).not.toContainText('Marked');
  });

  await test.step('confirms casualties and names a new leader', async () => {
    await showNextPicture(page);
    await press(question(page, 'Troopers: 1 model is gone'), 'Casualty');
    await expectLastAction(page, 'Troopers loses 1 model');
    await press(question(page, 'Veterans: 1 model is gone'), 'Casualty');
    await expect(question(page, 'Veterans has no leader')).toBeVisible();
    await selectUnit(page, 'Veterans', 4);
    await expectLastAction(page, 'Veterans loses its leader');
    await press(question(page, 'Veterans has no leader'), 'Point out');
    await selectUnit(page, 'Veterans', 4);
    await expectLastAction(page, 'leader of Veterans');
    await nextPhase(page, 'Turn 1 Close Combat');
    await nextPhase(page, 'Turn 2 Starting');
  });

  await test.step('resumes', async () => {
    const log = await readLog(page);
    expect(log).toContain('Troopers fires 3 models at Warriors, range 11.');
    // Only the action in flight may be lost, so one more makes all of those safe.
    await press(page, 'Gone To Ground');
    await expectLastAction(page, 'Goes To Ground');
    await app.stop('SIGKILL');
    await page.goto((await startApp({ data: app.data, port: app.port })).url);
    await expectLive(page);
    await expectTurn(page, 'Turn 2 Starting');
    expect((await readLog(page)).join('\n')).toContain(log.slice(1).join('\n'));
    await selectUnit(page, 'Troopers');
    await expect(page.getByText('4 models · Rifle')).toBeVisible();
    await expect(guard).toContainText('✓ 3″');
    await expect(brutes).toContainText('Needs an Ld check');
    await expect(question(page, 'gone from the table')).toHaveCount(0);
  });
});

test('corrects whatever the camera decided', async ({ startApp, startBrowser }) => {
  const page = await (await startBrowser()).newPage();
  await openDemo(page, (await startApp()).url);
  await enterPlay(page);
  await deploySampleArmies(page);
  const [warriors, guard] = ['Warriors', 'Guard'].map((name) => targetRow(page, name));
  const group = (name: string) => page.getByRole('group', { name, exact: true });
  const expectRange = (range: number) => expect(verdictLabel(page, `✓ ${range}″`)).toBeVisible();
  await selectUnit(page, 'Troopers');

  await test.step('a visibility level and a distance', async () => {
    await press(warriors, /Warriors/);
    await press(group('Visibility'), 'Concealed');
    await expect(warriors).toContainText("Concealed by the players' ruling");
    await press(group('Visibility'), 'Camera');
    await press(guard, /Guard/);
    await expect(guard.getByRole('textbox')).toBeVisible();
    await guard.getByRole('textbox').fill('39 1/2');
    await press(guard, 'Set');
    await expect(guard).toContainText('Out of range');
    await expect(verdictLabel(page, '↔ 39″')).toBeVisible();
    await press(guard, 'Use the camera');
    await expect(guard).toContainText('Can target');
  });

  await test.step("a model's place, base and floor", async () => {
    await openTab(page, 'Table');
    await tapInches(page, placesOf('Warriors')[0]);
    await tapInches(page, [24.9, 14.6]);
    await expectRange(8);
    await tapInches(page, [24.9, 14.6]);
    await press(group('Base (mm)'), '60');
    await expectRange(7);
    await press(group('Floor (inches up)'), '3');
    await expectLastAction(page, 'stands 3 in up');
    await press(page, 'Use the camera');
    await expectRange(11);
    await press(page, 'Done');
  });

  await test.step('a missed model, a false one and two that are mixed up', async () => {
    await tapInches(page, [24, 16]);
    await press(group('Add a model here (base in mm)'), '32');
    await expectLastAction(page, 'added by hand');
    await expect(page.getByRole('button', { name: 'Swap two models' })).toBeVisible();
    await press(page, 'Swap two models');
    await tapInches(page, [24, 16]);
    await tapInches(page, placesOf('Guard')[4]);
    await expectRange(7);
    await press(page, 'Done');
    await tapInches(page, [24, 16]);
    await press(page, 'Not a model');
    await expect(verdictLabel(page, '✓ 7″')).toHaveCount(0);
    await openTab(page, 'Playing');
    await press(await turnToQuestion(page, '1 new model stands with Guard'), 'Join');
    await expectLastAction(page, 'Guard is joined by 1 model');
  });

  await test.step('terrain, an objective and a house rule', async () => {
    await blindTroopersLeader(page);
    const brutes = targetRow(page, 'Brutes');
    await expect(brutes).toContainText('Needs an Ld check');
    await openTab(page, 'Rules & saves');
    await press(page, 'House rules…');
    await page.getByLabel('Wall', { exact: true }).selectOption('Open ground');
    await press(page, 'Close');
    await expectRange(23);
    await press(page, 'Undo');
    await expect(verdictLabel(page, '? 23″')).toBeVisible();

    await openTab(page, 'Table');
    await tapInches(page, [17, 12.3]);
    await expect(page.getByText('Wall, 6 in high')).toBeVisible();
    await dragInches(page, [
      [17, 12.3],
      [11, 12.3],
    ]);
    await expectRange(23);
    await tapInches(page, [14.1, 20.1]);
    await press(page, 'Place an objective here');
    await expectLastAction(page, 'Objective 1 is placed');
    await openTab(page, 'Playing');
    await tapInches(page, [14.1, 20.1]);
    await expect(region(page, 'Measurement')).toContainText('3″ from Troopers to Objective 1');
  });
});
