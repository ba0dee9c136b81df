import type { Board } from '../../game/board/board';
import { isDoubtful, type Miniature } from '../../game/board/miniature';
import type { PlacedGame, PlacedUnit } from '../../game/game';
import { tapeIn } from '../../game/table-rules';
import type { Offer } from '../../game/table/offers';
import { TERRAIN_NAMES } from '../../game/table/terrain';
import { isOnTable, modelsOnTable, nameOf, sameSide, sidesOf } from '../../game/units/units';
import { iconOf } from '../../game/words/icons';
import { capitalised } from '../../game/words/wording';
import { centerOf, outerRadius, spot, type Footprint } from '../../geometry/footprint';
import type { Polygon } from '../../geometry/polygon';
import { MM_PER_INCH, type Point, type TableSize } from '../../geometry/spaces';
import type { Piece } from '../../geometry/piece';
import { heightText, type Tape } from '../../geometry/tape';
import type { Eye } from '../../optics/camera';
import type { Ruleset } from '../../rules/ruleset';
import type { LabelRequest } from '../label-layout';
import type { Line, Tone } from '../shapes';
import { builtLines, type Weight } from './built-lines';
import { closedLine, rimOf, type Stroke } from './outlines';
import { labelSizes, shortened, sideTones, TERRAIN_TONES, type Layer } from './styles';

const OBJECTIVE_RADIUS = 0.6;

export const objectiveFootprint = (at: Point): Footprint => ({
  ...spot(at),
  diameterMm: 2 * OBJECTIVE_RADIUS * MM_PER_INCH,
});

/** A star with these many points; four make a diamond. */
function star([x, y]: Point, radius: number, points: number, waist: number): Polygon {
  return Array.from({ length: 2 * points }, (_, i): Point => {
    const [turn, reach] = [(Math.PI * i) / points, i % 2 ? radius * waist : radius];
    return [x + reach * Math.sin(turn), y - reach * Math.cos(turn)];
  });
}

/** Labels go below their subject, so a unit's goes beside its lowest model. */
export const labelAnchor = (unit: PlacedUnit): Footprint =>
  modelsOnTable(unit)
    .map((model) => model.footprint)
    .reduce((lowest, footprint) => (centerOf(footprint)[1] > centerOf(lowest)[1] ? footprint : lowest));

function modelLines(
  { id, footprint, elevation, state }: Miniature,
  tone: Tone,
  unit?: PlacedUnit,
  leaders = false,
): Line[] {
  const style = { tone, elevation: elevation || undefined, only: 'screen' } as const;
  const fill = state === 'covered' ? 0.35 : undefined;
  const lines = [
    rimOf(footprint, { ...style, width: tone === 'white' ? 0.05 : 0.08, dashed: state !== 'seen' || undefined, fill }),
  ];
  const [center, radius] = [centerOf(footprint), Math.min(0.55, 0.85 * outerRadius(footprint))];
  if (state === 'missing') lines.push(closedLine(star(center, radius, 4, 0.15), { ...style, width: 0.04 }));
  else if (leaders && unit?.leader === id && unit.models.length > 1) {
    lines.push(closedLine(star(center, radius, 5, 0.45), { ...style, tone: 'white', width: 0.03, fill: 0.9 }));
  } else if (unit?.models.some((model) => model.id === id && (model.weapons?.length || model.group))) {
    lines.push(closedLine(star(center, 0.6 * radius, 2, 1), { ...style, tone: 'white', width: 0.03, fill: 0.9 }));
  }
  return lines;
}

export const terrainLabel = (
  table: TableSize,
  tape: Tape,
  { kind, height, footprint, doubtful }: Omit<Offer, 'id'>,
): LabelRequest => ({
  beside: spot(centerOf({ shape: 'polygon', points: footprint[0]! })),
  text: `${capitalised(TERRAIN_NAMES[kind])}${height > 0 ? ` ${heightText(tape, height)}` : ''}${doubtful ? ' ?' : ''}`,
  size: labelSizes(table).small,
  tone: TERRAIN_TONES[kind],
  only: 'screen',
});

function pieceLines(piece: Piece, stroke: Omit<Stroke, 'tone'>, eye: Eye | undefined, weight: Weight): Line[] {
  const { kind, footprint } = piece;
  // A fill would cover a yard too.
  const ground = {
    ...stroke,
    tone: TERRAIN_TONES[kind],
    only: 'screen',
    ...(footprint.length > 1 && { fill: undefined }),
  } as const;
  return [...footprint.map((ring) => closedLine(ring, ground)), ...builtLines(piece, eye, weight)];
}

/** Terrain, in the game and on offer, and the objectives. */
export function groundLayer(
  { table, terrain, objectives, settings }: Pick<PlacedGame, 'table' | 'terrain' | 'objectives' | 'settings'>,
  offers: readonly Piece[],
  eye?: Eye,
): Layer {
  const { small: size } = labelSizes(table);
  return {
    lines: [
      ...terrain.flatMap((piece) => pieceLines(piece, { width: 0.05, fill: 0.07 }, eye, 'faint')),
      ...offers.flatMap((offer) => pieceLines(offer, { width: 0.07, dashed: true }, eye, 'bold')),
      // Not a circle, which the camera might take for a base.
      ...objectives.map(({ at }) =>
        closedLine(star(at, OBJECTIVE_RADIUS, 4, 0.35), { tone: 'yellow', width: 0.07, fill: 0.5 }),
      ),
    ],
    labels: [
      ...objectives.map(({ name, at }): LabelRequest => {
        return { beside: objectiveFootprint(at), text: shortened(name), size, tone: 'yellow' };
      }),
      ...offers.map((offer) => terrainLabel(table, tapeIn({ settings }), offer)),
    ],
  };
}

/** The miniatures in no unit. A player who has put one in a unit has vouched for it, so only these may be doubted. */
export function strayLayer({ game, miniatures }: Board): Layer {
  const inUnits = new Set(game.units.flatMap(({ models }) => models.map(({ id }) => id)));
  const strays = [...miniatures.values()].filter(({ id }) => !inUnits.has(id));
  const isDoubted = (one: Miniature): boolean => one.state === 'seen' && isDoubtful(one);
  const { small: size } = labelSizes(game.table);
  return {
    lines: strays.flatMap((one) => modelLines(one, isDoubted(one) ? 'orange' : 'white')),
    labels: strays
      .filter(isDoubted)
      .map(({ footprint }) => ({ beside: footprint, text: '?', size, tone: 'orange', only: 'screen' })),
  };
}

/** The bases of each side's units. */
export function sideLines({ game, miniatures }: Board, { usesLeaders }: Ruleset): { side: string; shapes: Line[] }[] {
  const toneOf = sideTones(game);
  return sidesOf(game).map((side) => {
    const [tone, units] = [toneOf(side), game.units.filter((unit) => sameSide(unit, { side }))];
    const linesOf = (unit: PlacedUnit): Line[] =>
      unit.models.flatMap(({ id }) => modelLines(miniatures.get(id)!, tone, unit, usesLeaders));
    return { side, shapes: units.flatMap(linesOf) };
  });
}

/** Each unit's name, with its states as icons. A state that its ruleset has no icon for is written out. */
export function unitLabels(game: PlacedGame, ruleset: Ruleset, withNames: boolean): LabelRequest[] {
  const [toneOf, size] = [sideTones(game), labelSizes(game.table).small];
  return game.units.filter(isOnTable).flatMap((unit): LabelRequest[] => {
    const markers = ruleset.markers(game, unit);
    const icons = markers.flatMap((marker) => iconOf(ruleset.icons, marker) ?? []);
    const label = { beside: labelAnchor(unit), unit: unit.id, size, tone: 'white' } as const;
    const name = { ...label, text: shortened(nameOf(unit)), tone: toneOf(unit.side), subject: `name-${unit.id}` };
    return [
      ...(withNames ? [{ ...name, icons, only: 'screen' } as const] : []),
      ...(icons.length > 0
        ? [{ ...label, text: '', icons, size: 1.25 * size, only: withNames ? ('projector' as const) : undefined }]
        : []),
      ...markers.filter((marker) => !iconOf(ruleset.icons, marker)).map((text) => ({ ...label, text })),
    ];
  });
}
