// The app's export, read by the trainer. It needs the trainer's Python, which `models/training/train.sh --help` sets up.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { growBounds } from '../../src/geometry/bounds';
import type { Setup } from '../../src/optics/setup';
import { shippedPath } from '../../src/storage/disk/locations';
import { encodeJpeg } from '../support/jpeg';
import { apparentCenter } from '../../src/tracking/observation';
import type { TrackedModel } from '../../src/tracking/tracked-model';
import { grab, type Feed } from '../../src/ui/capture/feed';
import { exportFrame } from '../../src/ui/host/export-frame';
import { download } from '../../src/ui/widgets/download';
import { rectify } from '../../src/vision/detector/rectify';
import { readDemo } from './scenes';

vi.mock('../../src/ui/capture/feed', () => ({ grab: vi.fn() }));
vi.mock('../../src/ui/widgets/download', () => ({ download: vi.fn() }));

const PYTHON = join(process.env.TABLESIGHT_CACHE ?? join(homedir(), '.cache', 'tablesight'), 'venv', 'bin', 'python');
/** Inches that the trainer shows round the table. */
const MARGIN = 2;
const READ_EXPORT = `
import json, pathlib, sys
from learning.exports import read_exports
[example] = read_exports(pathlib.Path(sys.argv[1]))
kinds, hulls = example.areas[..., 0], example.areas[..., 2]
print(json.dumps({"bases": example.bases.tolist(), "green": example.picture[..., 1].ravel().tolist(),
                  "kinds": len(set(kinds[kinds > 0].tolist())), "hasHulls": bool(hulls.any())}))`;

interface Example {
  readonly bases: number[][];
  readonly green: number[];
  readonly kinds: number;
  readonly hasHulls: boolean;
}

const { frame, setup, camera, wholeTable, truth } = await readDemo();
const models = truth.models.map((model): TrackedModel => ({
  elevation: 0,
  ...model,
  confidence: 1,
  uncertainty: 0.1,
  state: 'seen',
}));

async function exportAndRead(given: Setup): Promise<Example> {
  const photo = new Blob([new Uint8Array(await encodeJpeg(frame, 95))]);
  vi.mocked(grab).mockReturnValue({ canvas: { convertToBlob: async () => photo } } as ReturnType<typeof grab>);
  await exportFrame({} as Feed, given, models, truth.terrain);
  const [name, zip] = vi.mocked(download).mock.lastCall!;
  const folder = await mkdtemp(join(tmpdir(), 'tablesight-export-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, name), zip as Uint8Array);
  const options = { cwd: shippedPath('models', 'training'), encoding: 'utf8', maxBuffer: 1 << 26 } as const;
  return JSON.parse(execFileSync(PYTHON, ['-B', '-c', READ_EXPORT, folder], options)) as Example;
}

describe.skipIf(!existsSync(PYTHON))('the trainer sees an exported frame as the app does', () => {
  it.each<[string, Setup]>([
    ['eight points', setup],
    ['four points and a measured lens', { ...setup, points: setup.points.slice(0, 4), distortion: camera.distortion }],
  ])('with %s', async (_, given) => {
    const example = await exportAndRead(given);

    const green = rectify(frame, camera, growBounds(wholeTable.region, MARGIN)).plane(1);
    const difference = green.reduce((sum, value, pixel) => sum + Math.abs(value - example.green[pixel]!), 0);
    expect(difference / green.length).toBeLessThan(2);

    const bases = models.filter(({ footprint }) => footprint.shape !== 'polygon');
    expect(example.bases.map(([x, y]) => [x! - MARGIN, y! - MARGIN])).toEqual(
      bases.map((base) => apparentCenter(camera, base).map((inches) => expect.closeTo(inches, 1) as number)),
    );
    expect(example).toMatchObject({ kinds: new Set(truth.terrain.map(({ kind }) => kind)).size, hasHulls: true });
  });
});
