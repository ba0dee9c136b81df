import { describe, expect, it } from 'vitest';
import type { Camera } from '../../optics/camera';
import { BASE_NETWORK, basePeaks } from './base-peaks';
import type { Network } from './network';
import { Planes } from './planes';
import { withSecondLook } from './second-look';

const camera = { position: [20, 30, 40] } as unknown as Camera;

/** A table with one bright cell, off the middle so that a wrong mirror would miss it. */
function tableWithSpot(): Planes {
  const view = new Planes({ minX: -1.6, minY: -1.6, maxX: 8, maxY: 6.4 }, BASE_NETWORK.pixelsPerInch, 3);
  view.data[view.cellAt([2.72, 1.32])] = 255;
  return view;
}

/** Gives the bright cell a heat that depends on which side of it the camera is. */
const networkOf =
  (logitFrom: (towardsX: number, towardsY: number) => number): Network =>
  async (view, { position }) => {
    const maps = new Planes(view.bounds, BASE_NETWORK.cellsPerInch, BASE_NETWORK.planes);
    const [x, y] = view.centerOf(view.data.indexOf(255));
    maps.plane(0).fill(-8)[maps.cellAt([x, y])] = logitFrom(position[0] - x, position[1] - y);
    return maps;
  };

async function confidences(network: Network): Promise<[first: number, second: number]> {
  const view = tableWithSpot();
  const maps = await network(view, camera);
  const peaks = basePeaks(maps, 0.1);
  return [peaks[0]!.confidence, (await withSecondLook(peaks, network, view, maps, camera))[0]!.confidence];
}

describe('a second look', () => {
  it('mirrors the camera with the picture, and leaves a steady verdict alone', async () => {
    const [first, second] = await confidences(networkOf((x, y) => (Math.abs(x) + Math.abs(y) - 46) / 5));
    expect(second).toBeCloseTo(first, 4);
  });

  it('drops what passes for a base in one view only', async () => {
    const [first, second] = await confidences(networkOf((x, y) => (x > 0 && y > 0 ? 0.2 : -1.5)));
    expect(first).toBeGreaterThan(0.5);
    expect(second).toBeLessThan(0.25);
  });

  it('recovers a base that one view doubted', async () => {
    const [first, second] = await confidences(networkOf((x, y) => (x > 0 && y > 0 ? -0.5 : 1)));
    expect(first).toBeLessThan(0.5);
    expect(second).toBeGreaterThan(0.75);
  });
});
