import type { Page } from '@playwright/test';
import { EventEmitter, once } from 'node:events';
import { decodePicture } from '../../src/storage/pictures/pictures';
import type { EngineClient } from './engine-client';

export const FRAME_MS = 66;

/** It is refused, but only after all that the engine sent before it. */
const NO_COMMAND = { type: 'nothing' };

/**
 * A simulated rig that is lit by the real projector's window. The camera's clock waits for the engine and that window, so
 * that the light is always as late as the rig says, however busy the machine is.
 */
export function projectedTable(rig, engine: EngineClient) {
  const ticks = new EventEmitter();
  let window: Page | undefined;
  let thrown;
  let [nowMs, isBehind, shown] = [0, false, []];

  const drawn = (page: Page) =>
    page.evaluate(async (command) => {
      const [{ engineSocket: socket }, id] = [globalThis, crypto.randomUUID()];
      await new Promise((resolve) => {
        const hear = ({ data }) => data.includes(id) && resolve(socket.removeEventListener('message', hear));
        socket.addEventListener('message', hear);
        socket.send(JSON.stringify({ id, command }));
      });
      for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
    }, NO_COMMAND);

  async function wanted() {
    await engine.request(NO_COMMAND);
    return [engine.state.projected, engine.state.projectorShowing, engine.state.rig.projector];
  }

  async function catchUp() {
    // A picture counts only if the state was the same before and after it.
    let taken;
    for (let now = await wanted(); window && now.some((part, i) => part !== shown[i]); now = await wanted()) {
      await drawn(window);
      [shown, taken] = [now, await decodePicture(await window.screenshot())];
    }
    if (taken) {
      rig.show(taken, nowMs);
      thrown = { picture: taken, overlay: shown[0] };
    }
    isBehind = false;
  }
  let catching = Promise.resolve();

  return {
    get nowMs() {
      return nowMs;
    },

    /** Frames keep coming while the clock waits, or the camera would seem to have stopped. */
    nextFrame() {
      nowMs += isBehind ? 0.01 : FRAME_MS;
      if (!isBehind) [isBehind, catching] = [true, catchUp()];
      ticks.emit('frame');
      return rig.frameAt(nowMs);
    },

    /** The window's picture and the overlay that it shows, once that is the present one and not dark for a survey. */
    async lit() {
      while (thrown.overlay !== engine.state.projected || thrown.overlay.length === 0) await once(ticks, 'frame');
      return thrown;
    },

    async pass(ms: number) {
      for (const endMs = nowMs + ms; nowMs < endMs;) await once(ticks, 'frame');
    },

    async open(page: Page, url: string) {
      await page.addInitScript(() => {
        globalThis.WebSocket = class extends WebSocket {
          constructor(address) {
            super(address);
            globalThis.engineSocket = this;
          }
        };
      });
      await page.goto(url);
      await page.locator('.projector svg').waitFor();
      window = page;
    },

    /** Call after the feed has stopped, and before the window closes. */
    settled: () => catching,
  };
}
