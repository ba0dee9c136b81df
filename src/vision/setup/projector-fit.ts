import { boundsContain, tableBounds } from '../../geometry/bounds';
import { median } from '../../geometry/median';
import { tableCorners, type Point, type ProjectorPoint, type Vector } from '../../geometry/spaces';
import { average, lerp } from '../../geometry/vector';
import { cameraToTable, type Camera } from '../../optics/camera';
import { LEAST_CONTRAST, type GrayDecoder } from '../../optics/gray-code';
import { applyHomography, invertHomography, type Homography } from '../../optics/homography';
import type { ImageSize } from '../../optics/lens';
import type { Anchor } from '../../optics/projector';
import { fitRobustly, type RobustFit } from '../fit-robustly';

export const NOT_IN_VIEW =
  'The camera does not see the projector’s light on the table. Check that the projector is on, that its window is on that display, and that it points at the table. In a very bright room, dim the lamps.';
export const TOO_BRIGHT =
  'The room is too bright for the camera to see the stripes well. Dim the lamps or close the curtains, then align again.';
export const OUT_OF_FOCUS =
  'The stripes are blurred. Focus the projector on the table, check the camera’s focus, then align again.';
const NO_PLANE =
  'The stripes do not line up. Keep hands off the table and the camera and projector still, then align again.';

/** An alignment that failed; the message names the cause. */
export class AlignmentError extends Error {}

const LEAST_SHARP_BITS = 5;
const LEAST_CELLS = 60;
/** The median contrast of lit pixels, in grey levels, below which a failure is put down to the room's light. */
const FAINT_CONTRAST = 2 * LEAST_CONTRAST;
/** Finer cells are too few camera pixels each to have an exact middle. */
const MOST_BITS = 7;
/** A cell farther from the plane's fit fell on something that stands on it. */
const OFF_PLANE_INCHES = 0.12;
const OFF_PLANE_PIXELS = 3;

function diagnose(decoder: GrayDecoder, cells: number): AlignmentError {
  const lit = decoder.contrast.filter((contrast) => contrast >= LEAST_CONTRAST);
  if (lit.length < decoder.contrast.length / 200) return new AlignmentError(NOT_IN_VIEW);
  if (median(lit) < FAINT_CONTRAST) return new AlignmentError(TOO_BRIGHT);
  if (!isSharp(decoder)) return new AlignmentError(OUT_OF_FOCUS);
  return new AlignmentError(cells < LEAST_CELLS ? NOT_IN_VIEW : NO_PLANE);
}

const isSharp = (decoder: GrayDecoder): boolean =>
  Math.min(decoder.sharpBits('columns'), decoder.sharpBits('rows')) >= LEAST_SHARP_BITS;

async function fitPlane(
  decoder: GrayDecoder,
  from: readonly Vector[],
  to: readonly Vector[],
  tolerance: number,
): Promise<RobustFit> {
  const fit = isSharp(decoder) && (await fitRobustly(from, to, tolerance, Math.max(LEAST_CELLS, from.length / 4)));
  if (!fit) throw diagnose(decoder, from.length);
  return fit;
}

/** Projector pixels to camera pixels on the dominant plane, for patterns that number the projector's own pixels. */
export async function fitProjectorToCamera(decoder: GrayDecoder, coded: ImageSize): Promise<Homography> {
  const cells = decoder.cells(MOST_BITS);
  const from = cells.map(({ share: [x, y] }) => [x * coded.width - 0.5, y * coded.height - 0.5] as const);
  const to = cells.map(({ pixel }) => pixel);
  return (await fitPlane(decoder, from, to, OFF_PLANE_PIXELS)).homography;
}

export interface TableAlignment {
  readonly anchors: Anchor[];
  /** The share of the table that the projector reaches. */
  readonly coverage: number;
}

/** Fits the projector to table inches, after undoing the camera's lens. */
export async function fitProjectorToTable(decoder: GrayDecoder, camera: Camera): Promise<TableAlignment> {
  const { table } = camera;
  const cells = decoder.cells(MOST_BITS, (pixel) => boundsContain(tableBounds(table), cameraToTable(camera, pixel)));
  const places = cells.map(({ pixel }) => cameraToTable(camera, pixel));
  const shares = cells.map(({ share }) => share);
  const { homography, inliers } = await fitPlane(decoder, shares, places, OFF_PLANE_INCHES);
  const toProjector = invertHomography(homography);
  const at = (point: Point): ProjectorPoint => applyHomography(toProjector, point);
  const reaches = (point: Point, margin: number): boolean =>
    at(point).every((share) => share >= margin && share <= 1 - margin);

  // Handles must lie inside the projector's picture to be dragged, so each retreats from its corner until it does.
  const middle = average(inliers.map((index) => places[index]!));
  const anchors = tableCorners(table).map((corner) => {
    const steps = Array.from({ length: 50 }, (_, step) => lerp(corner, middle, step / 50));
    const inches = steps.find((point) => reaches(point, 0.01)) ?? steps.at(-1)!;
    return { inches, at: at(inches) };
  });
  const samples = Array.from({ length: 400 }, (_, i): Point => [
    (((i % 20) + 0.5) * table.width) / 20,
    ((Math.floor(i / 20) + 0.5) * table.depth) / 20,
  ]);
  return { anchors, coverage: samples.filter((point) => reaches(point, 0)).length / samples.length };
}
