import { pixelsPerInch, tableToCamera, type Camera } from '../optics/camera';
import { labelBox, subdivided, TONES, type Shape, type Tone } from '../overlay/shapes';
import type { Picture } from './image';
import { loadOpenCv, withMats } from './opencv';

/** OpenCV takes coordinates in sixteenths of a pixel when given this shift. */
const SHIFT = 4;
/** The height of a capital, and the width of a letter, in OpenCV's font at scale 1. */
const FONT = { height: 22, width: 18 };

function rgba(tone: Tone): number[] {
  return [...[1, 3, 5].map((at) => parseInt(TONES[tone].slice(at, at + 2), 16)), 255];
}

/** A copy of the camera's picture with the shapes drawn on it. */
export async function drawShapes(picture: Picture, camera: Camera, shapes: readonly Shape[]): Promise<Picture> {
  const cv = await loadOpenCv();
  return withMats((keep) => {
    const canvas = keep(new cv.Mat(picture.height, picture.width, cv.CV_8UC4));
    canvas.data.set(picture.data);
    for (const shape of shapes) {
      const perInch = pixelsPerInch(camera, shape.kind === 'label' ? shape.at : shape.points[0]!);
      if (shape.kind === 'line') {
        const pixels = subdivided(shape).flatMap((point) => tableToCamera(camera, point, shape.elevation));
        const lines = keep(new cv.MatVector());
        lines.push_back(
          keep(
            cv.matFromArray(
              pixels.length / 2,
              1,
              cv.CV_32SC2,
              pixels.map((v) => Math.round(v * 2 ** SHIFT)),
            ),
          ),
        );
        cv.polylines(
          canvas,
          lines,
          false,
          rgba(shape.tone),
          Math.max(1, Math.round(shape.width * perInch)),
          cv.LINE_AA,
          SHIFT,
        );
        continue;
      }
      const [[x, y], box, scale] = [
        tableToCamera(camera, shape.at),
        labelBox(shape),
        (0.7 * shape.size * perInch) / FONT.height,
      ];
      const corner = (dx: number, dy: number): InstanceType<typeof cv.Point> =>
        new cv.Point(Math.round(x + dx), Math.round(y + dy));
      const [halfWidth, halfHeight] = [(box.width * perInch) / 2, (box.height * perInch) / 2];
      cv.rectangle(canvas, corner(-halfWidth, -halfHeight), corner(halfWidth, halfHeight), [0, 0, 0, 255], -1);
      const start = corner((-shape.text.length * FONT.width * scale) / 2, (FONT.height * scale) / 2);
      cv.putText(canvas, shape.text, start, cv.FONT_HERSHEY_SIMPLEX, scale, rgba(shape.tone), 1, cv.LINE_AA);
    }
    // Smoothed edges can leave the alpha channel short of opaque.
    return { ...picture, data: canvas.data.map((value, i) => (i % 4 === 3 ? 255 : value)) };
  });
}
