import { boundsOf, boundsOverlap, growBounds, type Bounds } from '../geometry/bounds';
import { gapBetween } from '../geometry/distance';
import { outlineOf, spot, type Footprint } from '../geometry/footprint';
import type { Point, TableSize } from '../geometry/spaces';
import { labelBox, type Label, type Shape } from './shapes';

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
  private readonly cells = new Map<number, Bounds[]>();

  private someCell(box: Bounds, visit: (key: number) => boolean): boolean {
    for (let y = Math.floor(box.minY / CELL); y <= box.maxY / CELL; y++) {
      for (let x = Math.floor(box.minX / CELL); x <= box.maxX / CELL; x++) if (visit(y * 4096 + x)) return true;
    }
    return false;
  }

  add(box: Bounds): void {
    this.someCell(box, (key) => !this.cells.set(key, [...(this.cells.get(key) ?? []), box]));
  }

  touches(box: Bounds): boolean {
    return this.someCell(box, (key) => this.cells.get(key)?.some((other) => boundsOverlap(box, other)) ?? false);
  }
}

const boxOf = (footprint: Footprint): Bounds => boundsOf(outlineOf(footprint, 0.02));

export function labelBounds(label: Pick<Label, 'at' | 'text' | 'size'>): Bounds {
  const [{ width, height }, [x, y]] = [labelBox(label), label.at];
  return { minX: x - width / 2, minY: y - height / 2, maxX: x + width / 2, maxY: y + height / 2 };
}

/** The free place nearest to the subject, straight below, beside or above it if possible. */
function findPlace(request: LabelRequest, occupied: Occupied, table: TableSize): Point | undefined {
  const { width, height } = labelBox(request);
  const subject = boxOf(request.beside);
  const [x, y] = [(subject.minX + subject.maxX) / 2, (subject.minY + subject.maxY) / 2];
  for (let gap = 2 * CLEARANCE; gap < FARTHEST; gap += STEP) {
    const [reachX, reachY] = [subject.maxX - x + width / 2 + gap, subject.maxY - y + height / 2 + gap];
    const directions = 4 * Math.min(MOST_DIRECTIONS / 4, 1 + Math.floor(gap / STEP));
    for (let i = 0; i < directions; i++) {
      const turn = (Math.ceil(i / 2) * (i % 2 ? 2 : -2) * Math.PI) / directions;
      const [dx, dy] = [Math.sin(turn), Math.cos(turn)];
      const toSquare = 1 / Math.max(Math.abs(dx), Math.abs(dy));
      const at: Point = [x + dx * toSquare * reachX, y + dy * toSquare * reachY];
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
  const occupied = new Occupied();
  for (const base of bases) occupied.add(growBounds(boxOf(base), CLEARANCE));
  const pointers: Shape[] = [];
  const labels: Shape[] = [];
  for (const request of requests) {
    const at = findPlace(request, occupied, table);
    if (!at) continue;
    const { beside, ...style } = request;
    const label: Label = { kind: 'label', at, ...style };
    occupied.add(growBounds(labelBounds(label), CLEARANCE));
    labels.push(label);
    const { to, distance } = gapBetween(spot(at), beside);
    if (distance > 0)
      pointers.push({ kind: 'line', points: [at, to], tone: label.tone, width: 0.05, only: label.only });
  }
  return [...pointers, ...labels];
}
