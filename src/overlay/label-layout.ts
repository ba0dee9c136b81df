// Labels that lie on the table, in inches: for the projector and for maps. A screen lays out its own, in its pixels.
import { boundsOf, tableBounds, type Bounds } from '../geometry/bounds';
import { gapBetween } from '../geometry/distance';
import { centerOf, outlineOf, spot, type Footprint } from '../geometry/footprint';
import type { Point, TableSize } from '../geometry/spaces';
import { linesOf, labelsOf, type Overlay } from './overlay';
import { boxAround, middleOfBox, Room } from './room';
import { labelBox, toHundredths, type Edge, type Label, type Shape } from './shapes';

/** A label, and the thing to put it beside. */
export interface LabelRequest extends Omit<Label, 'kind' | 'at'> {
  readonly beside: Footprint;
}

/** Inches. */
const STEP = 0.3;
const FARTHEST = 24;

const boxes = new WeakMap<Footprint, Bounds>();

function boxOf(footprint: Footprint): Bounds {
  if (!boxes.has(footprint)) boxes.set(footprint, boundsOf(outlineOf(footprint, 0.02)));
  return boxes.get(footprint)!;
}

export const labelBounds = (label: Omit<Label, 'kind' | 'tone'>): Bounds => boxAround(label.at, labelBox(label));

/** Labels for each display to find room for. */
export const floating = (requests: readonly LabelRequest[]): Label[] =>
  requests.map((request) => ({ kind: 'label', at: toHundredths(centerOf(request.beside)), ...request }));

/**
 * Places the floating labels among some shapes, the most important first, so that none covers a base or another label.
 * Each gets a thin line to its subject; one with no room at all is left out. `facing` gives the edge that a label about
 * some spot is read from.
 */
export function layOutLabels(
  shapes: readonly Shape[],
  bases: readonly Footprint[],
  table: TableSize,
  facing?: (at: Point) => Edge,
): Shape[] {
  const room = new Room(tableBounds(table), STEP);
  const all = shapes.filter((shape) => shape.kind === 'label');
  const labels = all.filter(({ beside }) => !beside);
  for (const box of [...bases.map(boxOf), ...labels.map(labelBounds)]) room.take(box);
  const lines: Shape[] = shapes.filter((shape) => shape.kind === 'line');
  for (const { beside, ...style } of all) {
    if (!beside) continue;
    const turned = { ...style, ...(facing && { facing: facing(style.at) }) };
    const box = room.takeBeside(boxOf(beside), labelBox(turned), FARTHEST);
    if (!box) continue;
    const at = toHundredths(middleOfBox(box));
    labels.push({ ...turned, at });
    const { to, distance } = gapBetween(spot(at), beside);
    if (distance > 0) lines.push({ kind: 'line', points: [at, toHundredths(to)], tone: style.tone, width: 0.05 });
  }
  return [...lines, ...labels];
}

/** An overlay with all its labels placed, in a layer of their own. */
export const withLabelsLaidOut = (
  overlay: Overlay,
  bases: readonly Footprint[],
  table: TableSize,
  facing?: (at: Point) => Edge,
): Overlay => [
  ...linesOf(overlay),
  {
    name: 'placed labels',
    shapes: layOutLabels(labelsOf(overlay), [...bases, ...overlay.flatMap(({ clear = [] }) => clear)], table, facing),
  },
];
