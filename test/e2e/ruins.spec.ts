import { expect } from '@playwright/test';
import { centerOf } from '../../src/geometry/footprint';
import { terrainOf } from '../../src/geometry/piece';
import { apart } from '../../src/geometry/vector';
import { apparentPlace, truePlace } from '../../src/optics/camera';
import { DEMO_CAMERA, invitePhones, openDemo, PHONE, tapInches, test } from '../support/browser';
import { connect } from '../support/engine-client';
import { dragInches, enterPlay, loopAround, openTab, placesOf, press, region } from '../support/play-demo';
import { box } from '../support/play-positions';

const seen = (at, height: number) => apparentPlace(DEMO_CAMERA, at, height);

test('checks the ruins one by one on two screens, and stands a model on a floor', async ({
  startApp,
  startBrowser,
}) => {
  const [app, browser] = [await startApp(), await startBrowser()];
  const [host, engine] = [await browser.newPage(), connect(app.url)];
  await openDemo(host, app.url);
  await enterPlay(host);
  await engine.until(({ play }) => play.offers.length > 0);
  await engine.send({ type: 'settle-terrain', accept: false });
  const walls = [{ from: [28, 1], to: [28, 9], height: 4 }];
  await engine.send({ type: 'add-terrain', ...box('ruin', 4, [2, 11], [6, 18]), uncertainty: 0.5 });
  await engine.send({ type: 'add-terrain', ...box('ruin', 4, [28, 1], [36, 9]), walls, uncertainty: 0.5 });
  const ruin = () => terrainOf(engine.state.play.terrain[1]);

  await press(region(host, 'Unchecked ruins'), 'Check ruins');
  await expect(host.getByRole('button', { name: 'Whole table' })).toBeVisible();
  for (const name of ['Low', 'Windows']) {
    await tapInches(host, seen([28, 3], 0.5));
    await expect(host.getByRole('button', { name, exact: true })).toHaveAttribute('aria-pressed', 'true');
  }
  await tapInches(host, [35.85, 5]);
  await expect.poll(() => ruin().walls).toMatchObject([{ height: 4, windows: true }, { height: 4 }]);
  await dragInches(host, [seen([35.85, 5], 4), seen([35.85, 5], 5.5)]);
  await expect.poll(() => ruin().walls[1].height).toBeCloseTo(5.5, 0);

  const hound = placesOf('Hounds')[0];
  await press(host, 'Add a floor');
  await dragInches(
    host,
    loopAround([28.3, 1.3], [34, 8.5]).map((corner) => seen(corner, 3)),
  );
  await expect(host.getByRole('group', { name: 'Floor, 3 in up' })).toBeVisible();
  const isUpstairs = ({ footprint, elevation }) =>
    elevation === 3 && apart(centerOf(footprint), truePlace(DEMO_CAMERA, hound, 3)) < 0.3;
  await engine.until(({ models }) => models.some(isUpstairs));

  await dragInches(host, [
    [28, 9],
    [28, 7],
  ]);
  await expect.poll(() => ruin().walls[0].to[1]).toBeCloseTo(7, 0);

  await host.getByRole('button', { name: 'Right, next ruin' }).dblclick();
  await expect(host.getByRole('button', { name: 'It is right' })).toBeVisible();
  const phone = await browser.newPage(PHONE);
  await phone.goto((await invitePhones(host))[1]);
  await openTab(phone, 'Table');
  await press(phone, 'Check ruins');
  await tapInches(phone, [5.85, 14]);
  await expect(phone.getByRole('group', { name: 'Wall, 4 in high' })).toBeVisible();
  await press(phone, 'It is right');
  await expect(host.getByRole('button', { name: 'It is right' })).toBeHidden();
  await host.reload();
  await expect(region(host, 'Unchecked ruins')).toBeHidden();
  expect(engine.state.play.terrain.map(terrainOf)).toMatchObject([
    { walls: [{}], uncertainty: 0.15 },
    { uncertainty: 0.15 },
  ]);
  engine.socket.close();
});
