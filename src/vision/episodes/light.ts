import { Planes } from '../detector/planes';
import { median } from '../../geometry/median';

/** Cells along a block's side: less than a base, so that the mat shows between the models of a unit. */
const BLOCK = 8;
/** Levels are compared as shares of themselves plus this, or the noise of black would count as change. */
export const BLACK = 12;
/** A block whose pattern differs by less than this share, or than this many times the best blocks', shows the same. */
const SAME_PATTERN = { share: 0.04, times: 2 };
/** A shadow changes a hue by less than this share, and the lightness by less than this factor. */
const SHADOW = { hue: 0.12, lightness: 3.5 };
/** The light on a block is that of the nearest ring of blocks of which at least this many show the same. */
const NEIGHBOURHOODS = [
  { reach: 1, least: 5 },
  { reach: 3, least: 8 },
];

interface Block {
  readonly gains: readonly number[];
  /** How much its pattern differs, and how strong that pattern was, as shares of its level. */
  readonly misfit: number;
  readonly contrast: number;
  readonly level: number;
}

function readBlock(now: Planes, then: Planes, isHidden: Uint8Array, corner: number): Block | undefined {
  const { columns, rows } = now;
  const [size, a, b] = [columns * rows, now.data, then.data];
  const [is, was] = [new Float64Array(3), new Float64Array(3)];
  for (let line = corner; line < corner + BLOCK * columns; line += columns) {
    for (let cell = line; cell < line + BLOCK; cell++) {
      if (isHidden[cell]) return undefined;
      for (let channel = 0; channel < 3; channel++) {
        is[channel]! += a[cell + channel * size]! + 1;
        was[channel]! += b[cell + channel * size]! + 1;
      }
    }
  }
  const total = was[0]! + was[1]! + was[2]!;
  const gain = total / (is[0]! + is[1]! + is[2]!);
  const level = total / 3 / BLOCK ** 2;
  let [misfits, contrasts] = [0, 0];
  for (let line = corner; line < corner + BLOCK * columns; line += columns) {
    for (let cell = line; cell < line + BLOCK; cell++) {
      const grey = a[cell]! + a[cell + size]! + a[cell + 2 * size]! + 3;
      const earlier = b[cell]! + b[cell + size]! + b[cell + 2 * size]! + 3;
      misfits += (gain * grey - earlier) ** 2;
      contrasts += (earlier - 3 * level) ** 2;
    }
  }
  const asShare = (squares: number): number => Math.sqrt(squares) / BLOCK / 3 / (level + BLACK);
  const gains = [was[0]! / is[0]!, was[1]! / is[1]!, was[2]! / is[2]!];
  return { gains, misfit: asShare(misfits), contrast: asShare(contrasts), level };
}

const medianGains = (blocks: readonly Block[]): number[] =>
  [0, 1, 2].map((channel) => median(blocks.map(({ gains }) => gains[channel]!)) || 1);

function isOtherLight({ gains }: Block, overall: readonly number[]): boolean {
  const [red, green, blue] = gains.map((gain, channel) => Math.log(gain / overall[channel]!)) as [
    number,
    number,
    number,
  ];
  return (
    Math.hypot(red - green, blue - green) < SHADOW.hue + Math.abs(green) / 5 &&
    Math.abs(green) < Math.log(SHADOW.lightness)
  );
}

export interface Light {
  /** What red, green and blue were multiplied by, on the whole. */
  readonly gains: readonly number[];
  /** Between the two pictures, in grey levels. */
  readonly noise: number;
}

/** A book or a player may cover most of the blocks, so only the quarter that is most like itself is believed. */
function likeliestUnchanged(blocks: readonly Block[], lastGains: readonly number[]): Block[] {
  const oddness = ({ misfit, contrast, gains }: Block): number =>
    misfit / (contrast + SAME_PATTERN.share / 4) +
    gains.reduce((sum, gain, channel) => sum + Math.abs(Math.log(gain / lastGains[channel]!)), 0) / 3;
  const ranked = blocks.map((block) => ({ block, oddness: oddness(block) })).sort((a, b) => a.oddness - b.oddness);
  return ranked.slice(0, Math.ceil(blocks.length / 4)).map(({ block }) => block);
}

/** Brings `now` into the light of `then`, by the blocks in which only the light has changed. */
export function relight(now: Planes, then: Planes, isHidden: Uint8Array, lastGains: readonly number[]): Light {
  const field = new Planes(now.bounds, now.cellsPerInch / BLOCK, 3);
  const { columns, rows } = field;
  const blocks = Array.from({ length: columns * rows }, (_, i) =>
    readBlock(now, then, isHidden, BLOCK * (Math.floor(i / columns) * now.columns + (i % columns))),
  );
  const read = blocks.filter((block) => block !== undefined).sort((a, b) => a.misfit - b.misfit);
  const [unchanged, calmest] = [likeliestUnchanged(read, lastGains), read.slice(0, Math.ceil(read.length / 2))];
  const usual = (figure: (block: Block) => number): number =>
    Math.min(median(unchanged.map(figure)), median(calmest.map(figure)));
  const overall = read.length > 0 ? medianGains(unchanged) : lastGains;
  const worst = Math.max(SAME_PATTERN.share, SAME_PATTERN.times * usual(({ misfit }) => misfit));
  const same = blocks.map((block) =>
    block && block.misfit < worst && isOtherLight(block, overall) ? block : undefined,
  );

  const gainsAt = (column: number, row: number): readonly number[] => {
    for (const { reach, least } of NEIGHBOURHOODS) {
      const near: Block[] = [];
      for (let y = Math.max(0, row - reach); y <= Math.min(rows - 1, row + reach); y++) {
        for (let x = Math.max(0, column - reach); x <= Math.min(columns - 1, column + reach); x++) {
          if (same[y * columns + x]) near.push(same[y * columns + x]!);
        }
      }
      if (near.length >= least) return medianGains(near);
    }
    return overall;
  };
  for (let i = 0; i < blocks.length; i++) {
    gainsAt(i % columns, Math.floor(i / columns)).forEach((gain, channel) => (field.plane(channel)[i] = gain));
  }
  for (let channel = 0; channel < 3; channel++)
    multiply(now.plane(channel), now.columns, field.plane(channel), columns);
  return { gains: overall, noise: usual(({ misfit, level }) => misfit * (level + BLACK)) };
}

/** By gains that are interpolated between the middles of the blocks. */
function multiply(levels: Float32Array, width: number, gains: Float32Array, columns: number): void {
  const rows = gains.length / columns;
  const between = (at: number, count: number): number => Math.min(count - 1.001, Math.max(0, (at + 0.5) / BLOCK - 0.5));
  const line = new Float32Array(columns);
  for (let y = 0; y < rows * BLOCK; y++) {
    const down = between(y, rows);
    for (let x = 0, at = (down | 0) * columns; x < columns; x++, at++) {
      line[x] = gains[at]! + (gains[at + columns]! - gains[at]!) * (down - (down | 0));
    }
    for (let x = 0; x < width; x++) {
      const across = between(x, columns);
      const left = across | 0;
      levels[y * width + x]! *= line[left]! + (line[left + 1]! - line[left]!) * (across - left);
    }
  }
}
