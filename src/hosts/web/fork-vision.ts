import { fork } from 'node:child_process';
import type { Spawn } from '../../engine/terrain/survey-process';
import type { SpawnVision } from '../../engine/camera/vision-link';
import { SURVEY_ENTRY, VISION_ENTRY } from '../built-files';

const forkerOf =
  <To, From>(entry: string): Spawn<To, From> =>
  ({ message, exit }) => {
    const child = fork(entry, { serialization: 'advanced' });
    child.on('message', (sent) => message(sent as From));
    child.on('exit', exit);
    // A message to a process that has just died fails; `exit` follows and deals with that.
    child.on('error', () => undefined);
    return { post: (sent) => void child.send(sent as object), kill: () => void child.kill() };
  };

export const forkVision: SpawnVision = forkerOf(VISION_ENTRY);
export const forkSurvey: Spawn = forkerOf(SURVEY_ENTRY);
