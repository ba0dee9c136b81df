import { expect, it, vi } from 'vitest';
import { readJson, scratchFolder } from '../../../test/support/app';
import { resizeSetup } from '../../optics/setup';
import { RigChecks } from './rig-checks';
import { RigKeeper } from './rig-keeper';

const setup = readJson('calibration/sample-setup.json');
const doubled = resizeSetup(setup, { width: 88, depth: 60 });
const webcam = { kind: 'camera', label: 'Webcam' } as const;
const [LIVE, LOST] = [{ state: 'live' }, { state: 'lost' }];
const answered = () => new Promise((resolve) => setImmediate(resolve));

async function rig(given) {
  const [rigs, inspect] = [new RigKeeper(scratchFolder(), vi.fn()), vi.fn()];
  await rigs.useSource(webcam, setup.image);
  rigs.calibrate(given);
  return { rigs, inspect, checks: new RigChecks({ inspect }, rigs, (name) => rigs.useRig(name)) };
}

it('checks the size again as an empty table is deployed, and takes the size of the bases when asked', async () => {
  const { rigs, inspect, checks } = await rig(doubled);
  inspect.mockResolvedValueOnce({ state: 'unknown' }).mockResolvedValue({ state: 'wrong', likeliest: setup.table });
  for (const models of [0, 1, 2, 10, 30]) await answered(checks.watch(LIVE, models));
  expect(inspect).toHaveBeenCalledTimes(2);
  expect(checks.likelierTable.value).toEqual(setup.table);
  checks.takeLikelierSize();
  expect([rigs.camera.table, checks.likelierTable.value]).toEqual([setup.table, undefined]);
  await rigs.close();
});

it('asks no more once the player has vouched for a size, until the table is marked again', async () => {
  const { rigs, inspect, checks } = await rig(doubled);
  inspect.mockResolvedValue({ state: 'wrong', likeliest: setup.table });
  const asksAgain = async () => {
    checks.restart({ chosen: false });
    await answered(checks.watch(LIVE, 30));
    return checks.likelierTable.value !== undefined;
  };
  expect(await asksAgain()).toBe(true);
  checks.keepSize();
  expect([await asksAgain(), rigs.camera.table]).toEqual([false, doubled.table]);
  rigs.calibrate(doubled);
  expect(await asksAgain()).toBe(true);
  await rigs.close();
});

it('turns to the camera’s rig whose table is in view, unless the player has chosen one', async () => {
  const { rigs, inspect, checks } = await rig(setup);
  rigs.setFeatures({ places: [], descriptors: '' });
  rigs.saveCopy('Home');
  rigs.calibrate(doubled);
  await rigs.useSource(webcam, setup.image);
  inspect.mockResolvedValue(0);
  checks.restart({ chosen: true });
  await answered(checks.watch(LOST, 0));
  expect(rigs.current.name).toBe('Webcam');
  checks.restart({ chosen: false });
  await answered(checks.watch(LOST, 0));
  expect(rigs.current.name).toBe('Home');
  await rigs.close();
});
