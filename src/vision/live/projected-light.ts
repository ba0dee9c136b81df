import { edgesOf } from '../../geometry/polygon';
import type { Point } from '../../geometry/spaces';
import { apart, lerp } from '../../geometry/vector';
import { pixelsPerInch, tableToCamera } from '../../optics/camera';
import { labelBox, type Shape } from '../../overlay/shapes';
import { LIGHT_LAG_MS } from '../../protocol/vision';
import type { CellGrid } from './cell-grid';

/** Allows for blur and for a projector that is slightly out of line, in inches. */
const SPILL = 0.2;
/** A soft projector's edges reach this far. */
const GLOW = 0.6;

/** Our own projection, in thumbnail pixels. */
export interface OwnLight {
  /** Where it may be going on or off. */
  readonly switching?: Uint8Array;
  lit(): Uint8Array;
}

/** Knows where our own projection has just changed, so that the change is not taken for a move. */
export class ProjectedLight {
  private shown = new Map<string, Shape>();
  private switched: Shape[] = [];
  private untilMs?: Float64Array;
  private lastMs = -Infinity;

  show(shapes: readonly Shape[]): void {
    const next = new Map(shapes.map((shape) => [JSON.stringify(shape), shape]));
    for (const [key, shape] of next) if (!this.shown.has(key)) this.switched.push(shape);
    for (const [key, shape] of this.shown) if (!next.has(key)) this.switched.push(shape);
    // With no frames coming, nothing would ever empty the list.
    this.switched = this.switched.slice(-5000);
    this.shown = next;
  }

  /** Flags the thumbnail pixels on which light may be going on or off; undefined when there are none. */
  pixelsAt(grid: CellGrid, timeMs: number): Uint8Array | undefined {
    if (this.switched.length > 0) {
      if (this.untilMs?.length !== grid.width * grid.height) this.untilMs = new Float64Array(grid.width * grid.height);
      this.lastMs = timeMs + LIGHT_LAG_MS;
      for (const shape of this.switched.splice(0)) this.mark(grid, shape, this.untilMs, this.lastMs, SPILL);
    }
    const { untilMs } = this;
    if (!untilMs || timeMs > this.lastMs) return undefined;
    const flags = new Uint8Array(untilMs.length);
    for (let pixel = 0; pixel < flags.length; pixel++) flags[pixel] = untilMs[pixel]! >= timeMs ? 1 : 0;
    return flags;
  }

  /** Flags the thumbnail pixels that our light falls on, whose edges tell nothing of the camera's focus. */
  pixelsLit(grid: CellGrid): Uint8Array {
    const flags = new Uint8Array(grid.width * grid.height);
    for (const shape of this.shown.values()) this.mark(grid, shape, flags, 1, GLOW);
    return flags;
  }

  private mark(grid: CellGrid, shape: Shape, pixels: Float64Array | Uint8Array, value: number, spill: number): void {
    const { camera, width, height } = grid;
    const perInch =
      (pixelsPerInch(camera, [camera.table.width / 2, camera.table.depth / 2]) * width) / camera.image.width;
    const stroke = (from: Point, to: Point, thickness: number): void => {
      const radius = (thickness / 2 + spill) * perInch;
      const steps = Math.ceil(apart(from, to) * perInch) || 1;
      for (let step = 0; step <= steps; step++) {
        const [x, y] = grid.toThumbnail(tableToCamera(camera, lerp(from, to, step / steps)));
        for (let row = Math.max(0, Math.floor(y - radius)); row < Math.min(height, y + radius); row++) {
          const [left, right] = [Math.max(0, Math.floor(x - radius)), Math.min(width, Math.ceil(x + radius))];
          if (right > left) pixels.fill(value, row * width + left, row * width + right);
        }
      }
    };
    if (shape.kind === 'line') {
      const edges = edgesOf(shape.points);
      for (const [from, to] of shape.closed ? edges : edges.slice(0, -1)) stroke(from, to, shape.width);
      return;
    }
    const [box, [x, y]] = [labelBox(shape), shape.at];
    const thickness = Math.min(box.width, box.height);
    const [dx, dy] = [(box.width - thickness) / 2, (box.height - thickness) / 2];
    stroke([x - dx, y - dy], [x + dx, y + dy], thickness);
  }
}
