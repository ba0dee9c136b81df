import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readJson, scratchFolder } from '../../test/support/app';
import { RigKeeper } from './rig-keeper';

const FORMAT_1 = 'test/saves/calibrations-format-1.json';
const setup = readJson('calibration/sample-setup.json');
const webcam = { kind: 'camera', label: 'Webcam' } as const;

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

  it('are kept by name, and the last one used is resumed', async () => {
    const folder = scratchFolder();
    const { keeper } = await open(folder);
    await keeper.useSource(webcam, setup.image);
    keeper.calibrate(setup);
    keeper.saveAs('Club table');
    keeper.setProjector({ brightness: 0.5 });
    expect(() => keeper.saveAs('Webcam')).toThrow('exists already');
    await keeper.close();

    const next = (await open(folder)).keeper;
    expect(next.state()).toMatchObject({ name: 'Club table', projector: { brightness: 0.5 } });
    next.useRig('Webcam');
    expect(next.state().projector.brightness).toBe(1);
    await next.close();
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
