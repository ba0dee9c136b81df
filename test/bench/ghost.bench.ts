// Drags a ghost round the busy table in headless Chromium, on a phone's page and on the host's. Both pages, the engine and
// vision share the machine. The source is a photo, as in `phones`.
import type { Page } from '@playwright/test';
import { PHONE } from '../support/browser';
import { busyTable, folderWithGame, PHOTO } from './busy-table';
import { liveApp } from './live-app';
import { report } from './report';

const DRAG_MS = 5000;

/** Moves the pointer once a frame. Counts the frames that show the ghost at a new place, and the answers that arrive. */
async function drag(page: Page) {
  const box = (await page.locator('.viewport').boundingBox())!;
  const start = { x: box.x + box.width / 2, y: box.y + box.height / 2, radius: box.height / 5, ms: DRAG_MS };
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  const rates = await page.evaluate(async ({ x, y, radius, ms }) => {
    const viewport = document.querySelector('.viewport');
    const [seen, counts, began] = [{}, { ghost: 0, answers: 0 }, performance.now()];
    for (let passed = 0; passed < ms; passed = performance.now() - began) {
      const [clientX, clientY] = [x + radius * Math.sin(passed / 400), y + radius * (1 - Math.cos(passed / 400))];
      viewport.dispatchEvent(new PointerEvent('pointermove', { pointerId: 1, bubbles: true, clientX, clientY }));
      await new Promise(requestAnimationFrame);
      const now = {
        ghost: viewport.querySelector('svg[aria-hidden]').innerHTML,
        answers: document.querySelector('.aid-notes').textContent,
      };
      for (const what of ['ghost', 'answers']) counts[what] += Number(now[what] !== seen[what]);
      Object.assign(seen, now);
    }
    return { ghost: (1000 * counts.ghost) / ms, answers: (1000 * counts.answers) / ms };
  }, start);
  await page.mouse.up();
  return rates;
}

const table = await busyTable();
const { engine, page: host, newPage, close } = await liveApp(table, { data: folderWithGame(table), photo: PHOTO });
const play = (command: object) => engine.send(command);
try {
  for (const ruleset of ['m42', 'opr']) {
    await play({ type: 'new-game', ruleset, keepTable: true });
    await engine.send({ type: 'share', on: true });
    const phone = await newPage({ viewport: PHONE.viewport });
    await phone.goto(engine.state.sharing.links[0][0]);
    const measure = async (name: string, page: Page) => {
      await page.waitForTimeout(1000);
      const { ghost, answers } = await drag(page);
      report(`${ruleset}, ${name}: ghost frames`, ghost, 'a second', { least: 30 });
      report(`${ruleset}, ${name}: new answers`, answers, 'a second');
    };
    await host.getByRole('tab', { name: 'Playing' }).click();
    await phone.getByRole('tab', { name: 'Playing' }).click();
    await play({ type: 'aid', aid: { kind: 'ghost', unit: 'unit-17' } });
    await measure('on a phone, shared with the host', phone);
    await phone.getByRole('button', { name: 'Only me' }).click();
    await measure('on a phone alone', phone);
    await phone.close();
    await play({ type: 'aid', aid: { kind: 'ghost', unit: 'unit-17' } });
    await measure('on the host', host);
  }
} finally {
  await close();
}
