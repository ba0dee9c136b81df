import { setTimeout as sleep } from 'node:timers/promises';
import type { Traits } from '../../play/command';

/** A tap first waits up to 2 s for the last save. One that takes longer has been applied, and waits for a disk. */
const TAP_PATIENCE_MS = 2500;

async function turnOf({ effect }: Traits, work: Promise<unknown>): Promise<void> {
  const ended = work.catch(() => undefined);
  if (effect === 'table') await ended;
  else if (effect !== 'settings' && effect !== 'none')
    await Promise.race([ended, sleep(TAP_PATIENCE_MS, undefined, { ref: false })]);
}

/**
 * Starts commands in the order of their arrival. One that may wait for the camera or a long job holds up no tap, and must
 * expect that things have changed when it goes on.
 */
export class CommandQueue {
  private last: Promise<void> = Promise.resolve();

  run<Result>(traits: Traits, work: () => Promise<Result>): Promise<Result> {
    const before = this.last;
    const result = before.then(work);
    this.last = before.then(() => turnOf(traits, result));
    return result;
  }

  /** Resolves once every command so far has had its turn. */
  idle(): Promise<void> {
    return this.last;
  }
}
