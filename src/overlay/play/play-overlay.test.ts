import { describe, expect, it } from 'vitest';
import { boardOf, crowdedBattle, position, unitAt } from '../../../test/support/play-positions';
import type { PlacedGame as Game } from '../../game/game';
import { boundsOf, boundsOverlap } from '../../geometry/bounds';
import { distanceBetween } from '../../geometry/distance';
import { outlineOf, spot } from '../../geometry/footprint';
import { polygonContains } from '../../geometry/polygon';
import { RULESETS } from '../../rules/rulesets';
import { verdictsFor } from '../../rules/referee/turns';
import { labelBounds, withLabelsLaidOut } from '../label-layout';
import { TONES, type Edge, type Tone } from '../shapes';
import { envelopeOf } from './outlines';
import { shapesOf } from '../overlay';
import { playOverlay } from './play-overlay';
import { OUTCOME_STYLES, sideTones } from './styles';

function overlayOf(game: Game, focus?: string, edge: Edge = 'bottom') {
  const ruleset = RULESETS.find(({ id }) => id === game.ruleset)!;
  const aiming = { shooter: game.units[0], verdicts: verdictsFor(ruleset, game, game.units[0]), picked: [], focus };
  const bases = game.units.flatMap(({ models }) => models.map(({ footprint }) => footprint));
  const overlay = playOverlay({ board: boardOf(game), ruleset, aiming });
  const shapes = shapesOf(withLabelsLaidOut(overlay, bases, game.table, () => edge));
  return {
    labels: shapes.filter((shape) => shape.kind === 'label'),
    lines: shapes.filter((shape) => shape.kind === 'line'),
  };
}

it.each(['m42', 'woods'])('labels every %s target among 150 models, covering no base and no other label', (ruleset) => {
  for (let seed = 0; seed < 20; seed++) {
    const game = crowdedBattle(ruleset, seed);
    const { labels } = overlayOf(game, game.units[1].id, seed % 2 ? 'left' : 'top');
    const bases = game.units.flatMap((unit) => unit.models.map(({ footprint }) => boundsOf(outlineOf(footprint))));
    expect(bases).toHaveLength(150);
    expect(labels.flatMap(({ subject }) => subject ?? [])).toEqual(game.units.slice(1).map(({ id }) => id));
    const boxes = labels.map(labelBounds);
    const covering = labels.filter((_, i) =>
      [...bases, ...boxes.slice(i + 1)].some((other) => boundsOverlap(boxes[i], other)),
    );
    expect(covering).toEqual([]);
  }
});

describe('with a target singled out', () => {
  const game = position('m42', [
    unitAt('a', 'red', [[30, 24]], { awareness: 6 }),
    unitAt('b', 'blue', [[50, 24]], { state: { exposed: true } }),
  ]);

  it('doubles the Awareness ring where the target doubles it', () => {
    const reach = (focus?: string) => {
      const [{ points }] = overlayOf(game, focus).lines.filter(
        ({ tone, points }) => tone === 'pink' && points.length > 2,
      );
      return distanceBetween(spot(points[0]), game.units[0].models[0].footprint);
    };
    expect([reach(), reach('b')]).toEqual([expect.closeTo(7, 1), expect.closeTo(13, 1)]);
  });

  it('gives the projector the reason', () => {
    const caption = overlayOf(game, 'b').labels.find(({ only }) => only === 'projector')!;
    expect(caption.text).toBe('It is Exposed, and at 19\nin it is in range.');
  });
});

it('draws one outline round a unit, clear of its bases', () => {
  for (const { models } of crowdedBattle('m42', 3).units) {
    const footprints = models.map(({ footprint }) => footprint);
    const outlines = envelopeOf(footprints, 0.35, { tone: 'white', width: 0.1 });
    expect(outlines).toHaveLength(1);
    const [{ points }] = outlines;
    expect(footprints.flatMap((one) => outlineOf(one)).every((point) => polygonContains(points, point))).toBe(true);
    expect(
      Math.min(...footprints.flatMap((one) => points.map((point) => distanceBetween(spot(point), one)))),
    ).toBeGreaterThan(0.25);
  }
});

describe('to colour-blind players', () => {
  // Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
  const VISIONS = {
    protanopia: [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
    deuteranopia: [0.367, 0.861, -0.228, 0.28, 0.673, 0.047, -0.012, 0.043, 0.969],
    tritanopia: [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
  };
  const TO_RELATIVE_XYZ = [0.434, 0.376, 0.19, 0.213, 0.715, 0.072, 0.018, 0.109, 0.873];
  const times = (matrix: number[], [r, g, b]: number[]) =>
    [0, 3, 6].map((i) => matrix[i] * r + matrix[i + 1] * g + matrix[i + 2] * b);

  function cielab(tone: Tone, vision: number[]) {
    const linear = [1, 3, 5].map((at) => (parseInt(TONES[tone].slice(at, at + 2), 16) / 255) ** 2.2);
    const seen = times(vision, linear).map((value) => Math.min(1, Math.max(0, value)));
    const [x, y, z] = times(TO_RELATIVE_XYZ, seen).map(Math.cbrt);
    return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
  }

  it.each(Object.entries(VISIONS))('verdicts differ, and so do the sides: %s', (_name, vision) => {
    const sides = ['red', 'blue'].map(sideTones(position('m42', [])));
    for (const tones of [Object.values(OUTCOME_STYLES).map(({ tone }) => tone), sides]) {
      const colours = tones.map((tone) => cielab(tone, vision));
      const differences = colours.flatMap((a, i) =>
        colours.slice(i + 1).map((b) => Math.hypot(...a.map((value, j) => value - b[j]))),
      );
      expect(Math.min(...differences)).toBeGreaterThan(20);
    }
  });
});
