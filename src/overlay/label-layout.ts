import { boundsOf, boundsOverlap, growBounds, type Bounds } from '../geometry/bounds';
import { gapBetween } from '../geometry/distance';
import { outlineOf, spot, type Footprint } from '../geometry/footprint';
import type { Point, TableSize } from '../geometry/spaces';
import { clamp } from '../geometry/vector';
import { labelBox, toHundredths, type Label, type Shape } from './shapes';

/** A label, and the thing to put it beside. */
export interface LabelRequest extends Omit<Label, 'kind' | 'at'> {
  readonly beside: Footprint;
}

const CLEARANCE = 0.06;
const STEP = 0.3;
const FARTHEST = 24;
const MOST_DIRECTIONS = 48;
const CELL = 2;

/** Boxes on the table, bucketed so that a test looks only at its neighbours. */
class Occupied {
  private readonly columns: number;
  private readonly rows: number;
  private readonly cells: Bounds[][];

  constructor({ width, depth }: TableSize) {
    [this.columns, this.rows] = [Math.ceil(width / CELL), Math.ceil(depth / CELL)];
    this.cells = Array.from({ length: this.columns * this.rows }, () => []);
  }

  add(box: Bounds): void {
    for (let y = this.row(box.minY); y <= this.row(box.maxY); y++) {
      for (let x = this.column(box.minX); x <= this.column(box.maxX); x++) this.cells[y * this.columns + x]!.push(box);
    }
  }

  touches(box: Bounds): boolean {
    for (let y = this.row(box.minY); y <= this.row(box.maxY); y++) {
      for (let x = this.column(box.minX); x <= this.column(box.maxX); x++) {
        for (const other of this.cells[y * this.columns + x]!) if (boundsOverlap(box, other)) return true;
      }
    }
    return false;
  }

  private column(x: number): number {
    return clamp(Math.floor(x / CELL), 0, this.columns - 1);
  }

  private row(y: number): number {
    return clamp(Math.floor(y / CELL), 0, this.rows - 1);
  }
}

/** For each ring of places round a subject, nearest first: points on a square, from below it round both ways. */
const RINGS = Array.from({ length: FARTHEST / STEP }, (_, ring) => {
  const count = Math.min(MOST_DIRECTIONS, 4 * (ring + 1));
  const directions = Array.from({ length: count }, (_, i) => {
    const turn = (Math.ceil(i / 2) * (i % 2 ? 2 : -2) * Math.PI) / count;
    const toSquare = 1 / Math.max(Math.abs(Math.sin(turn)), Math.abs(Math.cos(turn)));
    return { dx: Math.sin(turn) * toSquare, dy: Math.cos(turn) * toSquare };
  });
  return { gap: 2 * CLEARANCE + ring * STEP, directions };
});

const boxes = new WeakMap<Footprint, Bounds>();

function boxOf(footprint: Footprint): Bounds {
  if (!boxes.has(footprint)) boxes.set(footprint, boundsOf(outlineOf(footprint, 0.02)));
  return boxes.get(footprint)!;
}

export function labelBounds(label: Pick<Label, 'at' | 'text' | 'size'>): Bounds {
  const [{ width, height }, [x, y]] = [labelBox(label), label.at];
  return { minX: x - width / 2, minY: y - height / 2, maxX: x + width / 2, maxY: y + height / 2 };
}

/** The free place nearest to the subject, straight below, beside or above it if possible. */
function findPlace(request: LabelRequest, occupied: Occupied, table: TableSize): Point | undefined {
  const { width, height } = labelBox(request);
  const subject = boxOf(request.beside);
  const [x, y] = [(subject.minX + subject.maxX) / 2, (subject.minY + subject.maxY) / 2];
  for (const { gap, directions } of RINGS) {
    const [reachX, reachY] = [subject.maxX - x + width / 2 + gap, subject.maxY - y + height / 2 + gap];
    for (const { dx, dy } of directions) {
      const at: Point = [x + dx * reachX, y + dy * reachY];
      const box = {
        minX: at[0] - width / 2,
        minY: at[1] - height / 2,
        maxX: at[0] + width / 2,
        maxY: at[1] + height / 2,
      };
      const onTable = box.minX >= 0 && box.minY >= 0 && box.maxX <= table.width && box.maxY <= table.depth;
      if (onTable && !occupied.touches(box)) return at;
    }
  }
  return undefined;
}

/**
 * Places labels, most important first, so that none covers a base or another label.
 * Each gets a thin line to its subject; one with no room at all is left out.
 */
export function layOutLabels(
  requests: readonly LabelRequest[],
  bases: readonly Footprint[],
  table: TableSize,
): Shape[] {
  const occupied = new Occupied(table);
  for (const base of bases) occupied.add(growBounds(boxOf(base), CLEARANCE));
  const pointers: Shape[] = [];
  const labels: Shape[] = [];
  for (const request of requests) {
    const at = findPlace(request, occupied, table);
    if (!at) continue;
    const { beside, ...style } = request;
    const label: Label = { kind: 'label', at: toHundredths(at), ...style };
    occupied.add(growBounds(labelBounds(label), CLEARANCE));
    labels.push(label);
    const { to, distance } = gapBetween(spot(at), beside);
    if (distance > 0)
      pointers.push({
        kind: 'line',
        points: [at, to].map(toHundredths),
        tone: label.tone,
        width: 0.05,
        only: label.only,
      });
  }
  return [...pointers, ...labels];
}
