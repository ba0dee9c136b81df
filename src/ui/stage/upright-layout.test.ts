import { describe, expect, it } from 'vitest';
import { HD, pinhole } from '../../../test/support/pinhole';
import { boardOf, crowdedBattle } from '../../../test/support/play-positions';
import { boundsContain, boundsOverlap, growBounds } from '../../geometry/bounds';
import { centerOf, spot } from '../../geometry/footprint';
import { calibrate } from '../../optics/calibrate';
import { labelsOf, onlyFor } from '../../overlay/overlay';
import { playOverlay } from '../../overlay/play/play-overlay';
import { middleOfBox } from '../../overlay/room';
import { verdictsFor } from '../../rules/referee/turns';
import { m42 } from '../../rules/rulesets/m42';
import { cameraSheet } from './projection';
import { layOutUpright, silhouetteOf } from './upright-layout';

const sizeOf = ({ text }) => ({
  width: 9 * Math.max(2, ...text.split('\n').map(({ length }) => length)),
  height: 18,
  font: 14,
});

describe.each([
  ['straight down', [36, 24, 70]],
  ['at 55 degrees, from a corner', [10, 85, 45]],
])('under a camera that looks %s', (_name, position) => {
  const game = crowdedBattle('m42', 4);
  const { project, setup } = pinhole({ table: game.table, position });
  const sheet = cameraSheet(calibrate(setup, HD).camera);
  const page = { projection: sheet, area: sheet.focus, pixel: 1.5, sizeOf };
  const models = game.units.flatMap((unit) =>
    unit.models.map(({ footprint }, i) => ({ footprint, elevation: i === 0 ? 3 : 0, stature: { height: 2 } })),
  );
  const things = models.map((model) => silhouetteOf(sheet, model));

  it.each([1.5, 0.4])('every target has a label, which covers no figure and no other label, at %d pixels', (pixel) => {
    const aiming = { shooter: game.units[0], verdicts: verdictsFor(m42, game, game.units[0]), picked: [] };
    const labels = labelsOf(onlyFor('screen', playOverlay({ board: boardOf(game), ruleset: m42, aiming })));
    const placed = layOutUpright(labels, things, { ...page, pixel });
    expect(placed.flatMap(({ label }) => label.subject ?? [])).toEqual(game.units.slice(1).map(({ id }) => id));
    const figures = models.flatMap(({ footprint, elevation }) =>
      [0, 0.5, 1, 1.5, 2].map((up) => project(centerOf(footprint), elevation + up)),
    );
    const covering = placed.filter(
      ({ box }, i) =>
        figures.some((point) => boundsContain(box, point)) ||
        placed.slice(i + 1).some((other) => boundsOverlap(box, other.box)),
    );
    expect(covering).toEqual([]);
  });

  it('a unit’s label goes to another of its models rather than far from one that is hemmed in', () => {
    const round = (x: number, y: number) =>
      silhouetteOf(sheet, { footprint: { shape: 'round', center: [x, y], diameterMm: 32 } });
    const crowd = Array.from({ length: 121 }, (_, i) => round(23.5 + 1.3 * (i % 11), 17.5 + 1.3 * Math.floor(i / 11)));
    const [inner, outer] = [crowd[60], crowd[120]];
    const label = {
      kind: 'label',
      at: [30, 24],
      beside: inner.footprint,
      unit: 'u',
      text: 'Guard',
      size: 1,
      tone: 'white',
    } as const;
    const [{ box }] = layOutUpright([label], crowd, { ...page, modelsOf: () => [inner, outer] });
    expect(boundsOverlap(growBounds(box, 10), outer.whole)).toBe(true);
  });

  it('a grip stays on its spot, and its figure stands clear of it', () => {
    const at = [60, 5] as const;
    const grip = { kind: 'label', at, text: '', size: 1, tone: 'white' } as const;
    const [figure, fixed] = layOutUpright([grip, { ...grip, text: '4″', beside: spot(at) }], [], page);
    expect(middleOfBox(fixed.box)).toEqual(sheet.toSheet(at).map((value) => expect.closeTo(value)));
    expect([boundsOverlap(figure.box, fixed.box), figure.pointsTo]).toEqual([false, undefined]);
  });
});
