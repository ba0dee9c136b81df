import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tableBounds } from '../../src/geometry/bounds';
import type { Footprint } from '../../src/geometry/footprint';
import type { Terrain } from '../../src/geometry/terrain';
import type { Camera } from '../../src/optics/camera';
import type { Setup } from '../../src/optics/setup';
import { shippedPath } from '../../src/storage/disk/locations';
import { readPicture } from '../../src/storage/pictures/pictures';
import { calibrateFromFile } from '../../src/storage/rig/setup-file';
import type { Search } from '../../src/vision/detector/types';
import { wholeCrop, type Crop } from '../../src/vision/image';

export interface TrueModel {
  readonly id: string;
  readonly unit?: string;
  readonly footprint: Footprint;
  readonly elevation?: number;
  /** The share of the rim that the camera can see. */
  readonly inView?: number;
}

export interface Truth {
  readonly models: readonly TrueModel[];
  readonly terrain: readonly Terrain[];
}

/** A picture with known answers. */
export interface Scene {
  readonly frame: Crop;
  readonly setup: Setup;
  readonly camera: Camera;
  readonly wholeTable: Search;
  readonly truth: Truth;
}

const readJson = <T>(path: string): T => JSON.parse(readFileSync(path, 'utf8')) as T;

async function readScene(photo: string, setupFile: string, truth: Truth): Promise<Scene> {
  const frame = wholeCrop(await readPicture(photo));
  const { camera, setup } = await calibrateFromFile(setupFile, { width: frame.width, height: frame.height });
  return { frame, setup, camera, wholeTable: { camera, region: tableBounds(camera.table) }, truth };
}

/** Every folder of `root` holds photo.jpg, setup.json and truth.json. */
export async function readTables(root = shippedPath('test', 'fixtures', 'tables')): Promise<Scene[]> {
  const scenes: Scene[] = [];
  for (const entry of readdirSync(root, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
    const file = (name: string): string => join(root, entry.name, name);
    scenes.push(await readScene(file('photo.jpg'), file('setup.json'), readJson(file('truth.json'))));
  }
  return scenes;
}

const DEMO_SETUP = shippedPath('demo', 'setup.json');

function demoTruth(frame: string): Truth {
  return readJson<(Truth & { frame: string })[]>(shippedPath('demo', 'truth.json')).find((t) => t.frame === frame)!;
}

export const readDemo = (frame = '1-deployed.jpg'): Promise<Scene> =>
  readScene(shippedPath('demo', 'frames', frame), DEMO_SETUP, demoTruth(frame));

/** The demo's terrain and dice, without models, in another light. */
export const readEmptyDemo = (): Promise<Scene> =>
  readScene(shippedPath('test', 'fixtures', 'empty-table.jpg'), DEMO_SETUP, {
    ...demoTruth('1-deployed.jpg'),
    models: [],
  });

/** The demo's last frame, dimmer and from a camera that was knocked. */
export const readBumpedDemo = (): Promise<Scene> =>
  readScene(
    shippedPath('test', 'fixtures', 'bumped.jpg'),
    shippedPath('test', 'fixtures', 'bumped.json'),
    demoTruth('5-casualties.jpg'),
  );
