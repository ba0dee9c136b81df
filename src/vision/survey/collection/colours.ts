import { boundsContain, tableBounds } from '../../../geometry/bounds';
import { median } from '../../../geometry/median';
import { clamp } from '../../../geometry/vector';
import type { Memory } from '../../../protocol/survey';
import { Planes } from '../../detector/planes';
import { cosine, isSeen, lastLayerOf, PICTURE_PIXELS_PER_INCH, pictureOf, type Reading } from '../reading';

/** A surface's brightness changes with the way that it faces, and its hue hardly does. These count as one step each. */
const STEPS = { brightness: 0.3, hue: 0.075 };
/** Mats whose features are this alike are the same mat, so a change in its colour is a change of light. */
const SAME_MAT = 0.6;

/** Brightness and two hues, in steps. */
export type Colour = readonly [number, number, number];

function stepsOf(r: number, g: number, b: number): Colour {
  const [red, green, blue] = [Math.log(r + 12), Math.log(g + 12), Math.log(b + 12)];
  return [
    (red + green + blue) / 3 / STEPS.brightness,
    (red - green) / STEPS.hue,
    (blue - (red + green) / 2) / STEPS.hue,
  ];
}

function inSteps(picture: Planes): Planes {
  const colours = new Planes(picture.bounds, picture.cellsPerInch, 3);
  const size = picture.rows * picture.columns;
  for (let cell = 0; cell < size; cell++) {
    const steps = stepsOf(picture.data[cell]!, picture.data[size + cell]!, picture.data[2 * size + cell]!);
    for (let channel = 0; channel < 3; channel++) colours.data[channel * size + cell] = steps[channel]!;
  }
  return colours;
}

export const colourAt = ({ data, rows, columns }: Planes, cell: number): Colour => [
  data[cell]!,
  data[rows * columns + cell]!,
  data[2 * rows * columns + cell]!,
];

/** 1 for no difference, falling to nothing at a few steps. */
export const likenessOf = (squaredSteps: number): number => 1 / (1 + squaredSteps / 4) ** 2;

/** A surveyed table's colours, and remembered things as they would look in its light. */
export class TableColours {
  readonly picture: Planes;
  /** Red, green and blue. */
  readonly median: Colour;
  /** From all over the table. */
  private readonly samples: Colour[];

  constructor(private readonly reading: Reading) {
    const rgb = pictureOf(reading);
    const picture = (this.picture = inSteps(rgb));
    const table = tableBounds(reading.camera.table);
    const cells = Array.from({ length: 6000 }, (_, i) => (i * 104_729) % (rgb.rows * rgb.columns)).filter(
      (cell) => isSeen(rgb, rgb.centerOf(cell)) && boundsContain(table, rgb.centerOf(cell)),
    );
    const medianOf = (plane: Float32Array): number => median(cells.map((cell) => plane[cell]!));
    this.median = [medianOf(rgb.plane(0)), medianOf(rgb.plane(1)), medianOf(rgb.plane(2))];
    this.samples = cells.slice(0, 48).map((cell) => colourAt(picture, cell));
  }

  /** How alike a colour is to the table by mere chance. */
  chanceOf([a, b, c]: Colour): number {
    let sum = 0;
    for (const other of this.samples)
      sum += likenessOf((a - other[0]) ** 2 + (b - other[1]) ** 2 + (c - other[2]) ** 2);
    return sum / this.samples.length;
  }

  /** The colours at some of a memory's spots, without the cost of its whole patch. */
  spotsOf(memory: Memory, indices: readonly number[]): Colour[] {
    const [{ corner, width, pixels }, gains] = [memory.patch, this.gainsFor(memory)];
    const size = pixels.length / 3;
    const within = (inches: number, count: number): number =>
      clamp(Math.floor(inches * PICTURE_PIXELS_PER_INCH), 0, count - 2);
    return indices.map((index) => {
      const [x, y] = memory.spots[index]!;
      const cell = within(y - corner[1], size / width) * width + within(x - corner[0], width);
      const levelOf = (channel: number): number =>
        (gains[channel]! *
          [0, 1, width, width + 1].reduce((sum, step) => sum + pixels[channel * size + cell + step]!, 0)) /
        4;
      return stepsOf(levelOf(0), levelOf(1), levelOf(2));
    });
  }

  patchOf(memory: Memory): Planes {
    const { corner, width, pixels } = memory.patch;
    const [minX, minY] = corner;
    const [maxX, maxY] = [
      minX + width / PICTURE_PIXELS_PER_INCH,
      minY + pixels.length / 3 / width / PICTURE_PIXELS_PER_INCH,
    ];
    const gains = this.gainsFor(memory);
    const lit = new Float32Array(pixels).map((value, i) => value * gains[Math.floor((3 * i) / pixels.length)]!);
    return inSteps(new Planes({ minX, minY, maxX, maxY }, PICTURE_PIXELS_PER_INCH, 3, lit));
  }

  /** On another mat the light cannot be judged, and is taken to be as it was. */
  private gainsFor({ mat }: Memory): number[] {
    const isSameMat = cosine(mat.features, 0, this.reading.views[0]!.mat, lastLayerOf(0), 1) >= SAME_MAT;
    return mat.colour.map((before, channel) => (isSameMat ? (this.median[channel]! + 1) / (before + 1) : 1));
  }
}
