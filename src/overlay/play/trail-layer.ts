import type { Board } from '../../game/board/board';
import type { PlacedGame } from '../../game/game';
import type { Changes } from '../../game/board/trails';
import { modelsOnTable } from '../../game/units/units';
import { centerOf, outerRadius, type Footprint } from '../../geometry/footprint';
import { add, apart, lerp, rotate, scale, subtract } from '../../geometry/vector';
import type { Line } from '../shapes';
import { openLine, rimOf, type Stroke } from './outlines';
import { sideTones, TERRAIN_TONES } from './styles';

/** Inches, and radians to each side of the shaft. */
const HEAD = { length: 0.4, spread: 0.45 };

/** An arrow from the middle of one footprint to about the rim of another. */
export function arrowLines(from: Footprint, to: Footprint, stroke: Stroke): Line[] {
  const [start, end] = [centerOf(from), centerOf(to)];
  const length = apart(start, end);
  if (length === 0) return [];
  const tip = lerp(start, end, Math.max(0.5, 1 - outerRadius(to) / length));
  const back = scale(subtract(start, end), Math.min(HEAD.length, length / 3) / length);
  const head = [add(tip, rotate(back, HEAD.spread)), tip, add(tip, rotate(back, -HEAD.spread))];
  return [openLine([start, tip], stroke), openLine(head, { ...stroke, dashed: undefined })];
}

/** Each move as an arrow from where the model stood, and each casualty as a cross. */
export function trailLines(game: PlacedGame, { trails, fallen }: Changes): Line[] {
  const toneOf = sideTones(game);
  // One unit's move must stand out among the other units; those of a whole turn, from each other.
  const alone = trails.every(({ unit }) => unit === trails[0]!.unit);
  return [
    ...trails.flatMap(({ unit, from, to }) => [
      rimOf(from, { tone: toneOf(unit.side), width: 0.03, dashed: true }),
      ...arrowLines(from, to, { tone: alone ? 'white' : toneOf(unit.side), width: 0.07 }),
    ]),
    ...fallen.flatMap(({ unit, footprint }) => {
      const [[x, y], reach] = [centerOf(footprint), Math.min(1, 0.7 * outerRadius(footprint))];
      const stroke = { tone: toneOf(unit.side), width: 0.14 };
      const arm = (slope: number): Line['points'] => [-reach, reach].map((along) => [x + along, y + slope * along]);
      return [openLine(arm(1), stroke), openLine(arm(-1), stroke)];
    }),
  ];
}

/** Solid terrain and bases, for a map that has no picture under it. */
export function solidLines({ game }: Board): Line[] {
  const toneOf = sideTones(game);
  return [
    ...game.terrain
      .filter(({ footprint }) => footprint.length === 1)
      .map(({ kind, footprint }) =>
        rimOf({ shape: 'polygon', points: footprint[0]! }, { tone: TERRAIN_TONES[kind], width: 0.02, fill: 0.12 }),
      ),
    ...game.units.flatMap((unit) =>
      modelsOnTable(unit).map(({ footprint }) => rimOf(footprint, { tone: toneOf(unit.side), width: 0.02, fill: 0.6 })),
    ),
  ];
}
