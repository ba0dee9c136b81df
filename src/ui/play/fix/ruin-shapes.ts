import { faceOf, floorInPicture } from '../../../game/table/as-seen';
import { isFloor, type Piece } from '../../../geometry/piece';
import { areaOf } from '../../../geometry/region';
import type { Point } from '../../../geometry/spaces';
import { heightText, type Tape } from '../../../geometry/tape';
import { clamp } from '../../../geometry/vector';
import { sidesOfPiece, type Side } from '../../../geometry/walls';
import type { Eye } from '../../../optics/camera';
import { BUILT_TONES, builtLines } from '../../../overlay/play/built-lines';
import { closedLine, openLine } from '../../../overlay/play/outlines';
import type { Shape } from '../../../overlay/shapes';
import { CHOSEN, dot } from './fix-state';
import { handlesOf, wallSidesOf, type Ruin } from './ruin-grips';

/** All of a piece that is in the picture. */
export const silhouetteOf = (piece: Piece, eye: Eye | undefined): Point[] => [
  ...piece.footprint[0]!,
  ...sidesOfPiece(piece).flatMap((side) => faceOf(eye, side, 0, side.height || piece.height)),
  ...piece.parts.filter(isFloor).flatMap((floor) => floorInPicture(eye, floor)),
];

/** A ruin's walls and floors, and the sides that have no wall. */
export const ruinShapes = (piece: Piece, eye: Eye | undefined): Shape[] => [
  ...builtLines(piece, eye, 'bold'),
  ...sidesOfPiece(piece)
    .filter(({ kind }) => kind === 'open')
    .map(({ from, to }) => openLine([from, to], { tone: 'white', width: 0.09, dashed: true })),
];

/** What is chosen of a ruin, and all that can be dragged. */
export function gripShapes(ruin: Ruin, side: Side | undefined, tape: Tape): Shape[] {
  const { piece, eye, floor } = ruin;
  const [seen, stroke] = [floor && floorInPicture(eye, floor), { ...CHOSEN, width: 0.08 }];
  // A label lies on the table behind its handle, which under a low camera may be far away.
  const rangeTo = ([x, y]: Point): number =>
    eye ? Math.hypot(x - eye.position[0], y - eye.position[1], eye.position[2]) : 1;
  const size = clamp(Math.sqrt(areaOf(piece.footprint[0]!)) / 18, 0.3, 0.55);
  const sizeAt = (at: Point): number => (size * rangeTo(at)) / rangeTo(piece.footprint[0]![0]!);
  return [
    ...(side ? [closedLine(faceOf(eye, side, 0, side.height), stroke)] : []),
    ...(floor && seen
      ? [
          closedLine(floor.region[0]!, { tone: BUILT_TONES.floor, width: 0.04, dashed: true }),
          closedLine(seen, stroke),
          ...seen.map((corner) => dot(corner, 0.18)),
        ]
      : []),
    ...wallSidesOf(ruin).flatMap(({ from, to }) => [dot(from, 0.22), dot(to, 0.22)]),
    ...handlesOf(ruin).flatMap((handle): Shape[] => {
      const [at, tone] = [handle.at(handle.height), BUILT_TONES['kind' in handle.of ? handle.of.kind : 'floor']];
      return [
        openLine([handle.at(0), at], { tone, width: 0.025, dashed: true }),
        { kind: 'label', at, text: `↕${heightText(tape, handle.height)}`, size: sizeAt(at), tone, subject: 'height' },
      ];
    }),
  ];
}
