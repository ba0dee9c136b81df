import { createBirpc, type BirpcReturn } from 'birpc';

/** A child process, as each host starts it. */
export type Spawn = (listeners: { message(message: unknown): void; exit(): void }) => {
  post(message: unknown): void;
  kill(): void;
};

export interface Worker<Service extends object> {
  readonly service: BirpcReturn<Service>;
  /** Gives all of its memory back. Calls that are under way reject, and it is heard no more. */
  end(): void;
}

/** Starts a process that offers `Service` and calls back `listener`. `onDeath` follows any end but `end()`. */
export function startWorker<Service extends object>(
  spawn: Spawn,
  listener: Record<string, unknown> = {},
  onDeath?: () => void,
): Worker<Service> {
  let hear: ((message: unknown) => void) | undefined;
  const child = spawn({
    message: (message) => hear?.(message),
    exit() {
      if (service.$closed) return;
      service.$close(new Error('its process ended, perhaps for lack of memory'));
      onDeath?.();
    },
  });
  const service = createBirpc<Service>(listener, {
    post: child.post,
    on: (onMessage) => void (hear = onMessage),
    off: () => (hear = undefined),
    timeout: -1,
  });
  return {
    service,
    end() {
      service.$close(new Error('it was stopped'));
      child.kill();
    },
  };
}
