import type { Board } from '../../game/board/board';
import type { SpotState } from '../../game/board/spots';
import { nameOf } from '../../game/units/units';
import { tapeIn } from '../../game/table-rules';
import { limitText } from '../../geometry/tape';
import { centerOf, halfAxes, outlineOf, type Footprint } from '../../geometry/footprint';
import { toRadians, type Point } from '../../geometry/spaces';
import { add, apart, lerp, rotate } from '../../geometry/vector';
import type { Ruleset } from '../../rules/ruleset';
import type { LabelRequest } from '../label-layout';
import type { Line, Tone } from '../shapes';
import { closedLine, openLine, rimOf } from './outlines';
import { labelSizes, shortened, sideTones, type Layer } from './styles';
import { terrainLabel } from './table-layer';
import { arrowLines } from './trail-layer';

/** Inches from a base's rim to each end of its ticks. */
const TICK = [0.15, 0.45] as const;

/** Where a base's axes meet its rim, or a hull's corners. */
function tipsOf(footprint: Footprint): readonly Point[] {
  if (footprint.shape === 'polygon') return outlineOf(footprint);
  const [a, b] = halfAxes(footprint);
  const angle = footprint.shape === 'round' ? 0 : toRadians(footprint.angleDeg);
  const tips: Point[] = [
    [a, 0],
    [0, b],
    [-a, 0],
    [0, -b],
  ];
  return tips.map((tip) => add(footprint.center, rotate(tip, angle)));
}

/** Never a circle, which the camera would take for the base that it is waiting for. */
function spotLines({ footprint, state }: SpotState, side: Tone): Line[] {
  const tone = state === 'home' ? 'green' : state === 'empty' ? side : 'yellow';
  const [center, stroke] = [centerOf(footprint), { tone, width: 0.09 }];
  const beyond = (tip: Point, inches: number): Point => lerp(center, tip, 1 + inches / apart(center, tip));
  const ticks = (tip: Point): Point[] => TICK.map((inches) => beyond(tip, inches));
  return [
    rimOf(footprint, { tone, width: 0.06, fill: state === 'home' ? 0.6 : undefined, only: 'screen' }),
    ...tipsOf(footprint).map((tip) => openLine(state === 'empty' ? [center, tip] : ticks(tip), stroke)),
  ];
}

/** What sets a model apart from the rest of its unit, so that the right miniature goes on its spot. */
function roleOf({ model, unit }: SpotState, ruleset: Ruleset): string | undefined {
  const { group, weapons } = unit.models.find(({ id }) => id === model)!;
  const leads = ruleset.usesLeaders && unit.leader === model && unit.models.length > 1;
  return group ?? weapons?.[0]?.name ?? (leads ? 'Leader' : undefined);
}

/** Where each model is to go, and which are home. For the whole table it also projects the terrain. */
export function spotLayer({ game, miniatures }: Board, ruleset: Ruleset, spots: readonly SpotState[]): Layer {
  const [toneOf, size] = [sideTones(game), labelSizes(game.table).small];
  const units = [...new Set(spots.map(({ unit }) => unit))];
  const terrain = units.length > 1 ? game.terrain : [];
  // Terrain goes down first, and its labels would then only crowd the models'.
  const named = spots.filter(({ state }) => state === 'home').length < 3 ? terrain : [];
  const used = new Set(spots.map(({ taken }) => taken));
  const ways = spots.flatMap(({ model, footprint, state }) => {
    const now = miniatures.get(model);
    if (units.length > 1 || state !== 'empty' || !now || now.state === 'missing' || used.has(now)) return [];
    return arrowLines(now.footprint, footprint, { tone: 'white', width: 0.04, dashed: true });
  });

  const counts = units.map((unit): LabelRequest => {
    const own = spots.filter((one) => one.unit === unit);
    const home = own.filter(({ state }) => state === 'home').length;
    const done = home === own.length;
    return {
      beside: own.map(({ footprint }) => footprint).sort((a, b) => centerOf(b)[1] - centerOf(a)[1])[0]!,
      text: `${shortened(nameOf(unit))} ${done ? '✓' : `${home}/${own.length}`}`,
      size,
      tone: done ? 'green' : toneOf(unit.side),
    };
  });
  const notes = spots.flatMap((one): LabelRequest[] => {
    const { state, footprint, elevation } = one;
    const role = roleOf(one, ruleset);
    const words = {
      empty: [
        role && shortened(role),
        elevation >= 0.5 && `${limitText(tapeIn(game, ruleset.tape), Number(elevation.toFixed(1)))} up`,
      ],
      near: ['nudge'],
      askew: ['turn'],
      home: [],
    }[state].filter(Boolean);
    const tone = state === 'empty' ? 'white' : 'yellow';
    return words.length > 0 ? [{ beside: footprint, text: words.join(', '), size: 0.75 * size, tone }] : [];
  });
  return {
    lines: [
      ...terrain.flatMap(({ footprint }) =>
        footprint.map((ring) => closedLine(ring, { tone: 'grey', width: 0.07, dashed: true, only: 'projector' })),
      ),
      ...ways,
      ...spots.flatMap((one) => spotLines(one, toneOf(one.unit.side))),
    ],
    labels: [
      ...notes,
      ...counts,
      ...named.map((piece) => ({ ...terrainLabel(game.table, tapeIn(game), piece), only: undefined })),
    ],
  };
}
