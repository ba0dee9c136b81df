import { fork } from 'node:child_process';
import type { Spawn } from '../../engine/worker';
import { SURVEY_ENTRY, VISION_ENTRY } from '../built-files';
import { LEAN_MALLOC } from '../lean-heap';

const forkerOf =
  (entry: string, env = {}): Spawn =>
  ({ message, exit }) => {
    const child = fork(entry, { serialization: 'advanced', env: { ...env, ...process.env } });
    child.on('message', (sent) => message(sent));
    child.on('exit', exit);
    // A message to a process that has just died fails; `exit` follows and deals with that.
    child.on('error', () => undefined);
    return { post: (sent) => void child.send(sent as object), kill: () => void child.kill() };
  };

export const forkVision = forkerOf(VISION_ENTRY, LEAN_MALLOC);
export const forkSurvey = forkerOf(SURVEY_ENTRY);
