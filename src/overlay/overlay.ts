import type { Line, Shape } from './shapes';

/** A part of the overlay that is sent and drawn apart from the others. */
export interface NamedLayer {
  readonly name: string;
  readonly shapes: readonly Shape[];
  /** Changes all its shapes at once, without their being sent again. */
  readonly look?: 'plain' | 'hidden';
}

/** All that is drawn on the table, from the bottom up. */
export type Overlay = readonly NamedLayer[];

const PLAIN_WIDTH = 0.05;

export const plainly = (line: Line): Line => ({ ...line, tone: 'white', width: Math.min(line.width, PLAIN_WIDTH) });

export const onlyFor = (display: 'screen' | 'projector', overlay: Overlay): Overlay =>
  overlay.map((layer) => ({ ...layer, shapes: layer.shapes.filter(({ only = display }) => only === display) }));

/** As they are seen. */
export const shapesOf = (overlay: Overlay): Shape[] =>
  overlay.flatMap(({ shapes, look }) =>
    look === 'hidden' ? [] : shapes.map((shape) => (look && shape.kind === 'line' ? plainly(shape) : shape)),
  );
