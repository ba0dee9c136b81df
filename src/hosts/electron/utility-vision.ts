import { utilityProcess } from 'electron';
import type { SpawnVision } from '../../engine/vision-link';
import { VISION_ENTRY } from '../built-files';

export const spawnUtilityVision: SpawnVision = ({ message, exit }) => {
  const child = utilityProcess.fork(VISION_ENTRY, [], { serviceName: 'Tablesight vision' });
  child.on('message', message);
  child.on('exit', exit);
  return {
    post: (sent) => child.postMessage(sent),
    // A process that has not finished starting cannot be killed yet.
    kill: () => void (child.kill() || child.once('spawn', () => child.kill())),
  };
};
