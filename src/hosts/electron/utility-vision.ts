import { utilityProcess } from 'electron';
import type { Spawn } from '../../engine/terrain/survey-process';
import type { SpawnVision } from '../../engine/camera/vision-link';
import { SURVEY_ENTRY, VISION_ENTRY } from '../built-files';

const spawnerOf =
  <To, From>(entry: string, serviceName: string): Spawn<To, From> =>
  ({ message, exit }) => {
    const child = utilityProcess.fork(entry, [], { serviceName });
    child.on('message', message);
    child.on('exit', exit);
    return {
      post: (sent) => child.postMessage(sent),
      // A process that has not finished starting cannot be killed yet.
      kill: () => void (child.kill() || child.once('spawn', () => child.kill())),
    };
  };

export const spawnUtilityVision: SpawnVision = spawnerOf(VISION_ENTRY, 'Tablesight vision');
export const spawnUtilitySurvey: Spawn = spawnerOf(SURVEY_ENTRY, 'Tablesight survey');
