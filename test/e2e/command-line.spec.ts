import { expect, test } from '@playwright/test';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isLit, patternsFor } from '../../src/optics/gray-code';
import { applyHomography } from '../../src/optics/homography';
import { resizeSetup } from '../../src/optics/setup';
import { encodePng, readPicture } from '../../src/storage/pictures/pictures';
import { CLI, readJson, scratchFolder } from '../support/app';
import { modelOn, truthOf } from '../support/measuring';
import { demoPath } from '../support/webcam';

const SETUP = ['--setup', 'calibration/sample-setup.json'];
const run = (args: string[], env = {}) =>
  spawnSync(process.execPath, [CLI, ...args], { encoding: 'utf8', env: { ...process.env, ...env } });

test('measure prints the models and terrain, and draws them', async () => {
  const overlay = join(scratchFolder(), 'out.png');
  const { models, terrain } = JSON.parse(
    run(['measure', demoPath(0), ...SETUP, '--json', '--overlay', overlay]).stdout,
  );
  const model = modelOn(models, truthOf('blue-troopers-1'));
  expect(Object.keys(model).sort()).toEqual(['confidence', 'doubtful', 'elevation', 'footprint', 'id', 'uncertainty']);
  expect(Object.keys(terrain[0]).sort()).toEqual(['doubtful', 'height', 'kind', 'outline', 'uncertainty']);
  const [drawn, photo] = [await readPicture(overlay), await readPicture(demoPath(0))];
  const changed = drawn.data.filter((level, i) => level !== photo.data[i]).length / photo.data.length;
  expect(changed).toBeGreaterThan(0.005);
  expect(changed).toBeLessThan(0.3);
  expect(run(['measure', demoPath(0), ...SETUP]).stdout).toMatch(new RegExp(`^\\s*${model.id} `, 'm'));
});

test('measure warns of a wrong table size on standard error, and still answers', () => {
  const setup = join(scratchFolder(), 'setup.json');
  writeFileSync(setup, JSON.stringify(resizeSetup(readJson('demo/setup.json'), { width: 66, depth: 45 })));
  const { status, stdout, stderr } = run(['measure', demoPath(0), '--setup', setup, '--json']);
  expect([status, Object.keys(JSON.parse(stdout))]).toEqual([0, ['models', 'terrain']]);
  expect(stderr).toContain('this table is about 44 x 30 in, not 66 x 45');
});

test('errors name the file and the cause, with no stack trace', () => {
  for (const [args, message] of [
    [['measure', 'nowhere.jpg', ...SETUP], 'nowhere.jpg: no such file or folder'],
    [['measure', 'package.json', ...SETUP], 'package.json: not a picture'],
    [['measure', demoPath(0), '--setup', 'package.json'], 'package.json: table is missing'],
    [['track', 'armies', ...SETUP], 'armies: the folder holds no JPEG, PNG or WebP pictures'],
    [['align', 'demo/frames', '--projector', '1024x768'], 'takes 42 pictures, and there are 5'],
    [['mesure'], 'mesure'],
  ] as [string[], string][]) {
    const { status, stdout, stderr } = run(args);
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toContain(message);
    expect(stderr).not.toContain('    at ');
  }
});

test('track prints one line for each picture, with lasting ids', () => {
  const lines = run(['track', 'demo/frames', ...SETUP, '--hold', '3', '--json'])
    .stdout.trim()
    .split('\n');
  const steps = lines.map((line) => JSON.parse(line).models);
  expect(steps).toHaveLength(5);
  const [before, after] = [0, 1].map((step) => modelOn(steps[step], truthOf('blue-troopers-4', step)));
  expect(after.id).toBe(before.id);
  expect(steps[4].filter(({ state }) => state === 'missing')).toHaveLength(2);
});

test('align reads Gray-code pictures in OpenCV’s order', async () => {
  const [folder, width, height] = [scratchFolder(), 320, 240];
  const toProjector = (x, y) => [(x - 30 - 0.1 * y) / 2, (y - 20) / 2];
  const pictures = [
    ...patternsFor({ columns: 7, rows: 7 }).map(
      (pattern) => (at) => isLit(pattern, at[Number(pattern.axis === 'rows')]),
    ),
    () => true,
    () => false,
  ];
  for (const [i, lights] of pictures.entries()) {
    const data = new Uint8Array(width * height * 4).map((_, byte) => {
      const at = toProjector((byte >> 2) % width, Math.floor((byte >> 2) / width)).map(Math.round);
      return byte % 4 === 3 || (at[0] >= 0 && at[0] < 128 && at[1] >= 0 && at[1] < 96 && lights(at)) ? 255 : 30;
    });
    writeFileSync(join(folder, `shot-${i}.png`), await encodePng({ width, height, data }));
  }
  const { homography } = JSON.parse(run(['align', folder, '--projector', '128x96', '--json']).stdout);
  const [x, y] = applyHomography(homography, toProjector(200, 150));
  expect(Math.hypot(x - 200, y - 150)).toBeLessThan(1);
});

test.describe('opening the app', () => {
  test.skip(process.platform !== 'linux', 'The stand-ins for a display and for Electron are for Linux.');

  function standInForElectron(complaint: string, code: number) {
    const runtime = scratchFolder();
    writeFileSync(join(runtime, 'electron'), `#!/bin/sh\necho '${complaint}' >&2\nexit ${code}\n`, { mode: 0o755 });
    return { DISPLAY: ':0', ELECTRON_OVERRIDE_DIST_PATH: runtime };
  }

  for (const [reason, system] of [
    ['there is no display', () => ({ DISPLAY: '', WAYLAND_DISPLAY: '' })],
    [
      "this system forbids Chromium's sandbox.*chmod 4755",
      () =>
        standInForElectron('FATAL: The SUID sandbox helper binary was found, but is not configured correctly.', 133),
    ],
    [
      'the library libnss3.so is not installed',
      () => standInForElectron('electron: error while loading shared libraries: libnss3.so: cannot open', 127),
    ],
  ] as const) {
    test(`it serves the browser, and says that ${reason}`, async () => {
      const env = { ...process.env, ...system(), BROWSER: 'true' };
      const child = spawn(process.execPath, [CLI, '--data', scratchFolder(), '--port', '0'], { env });
      let printed = '';
      child.stdout.on('data', (text) => (printed += text));
      try {
        await expect.poll(() => printed).toMatch(new RegExp(`because ${reason}[^]*http:`));
        expect(await (await fetch(/http:\S+/.exec(printed)[0])).text()).toContain('<title>Tablesight');
      } finally {
        child.kill();
        await once(child, 'exit');
      }
    });
  }

  test('a crash of Electron is reported, not hidden by the browser', () => {
    const { status, stdout, stderr } = run([], standInForElectron('broken', 3));
    expect(status).toBe(1);
    expect(stderr).toMatch(/broken[^]*the desktop app crashed \(exit code 3\)/);
    expect(stdout).not.toContain('http:');
  });
});
