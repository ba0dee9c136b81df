import { signal } from '@preact/signals-core';
import type { Board } from '../../game/board/board';
import type { ModelId, TrackId } from '../../game/ids';
import { hasLeft, type Tracks } from '../../game/board/miniature';
import { centerOf } from '../../geometry/footprint';

/** A hand is back within this with the model that it took, or the next of a unit. Vision reports a little less often. */
const WAIT_MS = 1800;
/** On a table that is never still, a question is asked all the same. */
const LONGEST_WAIT_MS = 12_000;

/** Keeps questions back while their models may still be in a player's hand. */
export class Patience {
  private readonly waits = new Map<TrackId, { since: number; until: number }>();
  private readonly waiting = signal<readonly TrackId[]>([]);

  /** Starts a wait for each miniature that has gone, come or moved. Any stir on the table lengthens those that run. */
  see(before: Tracks, after: Tracks, now: number): void {
    this.expire(now);
    let stirred = false;
    for (const { id, state, footprint } of after.values()) {
      const was = before.get(id);
      const isNews =
        !was || (was.state === 'missing') !== (state === 'missing') || hasLeft(footprint, centerOf(was.footprint));
      if (isNews) this.waits.set(id, { since: now, until: now + WAIT_MS });
      stirred ||= isNews || was?.state !== state;
    }
    if (!stirred) return;
    this.waiting.value = [...this.waits.keys()];
    for (const wait of this.waits.values()) {
      wait.until = Math.min(wait.since + LONGEST_WAIT_MS, now + WAIT_MS);
    }
  }

  expire(now: number): void {
    const over = [...this.waits].filter(([, { since, until }]) => now >= until || now < since);
    for (const [id] of over) this.waits.delete(id);
    if (over.length > 0) this.waiting.value = [...this.waits.keys()];
  }

  /** The miniatures that it is too early to ask about. */
  unsettledOn({ game, strays }: Board): Set<ModelId> {
    const bound = game.bindings.flatMap((one) => ('track' in one ? [[one.model, one.track] as const] : []));
    const waiting = new Set(this.waiting.value);
    return new Set([...bound, ...strays].filter(([, track]) => waiting.has(track)).map(([model]) => model));
  }
}
