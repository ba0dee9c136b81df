import { CELL, type CellGrid } from './cell-grid';

const SIDE = 12;
/** The picture is divided into this many zones each way, and the best patch of each is watched. */
const ZONES = 9;
const LEAST_PATCHES = 8;
/** Mean squared gradient, in grey levels, in a patch's weakest direction. */
const LEAST_TEXTURE = 3;
const ALIKE = 0.7;
/** A patch has shifted beyond both of these. A camera on a boom sways by less when a player leans on the table. */
const SHIFTED = { pixels: 0.2, inches: 0.05 };
/** However much a player hides, this many patches in place show that the camera is, unless more than a share are not. */
const STEADY = { least: 4, mostShifted: 0.4 };

interface Patch {
  readonly at: number;
  /** The patch with zero mean and unit length, and its slopes along x and y. */
  readonly levels: Float32Array;
  readonly slopeX: Float32Array;
  readonly slopeY: Float32Array;
  /** The slopes' products with each other. */
  readonly xx: number;
  readonly yy: number;
  readonly xy: number;
  readonly texture: number;
}

function product(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i]! * b[i]!;
  return sum;
}

function cut(grey: Uint8Array, width: number, at: number, levels = new Float32Array(SIDE * SIDE)): Float32Array {
  let sum = 0;
  for (let y = 0; y < SIDE; y++) for (let x = 0; x < SIDE; x++) sum += levels[y * SIDE + x] = grey[at + y * width + x]!;
  const mean = sum / levels.length;
  for (let i = 0; i < levels.length; i++) levels[i]! -= mean;
  return levels;
}

function patchAt(grey: Uint8Array, width: number, at: number): Patch {
  const levels = cut(grey, width, at);
  const length = Math.sqrt(product(levels, levels)) || 1;
  const slope = (step: number): Float32Array => {
    const behind = cut(grey, width, at - step);
    return cut(grey, width, at + step).map((ahead, i) => (ahead - behind[i]!) / 2 / length);
  };
  const [slopeX, slopeY] = [slope(1), slope(width)];
  const [xx, yy, xy] = [product(slopeX, slopeX), product(slopeY, slopeY), product(slopeX, slopeY)];
  const weakest = (xx + yy) / 2 - Math.hypot((xx - yy) / 2, xy);
  return {
    at,
    levels: levels.map((level) => level / length),
    slopeX,
    slopeY,
    xx,
    yy,
    xy,
    texture: (weakest * length ** 2) / SIDE ** 2,
  };
}

/** Watches textured patches of the table for the common shift of a bumped camera. Light does not affect it. */
export class Steadiness {
  /** The share of patches that were in place at the last check. It falls as the game changes the table. */
  held = 1;
  private readonly patches: Patch[];
  private readonly scratch = new Float32Array(SIDE * SIDE);

  constructor(
    private readonly grid: CellGrid,
    grey: Uint8Array,
  ) {
    const best = new Map<number, Patch>();
    for (const cell of grid.all) {
      const [x, y] = [(grid.column(cell) - 1) * CELL, (grid.row(cell) - 1) * CELL];
      const inside = x > 0 && y > 0 && x + SIDE < grid.width && y + SIDE < grid.height;
      if (!inside || !grid.onTable[cell] || (grid.column(cell) + grid.row(cell)) % 2) continue;
      const zone = Math.floor((y / grid.height) * ZONES) * ZONES + Math.floor((x / grid.width) * ZONES);
      const patch = patchAt(grey, grid.width, y * grid.width + x);
      if (patch.texture > (best.get(zone)?.texture ?? LEAST_TEXTURE)) best.set(zone, patch);
    }
    this.patches = [...best.values()];
  }

  isSteady(grey: Uint8Array): boolean {
    if (this.patches.length < LEAST_PATCHES) return true;
    const shifts = this.patches.flatMap((patch) => this.shiftOf(patch, grey) ?? []);
    const least = Math.max(SHIFTED.pixels, (SHIFTED.inches * CELL) / Math.sqrt(this.grid.cellArea));
    const shifted = shifts.filter((shift) => shift > least).length;
    this.held = (shifts.length - shifted) / this.patches.length;
    return shifts.length - shifted >= STEADY.least && shifted <= STEADY.mostShifted * shifts.length;
  }

  /** One Lucas-Kanade step; undefined when the patch no longer looks like itself. */
  private shiftOf({ at, levels, slopeX, slopeY, xx, yy, xy }: Patch, grey: Uint8Array): number | undefined {
    const now = cut(grey, this.grid.width, at, this.scratch);
    const length = Math.sqrt(product(now, now)) || 1;
    if (product(now, levels) / length < ALIKE) return undefined;
    let [alongX, alongY] = [0, 0];
    for (let i = 0; i < now.length; i++) {
      const difference = now[i]! / length - levels[i]!;
      alongX += difference * slopeX[i]!;
      alongY += difference * slopeY[i]!;
    }
    return Math.hypot(yy * alongX - xy * alongY, xx * alongY - xy * alongX) / (xx * yy - xy * xy);
  }
}
