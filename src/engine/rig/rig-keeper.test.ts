import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readJson, scratchFolder } from '../../../test/support/app';
import { resizeSetup } from '../../optics/setup';
import { MOST_RIGS, RigKeeper } from './rig-keeper';

const FORMAT_1 = 'test/saves/calibrations-format-1.json';
const setup = readJson('calibration/sample-setup.json');
const webcam = { kind: 'camera', label: 'Webcam' } as const;
const photo = (fingerprint?: string) => ({ kind: 'photo', label: 'photo.jpg', fingerprint });
const larger = resizeSetup(setup, { width: 66, depth: 45 });

async function open(folder) {
  const notices = new Map();
  const keeper = new RigKeeper(folder, (key, message) => (message ? notices.set(key, message) : notices.delete(key)));
  await keeper.load();
  return { keeper, notices: () => [...notices.values()] };
}

describe('saved calibrations', () => {
  it('open whole from format 1', async () => {
    const folder = scratchFolder();
    copyFileSync(FORMAT_1, join(folder, 'calibrations.json'));
    const { keeper, notices } = await open(folder);
    await keeper.close();
    expect(notices()).toEqual([]);
    expect(keeper.current).toEqual(readJson(FORMAT_1).rigs[0]);
    expect(keeper.camera.table).toEqual({ width: 44, depth: 30 });
    expect(readJson(join(folder, 'calibrations.json'))).toMatchObject({ rigs: readJson(FORMAT_1).rigs });
  });

  it('can be copied; the copy stays as it was, and the last one used is resumed', async () => {
    const folder = scratchFolder();
    const { keeper } = await open(folder);
    await keeper.useSource(webcam, setup.image);
    keeper.calibrate(setup);
    keeper.saveCopy('Club table');
    keeper.setProjector({ brightness: 0.5 });
    keeper.calibrate(larger);
    expect(() => keeper.saveCopy('Club table')).toThrow('exists already');
    await keeper.close();

    const next = (await open(folder)).keeper;
    expect(next.state.value).toMatchObject({
      name: 'Webcam',
      setup: { table: larger.table },
      projector: { brightness: 0.5 },
    });
    next.useRig('Club table');
    expect(next.state.value).toMatchObject({ setup: { table: setup.table }, projector: { brightness: 1 } });
    await next.close();
  });

  it('belong to a file by its contents, not its name', async () => {
    const { keeper } = await open(scratchFolder());
    await keeper.useSource(photo('first'), setup.image);
    keeper.calibrate(setup);
    await keeper.useSource(photo('second'), setup.image);
    expect(keeper.camera).toBeUndefined();
    keeper.calibrate(larger);
    await keeper.useSource({ ...photo('first'), label: 'renamed.jpg' }, setup.image);
    expect([keeper.camera.table, keeper.proven]).toEqual([setup.table, true]);
    await keeper.close();
  });

  it.each([
    ['a camera’s', webcam, webcam],
    ['one known by a file’s name alone', photo(), photo('second')],
  ])('are not trusted or overwritten until the picture fits: %s', async (_kind, first, second) => {
    const { keeper } = await open(scratchFolder());
    await keeper.useSource(first, setup.image);
    keeper.calibrate(setup);
    expect(keeper.forVision().features).toBeUndefined();
    await keeper.useSource(second, setup.image);
    expect(keeper.forVision().features.places).toEqual([]);
    keeper.calibrate(larger, { as: first.kind === 'camera' ? 'another-table' : undefined });
    expect(keeper.state.value.saved.map(({ table }) => table)).toEqual([larger.table, setup.table]);
    await keeper.close();
  });

  it('never give way to a new one, which is refused at the limit', async () => {
    const folder = scratchFolder();
    const { keeper } = await open(folder);
    await keeper.useSource(photo('first'), setup.image);
    keeper.calibrate(setup);
    for (let copy = 1; copy < MOST_RIGS - 1; copy++) keeper.saveCopy(`Table ${copy}`);
    await keeper.useSource(photo('second'), setup.image);
    keeper.calibrate(setup);
    expect(() => keeper.saveCopy('One more')).toThrow('at most 500 set-ups; delete one first');
    keeper.calibrate(larger);
    await keeper.useSource(photo('third'), setup.image);
    expect(() => keeper.calibrate(setup)).toThrow('at most 500 set-ups');
    await keeper.close();
    const { saved } = (await open(folder)).keeper.state.value;
    expect([saved.length, saved.at(-1).name]).toEqual([500, 'Table 1']);
  });

  it('fall back on the save before a damaged one, which is kept', async () => {
    const folder = scratchFolder();
    copyFileSync(FORMAT_1, join(folder, 'calibrations.json.previous'));
    writeFileSync(join(folder, 'calibrations.json'), '{"format":1,"rigs":[{"na');
    const { keeper, notices } = await open(folder);
    await keeper.close();
    expect(keeper.camera).toBeDefined();
    expect(notices()).toEqual([expect.stringContaining('The save before it was opened instead')]);
    const kept = readdirSync(folder).find((name) => name.includes('damaged'));
    expect(readFileSync(join(folder, kept), 'utf8')).toBe('{"format":1,"rigs":[{"na');
  });

  it('stay in use, with a notice, when the folder cannot be written', async () => {
    const blocker = join(scratchFolder(), 'file');
    writeFileSync(blocker, '');
    const { keeper, notices } = await open(join(blocker, 'data'));
    await keeper.useSource(webcam, setup.image);
    keeper.calibrate(setup);
    await expect.poll(notices).toEqual([expect.stringContaining('in use but not saved')]);
    expect(keeper.camera).toBeDefined();
  });
});
