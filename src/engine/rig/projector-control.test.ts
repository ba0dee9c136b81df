import { expect, it, vi } from 'vitest';
import { tableCorners } from '../../geometry/spaces';
import { ProjectorControl } from './projector-control';

function aligned(place) {
  const setProjector = vi.fn();
  const control = new ProjectorControl({ align: vi.fn(), pause: vi.fn() }, { setProjector });
  control.startAligning();
  const anchors = tableCorners({ width: 40, depth: 30 }).map((inches) => ({ inches, at: place(inches) }));
  control.hear({ state: 'aligned', anchors, coverage: 1 });
  return { ...control.alignment.value, kept: setProjector.mock.calls.length };
}

it('takes a projector that hangs upside down', () => {
  expect(aligned(([x, y]) => [1 - x / 40, 1 - y / 30])).toMatchObject({ state: 'aligned', kept: 1 });
});

it('says how to tell a mirrored camera from a mirrored projector', () => {
  expect(aligned(([x, y]) => [1 - x / 40, y / 30])).toEqual({
    state: 'failed',
    message: expect.stringMatching(
      /camera’s picture or the projector’s is mirrored.*reads backwards.*front projection/,
    ),
    kept: 0,
  });
});
