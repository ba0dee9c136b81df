// Walls and floors over the picture, at their heights. Only screens show them: light on terrain would mislead the survey.
import type { Board } from '../../game/board/board';
import { isStanding } from '../../game/board/miniature';
import type { PlacedUnit } from '../../game/game';
import { faceOf, floorInPicture, inPicture } from '../../game/table/as-seen';
import { isUnderFloor, upstairsIn } from '../../game/table/levels';
import { centerOf, moveFootprint } from '../../geometry/footprint';
import { isFloor, isPresetPart, wallOf, type Part, type Piece } from '../../geometry/piece';
import { edgesOf, type Polygon } from '../../geometry/polygon';
import { wound } from '../../geometry/region';
import { kindOfWall, type SideKind } from '../../geometry/walls';
import { openingsIn } from '../../geometry/windows';
import type { Eye } from '../../optics/camera';
import type { LabelRequest } from '../label-layout';
import type { Line, Tone } from '../shapes';
import { closedLine, openLine, rimOf, type Stroke } from './outlines';
import { labelSizes, type Layer } from './styles';

export const BUILT_TONES: Readonly<Record<SideKind | 'floor', Tone>> = {
  solid: 'white',
  low: 'sky',
  windowed: 'pink',
  open: 'grey',
  floor: 'green',
};

/** `bold` is for a piece that is to be checked, and `faint` for one that is played over. */
const WEIGHTS = { bold: { width: 0.06, fill: 0.2 }, faint: { width: 0.025, fill: 0.05 } } as const;
export type Weight = keyof typeof WEIGHTS;

/** Shapes that are filled as one path must all wind the same way, or they would cancel where they overlap. */
export const filled = (points: Polygon, stroke: Stroke): Line => closedLine(wound([points])[0]!, stroke);

function partLines(piece: Piece, part: Part, eye: Eye | undefined, weight: Weight): Line[] {
  const wall = wallOf(part);
  const tone = BUILT_TONES[isFloor(part) ? 'floor' : wall ? kindOfWall(wall) : 'solid'];
  const stroke = { ...WEIGHTS[weight], tone, only: 'screen' } as const;
  const line = { ...stroke, fill: undefined };
  if (isFloor(part)) return [filled(floorInPicture(eye, part), stroke)];
  if (!eye) return part.region.map((ring) => closedLine(ring, { ...line, width: 0.05 }));
  if (!wall) {
    const spans = part.region.flatMap((ring) => edgesOf(ring)).map(([from, to]) => ({ from, to }));
    return spans.map((span) => closedLine(faceOf(eye, span, part.bottom, part.top), line));
  }
  const edges = [0, ...openingsIn(piece, part).flat(), part.top];
  return [
    closedLine(faceOf(eye, wall, 0, part.top), line),
    ...edges.flatMap((bottom, i) => (i % 2 === 0 ? filled(faceOf(eye, wall, bottom, edges[i + 1]!), stroke) : [])),
    openLine([wall.from, wall.to], { ...line, width: 2 * line.width }),
  ];
}

/** With no camera they lie flat, as on a map. */
export const builtLines = (piece: Piece, eye: Eye | undefined, weight: Weight): Line[] =>
  piece.parts.flatMap((part) => (isPresetPart(piece, part) ? [] : partLines(piece, part, eye, weight)));

/** A unit with those of its models that are upstairs where the picture shows them, to draw round. */
export function asSeen(unit: PlacedUnit, { game: { terrain }, camera }: Board): PlacedUnit {
  const models = unit.models.map((model) => {
    const { footprint, elevation = 0 } = model;
    if (!camera || !upstairsIn(terrain, { footprint, elevation })) return model;
    return { ...model, footprint: moveFootprint(footprint, inPicture(camera, centerOf(footprint), elevation)) };
  });
  return models.every((model, i) => model === unit.models[i]) ? unit : { ...unit, models };
}

/** A line from each model that is upstairs down to where it is measured from, and each one under a floor shown through it. */
export function levelLayer({ game: { table, terrain }, miniatures, strays, camera }: Board): Layer {
  const standing = [...miniatures.values()].filter(isStanding);
  const under = standing.filter((model) => !strays.has(model.id) && isUnderFloor(terrain, model));
  const stalks = standing
    .filter((model) => camera && upstairsIn(terrain, model))
    .map(({ footprint, elevation }) => [centerOf(footprint), inPicture(camera, centerOf(footprint), elevation)]);
  const style = { tone: BUILT_TONES.floor, only: 'screen' } as const;
  const size = 0.75 * labelSizes(table).small;
  return {
    lines: [
      ...stalks.map((ends) => openLine(ends, { ...style, width: 0.07, dashed: true })),
      ...under.map(({ footprint, elevation }) =>
        rimOf(footprint, { ...style, tone: 'grey', width: 0.03, fill: 0.7, elevation: elevation || undefined }),
      ),
    ],
    labels: under.map(({ id, footprint }): LabelRequest => ({
      ...style,
      beside: footprint,
      text: 'under',
      size,
      subject: `under-${id}`,
    })),
  };
}
