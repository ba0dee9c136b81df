import { faceOf, floorInPicture } from '../../../game/table/as-seen';
import { spot } from '../../../geometry/footprint';
import { isFloor, type Piece } from '../../../geometry/piece';
import type { Point } from '../../../geometry/spaces';
import { heightText, type Tape } from '../../../geometry/tape';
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
export function gripShapes(ruin: Ruin, side: Side | undefined, tape: Tape, size: number): Shape[] {
  const { eye, floor } = ruin;
  const [seen, stroke] = [floor && floorInPicture(eye, floor), { ...CHOSEN, width: 0.08 }];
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
        // The grip stays where it is dragged from, and its figure finds room beside it.
        { kind: 'label', at, text: '', icons: ['height'], size, tone, subject: 'grip' },
        { kind: 'label', at, beside: spot(at), text: heightText(tape, handle.height), size, tone, subject: 'height' },
      ];
    }),
  ];
}
