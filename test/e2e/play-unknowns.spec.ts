import { expect } from '@playwright/test';
import { invitePhones, openDemo, openProjector, PHONE, tapInches, test } from '../support/browser';
import { connect } from '../support/engine-client';
import {
  deploySampleArmies,
  enterPlay,
  expectLastAction,
  opened,
  placesOf,
  press,
  selectUnit,
  targetRow,
  verdictLabel,
} from '../support/play-demo';

test('settles an unchecked ruin, an unknown range and a carrier, from two screens', async ({
  startApp,
  startBrowser,
}) => {
  const [app, browser] = [await startApp(), await startBrowser()];
  const host = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await openDemo(host, app.url);
  await enterPlay(host);
  await deploySampleArmies(host);
  const engine = connect(app.url);
  const phone = await browser.newPage(PHONE);
  await phone.goto((await invitePhones(host))[0]);
  const projector = await openProjector(host);
  await host.keyboard.press('Escape');
  await selectUnit(host, 'Scouts');
  const { id, side, profile } = engine.state.play.units.find((unit) => unit.profile.name === 'Scouts');
  const arm = (weapons, listed = {}) =>
    engine.send({ type: 'edit-unit', unit: id, side, profile: { ...profile, ...listed, weapons } });
  const doubts = (page) => page.getByRole('region', { name: 'Doubt' });

  const doubted = (page, about: RegExp) =>
    page
      .getByRole('list', { name: 'Targets' })
      .getByRole('listitem')
      .filter({ hasText: '≈' })
      .filter({ hasText: about })
      .first();

  await test.step('a range that the list does not give is asked once', async () => {
    await arm([{ name: 'Knife', range: 1 }, { name: 'Rifle' }]);
    await opened(doubted(phone, /range/i));
    await expect(doubts(phone)).toHaveCount(1);
    for (const page of [host, projector]) await expect(verdictLabel(page, 'range?').first()).toBeVisible();
    await expect(verdictLabel(phone, '≈').first()).toBeVisible();
    await doubts(phone).getByLabel('Range of the Rifle').fill('30');
    await press(doubts(phone), 'Set');
    await expectLastAction(host, 'the range of the Rifle is 30 in');
    await expect(verdictLabel(projector, 'range?')).toHaveCount(0);
  });

  await test.step('several such weapons of a pasted list are settled in one dialog', async () => {
    await arm([{ name: 'Carbine' }, { name: 'Banner pole' }, { name: 'Cudgel' }], {
      game: engine.state.play.ruleset.id,
    });
    await press(await opened(doubted(phone, /range/i)), 'All its weapons…');
    const dialog = phone.getByRole('dialog');
    await dialog.getByLabel('Range of Carbine').fill('30');
    await press(dialog, 'The rest do not shoot');
    await press(dialog, 'Remember');
    await expect(dialog).toHaveCount(0);
    await expect(verdictLabel(projector, 'range?')).toHaveCount(0);
    await engine.until(({ play }) =>
      play.selection.weapons.some(({ name, range }) => name === 'Carbine' && range === 30),
    );
  });

  await test.step('a carrier is pointed out where the verdict depends on who', async () => {
    const { play } = await engine.until(({ play }) => play.selection.weapons.every(({ range }) => range));
    const [{ unit, range }] = play.selection.targets;
    await arm([
      { name: 'Knife', range: 1 },
      { name: 'Gun', range: Number(range) + 1, count: 1 },
    ]);
    const row = targetRow(host, play.units.find((one) => one.id === unit).profile.name);
    await expect(row).toContainText('Depends on who carries the Gun');
    await press(await opened(row), 'Point out');
    await tapInches(host, placesOf('Scouts')[1]);
    await expectLastAction(host, 'carries the Gun');
    await expect(row).not.toContainText('Depends on');
    await arm([{ name: 'Rifle', range: 60 }]);
  });

  await test.step('a ruin that nobody has checked is a doubt everywhere, until one tap; an undo brings it back', async () => {
    const [xs, ys] = [0, 1].map((axis) => placesOf('Scouts').map((place) => place[axis]));
    const [left, right, top, bottom] = [
      Math.min(...xs) - 2,
      Math.max(...xs) + 2,
      Math.min(...ys) - 2,
      Math.max(...ys) + 2,
    ];
    const outline = [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ];
    await engine.send({ type: 'add-terrain', kind: 'ruin', height: 4, outline, uncertainty: 0.6 });
    const unchecked = (page) => doubts(page).filter({ hasText: 'Nobody has checked the walls of the ruin' });
    await host.reload();
    for (const page of [host, projector]) await expect(verdictLabel(page, 'check by eye').first()).toBeVisible();
    await expect(doubted(phone, /check by eye/i)).toBeVisible();
    await opened(doubted(host, /check by eye/i));
    await unchecked(host).first().getByRole('button', { name: 'The terrain is right' }).dblclick();
    await expectLastAction(host, 'Terrain is checked');
    await expect(unchecked(phone)).toHaveCount(0);
    await press(host, 'Undo');
    await expect(unchecked(phone).first()).toBeVisible();
  });
});
