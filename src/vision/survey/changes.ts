import { boundsOf, tableBounds } from '../../geometry/bounds';
import { median } from '../../geometry/median';
import { offsetOutlines } from '../../geometry/offset';
import type { Polygon } from '../../geometry/polygon';
import { areaOf } from '../../geometry/region';
import type { Terrain } from '../../geometry/terrain';
import type { Camera } from '../../optics/camera';
import type { Detection } from '../../tracking/observation';
import { LEARNED_PIXELS_PER_INCH } from '../detector/learned-table';
import { patchMean } from '../detector/patches';
import { Planes } from '../detector/planes';
import type { Picture } from '../image';
import { blurred, bordersOf, cellsBehind, cellsInside } from './masks';

const CHANNELS = [0, 1, 2];
/** Differences of log brightness that count as a change. A shadow darkens a spot, but keeps its hue and its grain. */
const NOTICED = { hue: 0.1, lighter: 0.25, darker: 1.1, grain: 0.085 };
/** Inches over which a lamp's light is taken to be even. */
const EVEN_LIGHT = 7;
/** Smaller things are dice and markers. */
const SMALLEST = { area: 1.2, length: 2.4 };
/** Inches: how high a miniature is taken to be, and how far it and its shadow reach past its base. */
const MINIATURE = { height: 1.6, overhang: 0.45 };

/** How many times brighter each channel of `now` is, over most of the table. */
function gainsBetween(before: Picture, now: Picture): number[] {
  const ratioAt = (i: number): number => (now.data[i]! + 1) / (before.data[i]! + 1);
  const length = Math.floor(now.data.length / 4 / 7);
  return CHANNELS.map((channel) => median(Float32Array.from({ length }, (_, i) => ratioAt(4 * 7 * i + channel))));
}

/** A little is added before the logarithm, or noise in the dark would pass for a change. */
function logColours({ width, height, data }: Picture, gains = [1, 1, 1]): Planes {
  const bounds = tableBounds({ width: width / LEARNED_PIXELS_PER_INCH, depth: height / LEARNED_PIXELS_PER_INCH });
  const planes = new Planes(bounds, LEARNED_PIXELS_PER_INCH, 3);
  for (const channel of CHANNELS) {
    const plane = planes.plane(channel);
    for (let cell = 0; cell < plane.length; cell++)
      plane[cell] = Math.log(data[4 * cell + channel]! * gains[channel]! + 12);
  }
  return planes;
}

/** What is left of a difference once a lamp's uneven light is taken out. That is judged on the mat alone. */
function withoutLight(grid: Planes, difference: Float32Array): Float32Array {
  let rest = difference;
  for (const within of [0.25, 0.12]) {
    const isMat = rest.map((value) => Number(Math.abs(value) < within));
    const reach = EVEN_LIGHT * grid.cellsPerInch;
    const onMat = rest.map((value, cell) => value * isMat[cell]!);
    const [sums, counts] = [blurred(grid, onMat, reach), blurred(grid, isMat, reach)];
    rest = rest.map((value, cell) => value - sums[cell]! / (counts[cell]! + 1e-3));
  }
  return rest;
}

/** Where two pictures of the table, from `learnTable`, differ by more than light and models explain. */
export class Changes {
  /** Above 1 where there is a change. */
  private readonly evidence: Float32Array;
  private readonly before: Planes;
  private readonly now: Planes;

  constructor(
    before: Picture,
    now: Picture,
    private readonly camera: Camera,
  ) {
    [this.before, this.now] = [logColours(before, gainsBetween(before, now)).halved(), logColours(now).halved()];
    const grid = this.now;
    const differences = CHANNELS.map((channel) => {
      const earlier = this.before.plane(channel);
      return withoutLight(
        grid,
        grid.plane(channel).map((value, cell) => value - earlier[cell]!),
      );
    });
    const [red, green, blue] = differences as [Float32Array, Float32Array, Float32Array];
    const grey = red.map((value, cell) => (value + green[cell]! + blue[cell]!) / 3);
    const smooth = blurred(grid, grey, 1);
    const evidence = grey.map((value, cell) => {
      const hue = Math.hypot(red[cell]! - value, green[cell]! - value, blue[cell]! - value) / NOTICED.hue;
      const grain = Math.abs(value - smooth[cell]!) / NOTICED.grain;
      return Math.min(2, Math.hypot(hue, grain, value / (value > 0 ? NOTICED.lighter : NOTICED.darker)));
    });
    this.evidence = blurred(grid, evidence, 1);
  }

  /** Leaves out what models and hands cover. */
  without(models: readonly Detection[], hands: readonly Polygon[] = []): this {
    const solids = [
      ...models.map(({ footprint, elevation }) => ({
        outline: offsetOutlines([footprint], MINIATURE.overhang)[0]!,
        height: elevation + MINIATURE.height,
      })),
      ...hands.map((outline) => ({ outline, height: 0 })),
    ];
    for (const solid of solids) for (const cell of cellsBehind(this.now, solid, this.camera)) this.evidence[cell] = NaN;
    return this;
  }

  /** The share of a piece's ground that has changed, of that which is in view. */
  shareUnder({ outline }: Pick<Terrain, 'outline'>): number {
    const values = cellsInside(this.now, outline).map((cell) => this.evidence[cell]!);
    return values.filter((value) => value > 1).length / values.filter((value) => value >= 0).length;
  }

  /** The changes that are large enough to be terrain and that `pieces` do not account for, as the camera sees them. */
  patches(pieces: readonly Terrain[] = []): Polygon[] {
    const evidence = this.evidence.map((value) => value || 0);
    for (const { outline, height } of pieces) {
      const roomy = { outline: offsetOutlines([{ shape: 'polygon', points: outline }], 1)[0]!, height: height + 1 };
      for (const cell of cellsBehind(this.now, roomy, this.camera)) evidence[cell] = 0;
    }
    return bordersOf(this.now, evidence, 1).filter((border) => {
      const { minX, minY, maxX, maxY } = boundsOf(border);
      return areaOf(border) >= SMALLEST.area && Math.hypot(maxX - minX, maxY - minY) >= SMALLEST.length;
    });
  }

  /** Whether something was put down there, not taken up: the picture that has it is the less like the mat round it. */
  isPutDown(patch: Polygon): boolean {
    const inside = cellsInside(this.now, patch);
    const round = cellsInside(this.now, offsetOutlines([{ shape: 'polygon', points: patch }], 1.5)[0]!).filter(
      (cell) => this.evidence[cell]! < 1,
    );
    const unlikeness = (picture: Planes): number =>
      CHANNELS.reduce((sum, channel) => {
        const mat = patchMean(round, picture.plane(channel));
        return sum + patchMean(inside, picture.plane(channel), (value) => Math.abs(value - mat));
      }, 0);
    return unlikeness(this.now) > unlikeness(this.before);
  }
}
