import { calibrate } from '../../src/optics/calibrate';
import { landmarksOf } from '../../src/optics/setup';

export const HD = { width: 1920, height: 1080 };

/**
 * A camera written independently of the app's: a pinhole at `position` that looks at the table's middle, with the
 * polynomial lens distortion that OpenCV uses.
 */
export function pinhole({ table, position, k1 = 0, roll = 0, fill = 0.8, image = HD }) {
  const unit = (v) => v.map((x) => x / Math.hypot(...v));
  const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
  const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  const toMiddle = [table.width / 2 - position[0], table.depth / 2 - position[1], position[2]];
  const forward = unit(toMiddle);
  const right = unit(cross([Math.sin(roll), Math.cos(roll), 0], forward));
  const down = cross(forward, right);
  const focal = fill * Math.hypot(...toMiddle) * Math.min(image.width / table.width, image.height / table.depth);
  const project = ([x, y], height = 0) => {
    const ray = [x - position[0], y - position[1], position[2] - height];
    const [u, v] = [dot(ray, right) / dot(ray, forward), dot(ray, down) / dot(ray, forward)];
    const scale = focal * (1 + k1 * (u * u + v * v));
    return [(image.width - 1) / 2 + u * scale, (image.height - 1) / 2 + v * scale] as const;
  };
  const points = landmarksOf(table).map(({ inches }) => ({ inches, pixel: project(inches) }));
  return { project, focal, setup: { table, points, cameraHeight: position[2], image } };
}

export function overheadCamera(table = { width: 72, depth: 48 }) {
  return calibrate(pinhole({ table, position: [table.width / 2, table.depth / 2, 70] }).setup, HD).camera;
}
