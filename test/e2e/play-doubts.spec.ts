import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { apart } from '../../src/geometry/vector';
import { readJson } from '../support/app';
import { expectLive, invitePhones, openDemo, openProjector, PHONE, tapInches, test } from '../support/browser';
import { connect } from '../support/engine-client';
import {
  deploySampleArmies,
  enterPlay,
  expectLastAction,
  keepTurnByHand,
  opened,
  placesOf,
  press,
  question,
  region,
  selectUnit,
  showNextPicture,
  targetRow,
  verdictLabel,
} from '../support/play-demo';

const HIDING_PLACES = [
  [21, 17],
  [14, 19],
];

/** The demo hides no model, so the saved game is given the doubts that a camera would have had. */
function addDoubts(data: string) {
  const path = join(data, 'demo', 'game.json');
  const { journal, ...game } = readJson(path);
  const placesIn = (name: string) =>
    game.units
      .find((unit) => unit.name === name)
      .models.map((model) => game.bindings.find((binding) => binding.model === model.id).track)
      .map((track) => game.lastSeen.find(({ id }) => id === track));
  placesIn('Troopers').find(({ missing }) => missing).likelySpots = HIDING_PLACES;
  const toScouts = ({ footprint }) => Math.min(...placesOf('Scouts', 4).map((at) => apart(at, footprint.center)));
  const [nearest] = placesIn('Warriors').sort((a, b) => toScouts(a) - toScouts(b));
  Object.assign(nearest, { doubt: 'unsure' });
  writeFileSync(path, JSON.stringify(game));
}

test('says where lost models are and confirms a guess, from two screens', async ({ startApp, startBrowser }) => {
  const [app, browser] = [await startApp(), await startBrowser()];
  const host = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await openDemo(host, app.url);
  await enterPlay(host);
  await deploySampleArmies(host);
  await keepTurnByHand(host);
  const engine = connect(app.url, 'viewer');
  for (const shown of [
    ({ play }) => play.movement,
    ({ models }) => models.some(({ state }) => state === 'covered'),
    ({ play }) => play.movement?.text.startsWith('Guard'),
    ({ play }) => play.questions.length === 2,
  ]) {
    await showNextPicture(host);
    await engine.until(shown);
  }
  await app.stop();
  addDoubts(app.data);
  await host.goto((await startApp({ data: app.data, port: app.port })).url);
  await expectLive(host);
  const phone = await browser.newPage(PHONE);
  await phone.goto((await invitePhones(host))[0]);
  const whereIsIt = (page) => question(page, 'Troopers: 1 model is gone. Where');
  const spotMarks = host.locator('.label[data-subject^="spot-"]');
  const resumed = connect(app.url, 'viewer');
  /** Undoes an answer that the camera has acted on, which must then lose the model again. */
  const takeBack = async () => {
    await resumed.until(({ models }) => models.filter(({ state }) => state !== 'seen').length === 1);
    await press(host, 'Undo');
    await expect(spotMarks).toHaveText(['A', 'B']);
  };

  await test.step('by a likely spot, on its button or on the picture', async () => {
    await expect(spotMarks).toHaveText(['A', 'B']);
    await expect(whereIsIt(phone)).toBeVisible();
    await whereIsIt(host).getByRole('button', { name: 'At A' }).dblclick();
    await expectLastAction(host, 'Troopers is put where it is hidden');
    await expect(question(host, 'Veterans: 1 model is gone')).toBeVisible();
    await takeBack();
    await expect(whereIsIt(phone)).toBeVisible();
    await tapInches(phone, HIDING_PLACES[1]);
    await expect(spotMarks).toHaveCount(0);
    await takeBack();
  });

  await test.step('by a tap elsewhere, which another screen’s answer calls off', async () => {
    await press(whereIsIt(phone), 'Elsewhere…');
    await press(whereIsIt(host), 'Elsewhere…');
    await expect(whereIsIt(phone)).toContainText('Tap where it stands.');
    await tapInches(phone, [18, 20]);
    await expectLastAction(host, 'Troopers is put in its right place');
    await press(question(host, 'Veterans'), 'Still there');
    await expect(region(host, 'Question')).toHaveCount(0);
    await selectUnit(host, 'Scouts', 4);
  });

  await test.step('a verdict that rests on a guess is unsure everywhere, until one tap confirms it', async () => {
    const projector = await openProjector(host);
    await host.reload();
    // A phone's labels have room for the symbol and the range alone.
    const unsure = (page) =>
      page === phone ? page.locator('.play-target-head', { hasText: /unsure/i }) : verdictLabel(page, 'unsure?');
    for (const page of [host, phone, projector]) {
      await expect(unsure(page)).toHaveCount(1);
      await expect(page.locator('.label[data-subject^="guess-"]')).toHaveText('?');
    }
    await expect(targetRow(phone, 'Warriors')).toContainText(/≈.*unsure/i);
    await expect(await opened(targetRow(phone, 'Warriors'))).toContainText('This rests on a guess about Warriors.');
    await press(targetRow(phone, 'Warriors'), 'Confirm');
    await expectLastAction(host, 'Confirmed: the place of 1 model of Warriors');
    for (const page of [host, phone, projector]) await expect(unsure(page)).toHaveCount(0);
  });
});
