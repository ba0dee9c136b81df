import { fork } from 'node:child_process';
import type { SpawnVision } from '../../engine/vision-link';
import type { FromVision } from '../../protocol/vision';
import { VISION_ENTRY } from '../built-files';

export const forkVision: SpawnVision = ({ message, exit }) => {
  const child = fork(VISION_ENTRY, { serialization: 'advanced' });
  child.on('message', (sent) => message(sent as FromVision));
  child.on('exit', exit);
  // A message to a process that has just died fails; `exit` follows and deals with that.
  child.on('error', () => undefined);
  return { post: (sent) => void child.send(sent), kill: () => void child.kill() };
};
