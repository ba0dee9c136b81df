// Six turns of 150 models in each ruleset: the size of the save and the page, and the time to show any step on screen.
import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { journalOf } from '../../src/game/history/saved-game';
import { centerOf } from '../../src/geometry/footprint';
import { battlePage } from '../../src/play/replay/battle-page';
import { RULESETS } from '../../src/rules/rulesets';
import { scratchFolder, serve } from '../support/app';
import { DESKTOP, launchChromium, openDemo } from '../support/browser';
import { longBattle } from '../support/long-battle';
import { enterPlay, openTab, press } from '../support/play-demo';
import { seededRandom } from '../support/random';
import { percentile, report } from './report';

const JUMPS = 40;
const megabytes = (text: string) => Buffer.byteLength(text) / 1e6;

const data = scratchFolder();
mkdirSync(join(data, 'demo', 'games'), { recursive: true });
const rulesets = RULESETS.filter(({ id }) => (process.env.RULESET ?? id) === id);
const survivors = new Map();
for (const ruleset of rulesets) {
  const table = await longBattle(ruleset);
  const saved = await table.exported();
  const text = JSON.stringify(saved);
  const shots = saved.log.filter(({ detail }) => detail).length;
  survivors.set(ruleset.id, centerOf(saved.units[6].models[0].footprint));
  report(`${ruleset.id}: the saved game, with ${shots} shots`, megabytes(text), 'MB', { most: 5 });
  report(`${ruleset.id}: its last automatic save`, statSync(join(table.folder, 'game.json')).size / 1e6, 'MB');
  report(`${ruleset.id}: its page`, megabytes(battlePage(journalOf(saved), ruleset)), 'MB', { most: 5 });
  writeFileSync(join(data, 'demo', 'games', `${ruleset.id}.json`), text);
  await table.close();
}

/** In the page: drags the slider to a step, and gives the time until the frame that shows it has been drawn. */
function jump(slider: HTMLInputElement, step: number) {
  const start = performance.now();
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value')!.set!.call(slider, step);
  slider.dispatchEvent(new Event('input', { bubbles: true }));
  return new Promise<number>((resolve, reject) =>
    requestAnimationFrame(() => {
      const shown = document.querySelector('[aria-label="Replay step"]')!.textContent;
      if (!shown.includes(`step ${step + 1} of`)) reject(new Error(`Step ${step + 1} is not shown: ${shown}`));
      setTimeout(() => resolve(performance.now() - start));
    }),
  );
}

const [app, browser] = [await serve({ data }), await launchChromium()];
try {
  const page = await browser.newPage({ viewport: DESKTOP });
  await openDemo(page, app.url);
  await enterPlay(page);
  await openTab(page, 'Rules & saves');
  await press(page, 'Earlier games…');
  for (const { id, name } of rulesets) {
    const [slider, random] = [page.getByRole('slider', { name: 'Step' }), seededRandom(3).next];
    const row = page.getByRole('listitem').filter({ hasText: `${name}, ` });
    await row.waitFor();
    const start = performance.now();
    await press(row, 'Replay');
    const steps = Number(await slider.getAttribute('max')) + 1;
    report(`${id}: opening its replay of ${steps} steps`, performance.now() - start, 'ms');
    const scrub = async (what: string) => {
      const times = [];
      for (let i = 0; i < JUMPS; i++) {
        times.push(await slider.evaluate(jump, Math.floor(random() * steps)));
        await page.waitForTimeout(50);
      }
      report(`${id}: ${what}, median`, percentile(times, 0.5), 'ms');
      report(`${id}: ${what}, slowest of ${JUMPS}`, percentile(times, 1), 'ms', { most: 100 });
    };
    await scrub('a jump to any step');

    await page.keyboard.press('End');
    const [box, [x, y]] = [await page.locator('.replay .sheet').boundingBox(), survivors.get(id)];
    await page.mouse.click(box.x + (x / 72) * box.width, box.y + (y / 48) * box.height);
    await page.getByRole('list', { name: 'Targets then' }).getByRole('listitem').nth(3).waitFor();
    await scrub('the same with all verdicts of a unit');
    await press(page.getByRole('dialog', { name: 'Replay' }), 'Close');
  }
} finally {
  await browser.close();
  await app.stop();
}
