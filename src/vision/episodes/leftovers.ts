// Finds where a base of a known size fits what has newly come onto the table, with no help from the detector.
import type { Bounds } from '../../geometry/bounds';
import { centerOf, moveFootprint, outerRadius, turnFootprint, type Footprint } from '../../geometry/footprint';
import type { Point } from '../../geometry/spaces';
import { apart, average, subtract } from '../../geometry/vector';
import { apparentPlace } from '../../optics/camera';
import type { Detection } from '../../tracking/observation';
import { Planes } from '../detector/planes';
import { cellsUnder, forSilhouette } from './stencils';
import type { TableMemory } from './table-memory';

/** Inches from a rim: what belongs to the model, and the ring beyond that, which should be ground. */
const RIM = 0.1;
const RING = 0.3;
/** The share of a change that a known model's figure accounts for, from its feet to above its head. */
const FIGURE = { low: 0.85, high: 0.3 };
/** A figure that leans less, in inches for each inch of height, hides no part of the ring. */
const UPRIGHT = 0.12;
export const LEAST_FILL = 0.25;
const SPILL_WEIGHT = 0.6;
/** Large bases are tried and sampled more coarsely, at about this many steps to a radius. */
const STEPS = 7;
const TURN_DEG = 15;
/** Fits this near the best are averaged. */
const PLATEAU = 0.03;

export interface Fit {
  /** Where it appears on the table's surface. */
  readonly footprint: Footprint;
  readonly fill: number;
  readonly spill: number;
}

/** What has come onto a part of the table since some time, less what the known models account for. */
export class Leftovers {
  private readonly map: Planes;

  constructor(
    private readonly memory: TableMemory,
    bounds: Bounds,
    sinceMs: number,
    known: readonly Detection[],
  ) {
    const map = (this.map = memory.sheet(bounds));
    const indexOf = memory.indexer(map);
    for (let cell = 0; cell < map.data.length; cell++) {
      const at = indexOf(cell);
      if (memory.changedMs[at]! >= sinceMs) map.data[cell] = memory.foreign[at]!;
    }
    for (const model of known) this.explain(model);
  }

  /** In square inches. */
  get area(): number {
    return this.map.data.reduce((sum, share) => sum + (share > 0.75 ? 1 : 0), 0) / this.map.cellsPerInch ** 2;
  }

  explain(model: Detection): void {
    forSilhouette(this.map, this.memory.camera, model, RIM, (cell, height) => {
      this.map.data[cell]! *= height === 0 ? 0 : 1 - FIGURE.low + (FIGURE.low - FIGURE.high) * height;
    });
  }

  measure(footprint: Footprint): Fit {
    const center = centerOf(footprint);
    return { footprint, ...this.read(this.stencilOf(footprint, 1), this.map.cellAt(center)) };
  }

  /** Up to `most` places for a base, the best first. */
  fits(base: Footprint, most: number): Fit[] {
    const { map } = this;
    const radius = outerRadius(base);
    const step = Math.max(1, Math.round((radius * map.cellsPerInch) / STEPS));
    const turns = base.shape === 'round' ? 1 : (base.shape === 'polygon' ? 360 : 180) / TURN_DEG;
    const seeds: number[] = [];
    for (let row = 0; row < map.rows; row += step) {
      for (let cell = row * map.columns; cell < (row + 1) * map.columns; cell += step) {
        if (map.data[cell]! > LEAST_FILL) seeds.push(cell);
      }
    }
    const tried: { place: Point; turned: Footprint; score: number }[] = [];
    for (let turn = 0; turn < turns && seeds.length > 0; turn++) {
      const turned = turnFootprint(base, turn * TURN_DEG);
      const stencil = this.stencilOf(turned, step);
      for (const cell of seeds) {
        const { fill, spill } = this.read(stencil, cell);
        if (fill >= LEAST_FILL) tried.push({ place: map.centerOf(cell), turned, score: fill - SPILL_WEIGHT * spill });
      }
    }
    const fits: Fit[] = [];
    for (let left = tried.sort((a, b) => b.score - a.score); left.length > 0 && fits.length < most;) {
      const { place, turned, score } = left[0]!;
      const plateau = left.filter((one) => one.score > score - PLATEAU && apart(one.place, place) < radius / 2);
      fits.push(this.measure(moveFootprint(turned, average(plateau.map((one) => one.place)))));
      left = left.filter((one) => apart(one.place, place) > 1.4 * radius);
    }
    return fits;
  }

  /** Steps across and down from a base's middle cell, in pairs: to the cells under it, and to those of the ring. */
  private stencilOf(footprint: Footprint, step: number): { base: Int16Array; ring: Int16Array } {
    const { cellsPerInch } = this.map;
    const half = Math.ceil((outerRadius(footprint) + RING) * cellsPerInch);
    const reach = (half + 0.5) / cellsPerInch;
    const sheet = new Planes({ minX: -reach, minY: -reach, maxX: reach, maxY: reach }, cellsPerInch, 0);
    const under = (margin: number): number[] => cellsUnder(sheet, moveFootprint(footprint, [0, 0]), margin);
    const steps = (cells: number[]): Int16Array => {
      const pairs: number[] = [];
      for (const cell of cells) {
        const [x, y] = [(cell % sheet.columns) - half, Math.floor(cell / sheet.columns) - half];
        if (x % step === 0 && y % step === 0) pairs.push(x, y);
      }
      return Int16Array.from(pairs);
    };
    const own = new Set(under(RIM));
    return { base: steps(under(0)), ring: steps(under(RING).filter((cell) => !own.has(cell))) };
  }

  private read({ base, ring }: { base: Int16Array; ring: Int16Array }, cell: number): Omit<Fit, 'footprint'> {
    const { data, columns } = this.map;
    const place = this.map.centerOf(cell);
    const [leanX, leanY] = subtract(apparentPlace(this.memory.camera, place, 1), place);
    const leans = Math.hypot(leanX, leanY) > UPRIGHT;
    let [inside, outside, count] = [0, 0, 0];
    for (let i = 0; i < base.length; i += 2) inside += data[cell + base[i]! + base[i + 1]! * columns] ?? 0;
    for (let i = 0; i < ring.length; i += 2) {
      if (leans && ring[i]! * leanX + ring[i + 1]! * leanY > 0) continue;
      outside += data[cell + ring[i]! + ring[i + 1]! * columns] ?? 0;
      count++;
    }
    return { fill: (2 * inside) / (base.length || 1), spill: outside / (count || 1) };
  }
}
