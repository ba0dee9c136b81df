import { createBirpc, type BirpcReturn } from 'birpc';
import type { SurveyListener, SurveyService } from '../../vision/survey/service';

/** A child process, as each host starts it. */
export type Spawn<To = unknown, From = unknown> = (listeners: { message(message: From): void; exit(): void }) => {
  post(message: To): void;
  kill(): void;
};

export interface SurveyProcess {
  readonly service: BirpcReturn<SurveyService, SurveyListener>;
  readonly hasEnded: boolean;
  /** Gives all of its memory back. Calls that are under way reject. */
  end(): void;
}

export function startSurveyProcess(
  spawn: Spawn,
  progress: SurveyListener['progress'] = () => undefined,
): SurveyProcess {
  let hear: (message: unknown) => void;
  const child = spawn({
    message: (message) => hear(message),
    exit: () => service.$close(new Error('its process ended, perhaps for lack of memory')),
  });
  const service = createBirpc<SurveyService, SurveyListener>(
    { progress },
    { post: (message) => child.post(message), on: (listener) => (hear = listener), timeout: -1 },
  );
  return {
    service,
    get hasEnded() {
      return service.$closed;
    },
    end() {
      service.$close(new Error('it was stopped'));
      child.kill();
    },
  };
}
