import { expect, type Page } from '@playwright/test';
import { invitePhones, openDemo, openProjector, PHONE, test } from '../support/browser';
import { connect } from '../support/engine-client';
import { enterPlay, expectLastAction, opened, openTab, press, region, showNextPicture } from '../support/play-demo';

const lines = (page: Page) => page.getByRole('list', { name: 'Targets' }).getByRole('listitem');

/** How many enemies' lines are wholly in view, with no scrolling. */
const linesInView = (page: Page) =>
  lines(page).evaluateAll((all) => {
    const panel = all[0]!.closest('.panel-body')!.getBoundingClientRect();
    return all
      .map((line) => line.getBoundingClientRect())
      .filter(({ top, bottom }) => top >= panel.top - 0.5 && bottom <= Math.min(panel.bottom, innerHeight) + 0.5)
      .length;
  });

test('the verdicts, the score and one question fit on every screen', async ({ startApp, startBrowser }) => {
  const [app, browser] = [await startApp(), await startBrowser()];
  const host = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await openDemo(host, app.url);
  await enterPlay(host);
  const engine = connect(app.url);
  const { models } = await engine.until(({ play }) => play.offers.length > 0);
  await engine.send({ type: 'settle-terrain', accept: true });
  await engine.send({ type: 'set-rule', key: 'follow', value: false });
  const ids = models
    .toSorted((a, b) => (a.footprint.center?.[0] ?? 0) - (b.footprint.center?.[0] ?? 0))
    .map(({ id }) => id);
  await engine.send({ type: 'create-unit', side: 'blue', models: ids.slice(0, 3), leader: ids[0] });
  for (const id of ids.slice(3)) await engine.send({ type: 'create-unit', side: 'red', models: [id], leader: id });
  await engine.send({ type: 'add-objective', at: [22, 18.5] });
  const [link] = await invitePhones(host);
  const phone = await browser.newPage(PHONE);
  await phone.goto(link);
  await openTab(host, 'Playing');
  await expect(host.getByRole('tab')).toHaveText(['Playing', 'Table', 'Game']);

  for (const ruleset of ['woods', 'm42', 'opr', 'w40k']) {
    await test.step(`eight lines on a laptop and five on a phone: ${ruleset}`, async () => {
      await engine.send({ type: 'new-game', ruleset, keepTable: true, keepPhones: true });
      await engine.send({ type: 'select', unit: engine.state.play.units[0].id });
      for (const [page, least] of [
        [host, 8],
        [phone, 5],
      ] as const) {
        await expectLastAction(page, engine.state.play.ruleset.name);
        await expect(lines(page)).toHaveCount(ids.length - 3);
        expect(await linesInView(page)).toBeGreaterThanOrEqual(least);
      }
    });
  }

  await test.step('a line opens on a tap, and the score is a tap away', async () => {
    await expect(lines(phone).getByRole('textbox')).toHaveCount(0);
    const line = await opened(lines(phone).nth(4));
    await expect(line.getByRole('textbox', { name: 'The tape’s reading' })).toBeInViewport();
    await line.locator('.play-target-head').tap();
    const score = (page: Page) => page.getByTitle('Score and objectives');
    await score(phone).tap();
    const [own, other] = engine.state.play.units;
    await engine.send({ type: 'select', unit: other.id });
    await expect(phone.locator(`.label[data-subject="${own.id}"]`)).toBeVisible();
    await engine.send({ type: 'select', unit: own.id });
    await press(region(phone, 'Score').getByRole('group', { name: 'Blue' }), '+5');
    await press(phone, 'Back to the units');
    for (const page of [host, phone]) {
      await expect(score(page)).toContainText('Blue 5');
      await expect(score(page).getByRole('img', { name: /^Objective 1/ })).toBeInViewport({ ratio: 1 });
    }
  });

  await test.step('labels are upright and keep their size, and on the projector face whoever is to play', async () => {
    const label = (page: Page) => page.locator('.label[data-subject^="unit-"]').first();
    const matrixOf = (page: Page) =>
      label(page).evaluate((one: SVGGElement) => {
        const { a, b } = one.getScreenCTM()!;
        return { scale: Math.hypot(a, b), degrees: Math.round((Math.atan2(b, a) * 180) / Math.PI) };
      });
    const { height } = (await label(host).boundingBox())!;
    await host.mouse.move(300, 300);
    await host.mouse.wheel(0, -500);
    await expect(host.getByRole('button', { name: 'Whole table' })).toBeVisible();
    expect((await label(host).boundingBox())!.height).toBeCloseTo(height, 0);
    expect(await matrixOf(host)).toEqual({ scale: expect.closeTo(1, 1), degrees: 0 });
    await press(host, 'Whole table');

    const projector = await openProjector(host);
    await press(host, 'Close');
    for (const [side, degrees] of [
      ['red', -90],
      ['blue', 90],
    ] as const) {
      await engine.send({ type: 'set-active', side });
      await expect.poll(() => matrixOf(projector)).toMatchObject({ degrees });
    }
    await projector.close();
  });

  await test.step('of several questions one is shown, and a verdict beside it, on the smallest phone', async () => {
    await phone.setViewportSize({ width: 320, height: 568 });
    const count = (wanted: string) => engine.state.models.filter(({ state }) => state === wanted).length;
    for (const isShown of [
      ({ play }) => play.movement,
      () => count('covered') > 0,
      () => count('covered') === 0,
      ({ play }) => count('missing') === 2 && play.questions.length >= 2,
    ]) {
      await showNextPicture(host);
      await engine.until(isShown);
    }
    await engine.send({ type: 'select', unit: engine.state.play.units[0].id });
    const more = phone.getByTitle('Show the next question');
    await expect(more).toHaveText(/^[1-9]\d* more$/);
    await expect(region(phone, 'Question')).toHaveCount(1);
    await expect(region(phone, 'Question').getByRole('button').first()).toBeInViewport({ ratio: 1 });
    await expect(lines(phone).first()).toBeVisible();
    await phone.locator('.panel-body').evaluate((panel) => panel.scrollTo(0, 0));
    expect(await linesInView(phone)).toBeGreaterThanOrEqual(1);
    const first = await region(phone, 'Question').innerText();
    await more.tap();
    await expect(region(phone, 'Question')).not.toHaveText(first, { useInnerText: true });
  });
  engine.socket.close();
});
