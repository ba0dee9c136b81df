import { boundsHold, boundsOverlap, growBounds, type Bounds } from '../geometry/bounds';
import type { Vector } from '../geometry/spaces';
import { clamp } from '../geometry/vector';

/** In steps. */
const CLEARANCE = 0.2;
const CELL = 7;
const MOST_DIRECTIONS = 48;

/** For each ring of places round a subject: points on a square, from below it round both ways. */
const DIRECTIONS = Array.from({ length: MOST_DIRECTIONS / 4 - 1 }, (_, ring) => {
  const count = 4 * (ring + 2);
  const all = Array.from({ length: count }, (_, i) => {
    const turn = (Math.ceil(i / 2) * (i % 2 ? 2 : -2) * Math.PI) / count;
    const toSquare = 1 / Math.max(Math.abs(Math.sin(turn)), Math.abs(Math.cos(turn)));
    return { dx: Math.sin(turn) * toSquare, dy: Math.cos(turn) * toSquare };
  });
  const isStraight = ({ dx, dy }: { dx: number; dy: number }): number => Number(Math.abs(dx * dy) < 1e-6);
  return all.sort((a, b) => isStraight(b) - isStraight(a));
});

export const boxAround = ([x, y]: Vector, { width, height }: { width: number; height: number }): Bounds => ({
  minX: x - width / 2,
  minY: y - height / 2,
  maxX: x + width / 2,
  maxY: y + height / 2,
});

export const middleOfBox = ({ minX, minY, maxX, maxY }: Bounds): [number, number] => [
  (minX + maxX) / 2,
  (minY + maxY) / 2,
];

/** What is left free of a table or a picture, in its own units. `step` is how finely it is searched. */
export class Room {
  private readonly cell: number;
  private readonly columns: number;
  private readonly rows: number;
  /** The boxes that are taken, bucketed so that a test looks only at its neighbours. */
  private readonly cells: (Bounds[] | undefined)[];

  constructor(
    private readonly area: Bounds,
    private readonly step: number,
  ) {
    const [width, height] = [area.maxX - area.minX, area.maxY - area.minY];
    this.cell = Math.max(CELL * step, width / 100, height / 100);
    [this.columns, this.rows] = [Math.ceil(width / this.cell), Math.ceil(height / this.cell)];
    this.cells = new Array<Bounds[] | undefined>(this.columns * this.rows);
  }

  take(taken: Bounds): void {
    const box = growBounds(taken, CLEARANCE * this.step);
    for (let y = this.row(box.minY); y <= this.row(box.maxY); y++) {
      for (let x = this.column(box.minX); x <= this.column(box.maxX); x++)
        (this.cells[y * this.columns + x] ??= []).push(box);
    }
  }

  /** Takes the free place nearest to the subject, straight below, beside or above it if possible, and gives it. */
  takeBeside(subject: Bounds, size: { width: number; height: number }, farthest: number): Bounds | undefined {
    const [x, y] = middleOfBox(subject);
    for (let ring = 0; ring * this.step < farthest; ring++) {
      const gap = (2 * CLEARANCE + ring) * this.step;
      const [reachX, reachY] = [subject.maxX - x + size.width / 2 + gap, subject.maxY - y + size.height / 2 + gap];
      for (const { dx, dy } of DIRECTIONS[Math.min(ring, DIRECTIONS.length - 1)]!) {
        const box = boxAround([x + dx * reachX, y + dy * reachY], size);
        if (!boundsHold(this.area, box) || this.touches(box)) continue;
        this.take(box);
        return box;
      }
    }
    return undefined;
  }

  private touches(box: Bounds): boolean {
    for (let y = this.row(box.minY); y <= this.row(box.maxY); y++) {
      for (let x = this.column(box.minX); x <= this.column(box.maxX); x++) {
        const others = this.cells[y * this.columns + x];
        if (others) for (const other of others) if (boundsOverlap(box, other)) return true;
      }
    }
    return false;
  }

  private column(x: number): number {
    return clamp(Math.floor((x - this.area.minX) / this.cell), 0, this.columns - 1);
  }

  private row(y: number): number {
    return clamp(Math.floor((y - this.area.minY) / this.cell), 0, this.rows - 1);
  }
}
