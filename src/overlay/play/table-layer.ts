import type { Board } from '../../game/board/board';
import { isDoubtful, type Miniature } from '../../game/board/miniature';
import type { PlacedUnit } from '../../game/game';
import type { Offer } from '../../game/table/offers';
import { TERRAIN_NAMES } from '../../game/table/terrain';
import { isOnTable, modelsOnTable, nameOf, sameSide } from '../../game/units/units';
import { capitalised } from '../../game/words/wording';
import { centerOf, outerRadius, spot, type Footprint } from '../../geometry/footprint';
import type { Polygon } from '../../geometry/polygon';
import { MM_PER_INCH, type Point, type TableSize } from '../../geometry/spaces';
import { isPresetPart, type Piece } from '../../geometry/piece';
import type { Ruleset } from '../../rules/ruleset';
import type { LabelRequest } from '../label-layout';
import type { Line, Tone } from '../shapes';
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
  unit: PlacedUnit | undefined,
  leaders: boolean,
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
  { kind, height, footprint, doubtful }: Omit<Offer, 'id'>,
): LabelRequest => ({
  beside: spot(centerOf({ shape: 'polygon', points: footprint[0]! })),
  text: `${capitalised(TERRAIN_NAMES[kind])}${height > 0 ? ` ${Number(height.toFixed(1))}″` : ''}${doubtful ? ' ?' : ''}`,
  size: labelSizes(table).small,
  tone: TERRAIN_TONES[kind],
  only: 'screen',
});

/** A piece's footprint, its walls in white, and its floors dashed. */
function pieceLines(piece: Piece, stroke: Omit<Stroke, 'tone'>): Line[] {
  const { kind, footprint, parts } = piece;
  // A fill would cover a yard too.
  const ground = {
    ...stroke,
    tone: TERRAIN_TONES[kind],
    only: 'screen',
    ...(footprint.length > 1 && { fill: undefined }),
  } as const;
  return [
    ...footprint.map((ring) => closedLine(ring, ground)),
    ...parts
      .filter((part) => !isPresetPart(piece, part))
      .flatMap(({ region, bottom }) =>
        region.map((ring) =>
          closedLine(ring, { tone: 'white', width: 0.04, dashed: bottom > 0 || undefined, only: 'screen' }),
        ),
      ),
  ];
}

/** What is on the table: terrain, objectives, bases and each unit's markers. */
export function tableLayer(
  { game, miniatures }: Board,
  ruleset: Ruleset,
  offers: readonly Piece[],
  shooter: PlacedUnit | undefined,
): Layer {
  const { small: size } = labelSizes(game.table);
  const toneOf = sideTones(game);
  const units = new Map(game.units.flatMap((unit) => unit.models.map(({ id }) => [id, unit] as const)));
  // A player who has put a model in a unit has vouched for it.
  const doubtful = new Set(
    [...miniatures.values()].filter((one) => one.state === 'seen' && !units.has(one.id) && isDoubtful(one)),
  );
  const lines = [
    ...game.terrain.flatMap((piece) => pieceLines(piece, { width: 0.05, fill: 0.07 })),
    ...offers.flatMap((offer) => pieceLines(offer, { width: 0.07, dashed: true })),
    // Not a circle, which the camera might take for a base.
    ...game.objectives.map(({ at }) =>
      closedLine(star(at, OBJECTIVE_RADIUS, 4, 0.35), { tone: 'yellow', width: 0.07, fill: 0.5 }),
    ),
    ...[...miniatures.values()].flatMap((miniature) => {
      const unit = units.get(miniature.id);
      if (doubtful.has(miniature)) return modelLines(miniature, 'orange', unit, false);
      // A target's only colour is its verdict's.
      const plain = !unit || (shooter && !sameSide(unit, shooter));
      return modelLines(miniature, plain ? 'white' : toneOf(unit.side), unit, ruleset.usesLeaders);
    }),
  ];

  const unitLabels = game.units.filter(isOnTable).flatMap((unit): LabelRequest[] => {
    const label = { beside: labelAnchor(unit), size, tone: toneOf(unit.side) };
    const markers = ruleset.markers(game, unit).map((text) => ({ ...label, text, tone: 'white' as const }));
    return shooter ? markers : [{ ...label, text: shortened(nameOf(unit)), only: 'screen' }, ...markers];
  });
  const objectiveLabels = game.objectives.map(({ name, at }): LabelRequest => ({
    beside: objectiveFootprint(at),
    text: shortened(name),
    size,
    tone: 'yellow',
  }));
  return {
    lines,
    labels: [
      ...unitLabels,
      ...objectiveLabels,
      ...offers.map((offer) => terrainLabel(game.table, offer)),
      ...[...doubtful].map(({ footprint }): LabelRequest => ({
        beside: footprint,
        text: '?',
        size,
        tone: 'orange',
        only: 'screen',
      })),
    ],
  };
}
