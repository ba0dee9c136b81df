import { utilityProcess } from 'electron';
import type { Spawn } from '../../engine/worker';
import { SURVEY_ENTRY, VISION_ENTRY } from '../built-files';

const spawnerOf =
  (entry: string, serviceName: string): Spawn =>
  ({ message, exit }) => {
    const child = utilityProcess.fork(entry, [], { serviceName });
    child.on('message', message);
    child.on('exit', exit);
    // Unheard, this would be thrown in the app's own process. `exit` follows.
    child.on('error', (type, location) => console.error(`${serviceName} ended: ${type} at ${location}`));
    return {
      post: (sent) => child.postMessage(sent),
      // A process that has not finished starting cannot be killed yet.
      kill: () => void (child.kill() || child.once('spawn', () => child.kill())),
    };
  };

export const spawnUtilityVision = spawnerOf(VISION_ENTRY, 'Tablesight vision');
export const spawnUtilitySurvey = spawnerOf(SURVEY_ENTRY, 'Tablesight survey');
