import { boundsOf } from '../../../geometry/bounds';
import type { Point } from '../../../geometry/spaces';
import type { Camera } from '../../../optics/camera';
import type { Memory } from '../../../protocol/survey';
import { Planes } from '../../detector/planes';
import { blurred } from '../masks';
import { likenessOf, type TableColours } from './colours';
import { bestFirst, isOver, levelsOf, radiusOf, type Pose } from './pose';

/** From coarse to fine: inches between samples, pixels of blur, heights tried, blocks compared and poses kept. */
const STAGES = [
  { spacing: 0.55, blur: 3, levels: 3, blocks: 9, kept: 6 },
  { spacing: 0.3, blur: 1, levels: 5, blocks: 16, kept: 3 },
  { spacing: 0.15, blur: 0, levels: 10, blocks: 36, kept: 1 },
] as const;
type Stage = (typeof STAGES)[number];
/** Samples along a block's side. A block is small enough to be at one height. */
const SIDE = 5;
const SAMPLES = SIDE * SIDE;
const ROWS = Array.from({ length: SAMPLES }, (_, i) => Math.floor(i / SIDE) - (SIDE - 1) / 2);
const COLUMNS = Array.from({ length: SAMPLES }, (_, i) => (i % SIDE) - (SIDE - 1) / 2);
/** In a pattern, brightness has more detail and less noise than hue. */
const PATTERN_WEIGHTS = [1, 0.1, 0.1];
/** The variance that is only noise. Plain blocks then have no pattern to match. */
const NOISE = 0.08 ** 2;
/** What a sample of the mat beside a thing counts for. */
const BESIDE = 0.06;
/** How much of a block's fit is its colour, and not its pattern. */
const COLOUR_SHARE = 0.5;

function softened(picture: Planes, blur: number): Planes {
  const soft = new Planes(picture.bounds, picture.cellsPerInch, 3);
  for (const channel of [0, 1, 2]) soft.plane(channel).set(blurred(picture, picture.plane(channel), blur));
  return soft;
}

/** Fills `into` with a block as it is seen from `eye`, channel by channel. */
function sampleBlock(
  { data, bounds, columns, rows, cellsPerInch }: Planes,
  eye: Camera['position'],
  x: number,
  y: number,
  level: number,
  step: Point,
  into: Float32Array,
): void {
  const zoom = (cellsPerInch * eye[2]) / (eye[2] - level);
  const middleX = (eye[0] - bounds.minX) * cellsPerInch + (x - eye[0]) * zoom;
  const middleY = (eye[1] - bounds.minY) * cellsPerInch + (y - eye[1]) * zoom;
  const size = columns * rows;
  const stepX = step[0] * zoom;
  const stepY = step[1] * zoom;
  for (let i = 0; i < SAMPLES; i++) {
    const column = Math.max(0, Math.min(columns - 1, (middleX + COLUMNS[i]! * stepX - ROWS[i]! * stepY) | 0));
    const row = Math.max(0, Math.min(rows - 1, (middleY + COLUMNS[i]! * stepY + ROWS[i]! * stepX) | 0));
    const cell = row * columns + column;
    into[i] = data[cell]!;
    into[SAMPLES + i] = data[size + cell]!;
    into[2 * SAMPLES + i] = data[2 * size + cell]!;
  }
}

/** A block of a remembered thing, on the guess that it is at one height. */
interface Look {
  readonly level: number;
  readonly values: Float32Array;
  /** How alike each sample is to any spot of the table. */
  readonly chances: Float32Array;
}

/** `shares` sum to 1 over the samples that are on the thing. Both results are 0 by chance and 1 for the same picture. */
function compare({ values, chances }: Look, now: Float32Array, shares: Float32Array, result: Float64Array): void {
  // Destructuring these sums would halve the speed.
  let products = 0;
  let squares = 0;
  let colour = 0;
  let most = 0;
  for (let channel = 0; channel < 3; channel++) {
    let sumA = 0;
    let sumB = 0;
    let product = 0;
    let square = 0;
    for (let i = 0, at = channel * SAMPLES; i < SAMPLES; i++, at++) {
      const a = values[at]!;
      const b = now[at]!;
      const share = shares[i]!;
      sumA += share * a;
      sumB += share * b;
      product += share * a * b;
      square += share * (a * a + b * b);
    }
    products += PATTERN_WEIGHTS[channel]! * (product - sumA * sumB);
    squares += PATTERN_WEIGHTS[channel]! * (square - sumA * sumA - sumB * sumB);
  }
  for (let i = 0; i < SAMPLES; i++) {
    const a = values[i]! - now[i]!;
    const b = values[SAMPLES + i]! - now[SAMPLES + i]!;
    const c = values[2 * SAMPLES + i]! - now[2 * SAMPLES + i]!;
    colour += shares[i]! * (likenessOf(a * a + b * b + c * c) - chances[i]!);
    most += shares[i]! * (1 - chances[i]!);
  }
  result[0] = (2 * products) / (squares + NOISE);
  result[1] = colour / most;
}

/** Spots that are spread evenly over a thing's ground. */
function blockCenters(memory: Memory, spacing: number, most: number): Point[] {
  const { minX, minY, maxX, maxY } = boundsOf(memory.outline);
  const free: Point[] = [];
  for (let y = minY; y <= maxY; y += spacing) {
    for (let x = minX; x <= maxX; x += spacing) if (isOver(memory, [x, y], 0)) free.push([x, y]);
  }
  const gaps = free.map(() => Infinity);
  return Array.from({ length: Math.min(most, free.length) }, () => {
    const chosen = free[gaps.reduce((widest, gap, i) => (gap > gaps[widest]! ? i : widest), 0)]!;
    free.forEach(([x, y], i) => (gaps[i] = Math.min(gaps[i]!, Math.hypot(x - chosen[0], y - chosen[1]))));
    return chosen;
  });
}

export interface PixelPose extends Pose {
  readonly pattern: number;
  readonly colour: number;
}

type Fitter = (x: number, y: number, turn: number) => PixelPose;

/** Steps to better poses nearby, for as long as there are any. */
function climb(fitAt: Fitter, start: Pose, inches: number, radians: number): PixelPose {
  let best = fitAt(start.x, start.y, start.turn);
  for (let steps = 0, last; steps < 6 && best !== last; steps++) {
    last = best;
    for (const [across, down, round] of [
      [inches, 0, 0],
      [0, inches, 0],
      [0, 0, radians],
    ] as const) {
      const { x, y, turn, fit } = best;
      const ahead = fitAt(x + across, y + down, turn + round);
      const other = ahead.fit > fit ? ahead : fitAt(x - across, y - down, turn - round);
      if (other.fit > fit) best = other;
    }
  }
  return best;
}

/** Pieces that are built and painted alike differ in their details. These tell them apart, and give the exact pose. */
export class PixelSearch {
  private readonly pictures: Planes[];

  constructor(
    private readonly colours: TableColours,
    private readonly eye: Camera['position'],
  ) {
    this.pictures = STAGES.map(({ blur }) => softened(colours.picture, blur));
  }

  /** The best pose near any of some rough ones. */
  refine(memory: Memory, rough: readonly Pose[]): PixelPose {
    const [radius, patch] = [radiusOf(memory), this.colours.patchOf(memory)];
    const fitters = STAGES.map((stage, i) =>
      this.fitter(memory, softened(patch, stage.blur), stage, this.pictures[i]!),
    );
    let poses = rough;
    for (const [i, { spacing, kept }] of STAGES.entries()) {
      const step = spacing * 0.7;
      // Many pieces have nearly the same shape when they are turned round, and only their details tell.
      const turned = i === 0 ? [] : [1, 2, 3].map((n) => ({ ...poses[0]!, turn: poses[0]!.turn + (n * Math.PI) / 2 }));
      poses = bestFirst([...poses, ...turned].map((pose) => climb(fitters[i]!, pose, step, step / radius))).slice(
        0,
        kept,
      );
    }
    return climb(fitters.at(-1)!, poses[0]!, 0.05, 0.05 / radius);
  }

  /** The best pose very near one that is already good. */
  polish(memory: Memory, pose: Pose): PixelPose {
    const fitAt = this.fitter(memory, this.colours.patchOf(memory), STAGES[2], this.pictures[2]!);
    return climb(fitAt, pose, 0.08, 0.08 / radiusOf(memory));
  }

  private fitter(memory: Memory, patch: Planes, stage: Stage, picture: Planes): Fitter {
    const spacing = Math.min(stage.spacing, radiusOf(memory) / 2);
    const blocks = blockCenters(memory, Math.min(0.3, spacing), stage.blocks).map(([x, y]) => {
      const on = Float32Array.from(ROWS, (row, i) =>
        isOver(memory, [x + COLUMNS[i]! * spacing, y + row * spacing], 0) ? 1 : BESIDE,
      );
      const count = on.reduce((sum, one) => sum + one);
      const looks = levelsOf(memory, stage.levels).map((level): Look => {
        const values = new Float32Array(3 * SAMPLES);
        sampleBlock(patch, memory.eye, x, y, level, [spacing, 0], values);
        const chances = on.map((_, i) =>
          this.colours.chanceOf([values[i]!, values[SAMPLES + i]!, values[2 * SAMPLES + i]!]),
        );
        return { level, values, chances };
      });
      return { x, y, looks, shares: on.map((one) => one / count) };
    });
    const [now, result] = [new Float32Array(3 * SAMPLES), new Float64Array(2)];
    return (x, y, turn) => {
      const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
      const step: Point = [spacing * cos, spacing * sin];
      let [pattern, colour] = [0, 0];
      for (const block of blocks) {
        const [groundX, groundY] = [x + block.x * cos - block.y * sin, y + block.x * sin + block.y * cos];
        let [best, itsPattern, itsColour] = [-Infinity, 0, 0];
        for (const look of block.looks) {
          sampleBlock(picture, this.eye, groundX, groundY, look.level, step, now);
          compare(look, now, block.shares, result);
          const fit = (1 - COLOUR_SHARE) * result[0]! + COLOUR_SHARE * result[1]!;
          if (fit > best) [best, itsPattern, itsColour] = [fit, result[0]!, result[1]!];
        }
        pattern += itsPattern / blocks.length;
        colour += itsColour / blocks.length;
      }
      return { x, y, turn, pattern, colour, fit: (1 - COLOUR_SHARE) * pattern + COLOUR_SHARE * colour };
    };
  }
}
