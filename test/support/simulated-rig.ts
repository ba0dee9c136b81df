import { boundsContain, boundsOf } from '../../src/geometry/bounds';
import { polygonContains } from '../../src/geometry/polygon';
import { tableCorners } from '../../src/geometry/spaces';
import { cameraToTable } from '../../src/optics/camera';
import { applyHomography, fitHomography } from '../../src/optics/homography';
import { makeThumbnail } from '../../src/protocol/frames';
import { pinhole } from './pinhole';
import { seededRandom } from './random';

const GAMMA = 2.2;
/** Auto-exposure closes the gap to its target at this rate. */
const EXPOSURE_MS = 400;

/** Two box blurs each way, in place. */
function blur(levels: Float32Array, width: number, height: number, radius: number) {
  const line = new Float32Array(Math.max(width, height) + 1);
  const pass = (lines, length, lineStep, step) => {
    for (let start = 0; start < lines * lineStep; start += lineStep) {
      for (let i = 0; i < length; i++) line[i + 1] = line[i] + levels[start + i * step];
      for (let i = 0; i < length; i++) {
        levels[start + i * step] =
          (line[Math.min(length, i + radius + 1)] - line[Math.max(0, i - radius)]) / (2 * radius + 1);
      }
    }
  };
  for (let round = 0; round < 2; round++) {
    pass(height, width, width, 1);
    pass(width, height, 1, width);
  }
}

/**
 * A projector over a photographed table, seen by the camera that took the photo. The projector's pose is known only
 * here. Its picture is blurred, thrown on the table and the tops of `terrain`, and multiplied onto the photo; the
 * camera sees it `delayMs` late, through its own lens, with noise and auto-exposure.
 * `strength` is the projector's white as a multiple of the room's light, and `fill` below 1 covers the whole table.
 */
export function simulatedRig({
  photo,
  camera,
  terrain = [],
  size = { width: 1280, height: 720 },
  position = [17, 44, 55],
  fill = 0.78,
  strength = 2,
  blurPixels = 1,
  delayMs = 150,
}) {
  const { width, height } = photo;
  const { project } = pinhole({ table: camera.table, position, roll: 0.04, fill, image: size });
  const corners = tableCorners(camera.table);
  const toTable = fitHomography(
    corners.map((corner) => project(corner)),
    corners,
  );

  const tops = terrain.filter(({ kind }) => kind !== 'woods').map((top) => ({ ...top, box: boundsOf(top.outline) }));
  const dark = size.width * size.height;
  const sources = new Int32Array(width * height).map((_, pixel) => {
    const [at, [x0, y0, above]] = [cameraToTable(camera, [pixel % width, Math.floor(pixel / width)]), camera.position];
    const lifted = (by) => [at[0] + ((x0 - at[0]) * by) / above, at[1] + ((y0 - at[1]) * by) / above];
    const top = tops.find((top) => {
      const place = lifted(top.height);
      return boundsContain(top.box, place) && polygonContains(top.outline, place);
    });
    const [x, y] = project(lifted(top?.height ?? 0), top?.height ?? 0).map(Math.round);
    return x >= 0 && y >= 0 && x < size.width && y < size.height ? y * size.width + x : dark;
  });

  const random = seededRandom(7);
  const noise = Float32Array.from({ length: 1 << 16 }, () => random.normal(1.5));
  const toLinear = Float32Array.from({ length: 256 }, (_, level) => (level / 255) ** GAMMA);
  const toGain = Float32Array.from({ length: 1025 }, (_, step) => (1 + (strength * step) / 1024) ** (1 / GAMMA));
  const unlit = [0, 1, 2].map(() => new Float32Array(dark + 1).fill(1));
  let shown = [{ fromMs: -Infinity, gains: unlit }];
  let [exposure, lastMs] = [1, undefined];
  const green = new Uint8ClampedArray(width * height);

  return {
    /** Where a projector pixel's light lands on the bare table. */
    landing: (pixel) => applyHomography(toTable, pixel),

    show({ data }, timeMs: number) {
      const gains = [0, 1, 2].map((channel) => {
        const levels = new Float32Array(dark + 1);
        for (let pixel = 0; pixel < dark; pixel++) levels[pixel] = toLinear[data[4 * pixel + channel]];
        blur(levels, size.width, size.height, blurPixels);
        for (let pixel = 0; pixel <= dark; pixel++) levels[pixel] = toGain[(levels[pixel] * 1024 + 0.5) | 0];
        return levels;
      });
      shown.push({ fromMs: timeMs + delayMs, gains });
    },

    frameAt(timeMs: number) {
      shown = shown.slice(shown.findLastIndex(({ fromMs }) => fromMs <= timeMs));
      const { gains } = shown[0];
      let [sum, count] = [0, 0];
      for (let pixel = 0; pixel < sources.length; pixel += 97, count++) sum += gains[1][sources[pixel]];
      exposure += (count / sum - exposure) * (1 - Math.exp(((lastMs ?? timeMs) - timeMs) / EXPOSURE_MS));
      lastMs = timeMs;
      const [level, shift, { data }, greenGains] = [exposure, Math.floor(random.between(0, 1 << 16)), photo, gains[1]];
      for (let pixel = 0; pixel < green.length; pixel++) {
        green[pixel] = data[4 * pixel + 1] * greenGains[sources[pixel]] * level + noise[(pixel + shift) & 0xffff];
      }
      const crop = async (rect) => {
        const out = new Uint8ClampedArray(rect.width * rect.height * 4).fill(255);
        for (let y = rect.y, to = 0; y < rect.y + rect.height; y++) {
          for (let pixel = y * width + rect.x, end = pixel + rect.width; pixel < end; pixel++, to += 4) {
            for (let channel = 0; channel < 3; channel++) {
              const light = gains[channel][sources[pixel]] * level;
              out[to + channel] = data[4 * pixel + channel] * light + noise[(pixel + shift) & 0xffff];
            }
          }
        }
        return { ...rect, data: out };
      };
      const thumbnail = makeThumbnail(green, photo, { offset: 0, rowStride: width, pixelStride: 1 });
      return { timeMs, size: { width, height }, thumbnail, crop };
    },
  };
}
