import type { Footprint } from '../geometry/footprint';
import type { Label, Line, Shape } from './shapes';

export type Restyling = Pick<Line, 'tone' | 'width' | 'dashed'>;

/** A part of the overlay that is sent and drawn apart from the others. */
export interface NamedLayer {
  readonly name: string;
  readonly shapes: readonly Shape[];
  /** Changes all its shapes at once, without their being sent again. */
  readonly look?: Restyling | 'hidden';
  /** Marks that no label may cover, any more than a model. */
  readonly clear?: readonly Footprint[];
}

/** All that is drawn on the table, from the bottom up. */
export type Overlay = readonly NamedLayer[];

export const onlyFor = (display: 'screen' | 'projector', overlay: Overlay): Overlay =>
  overlay.map((layer) => ({ ...layer, shapes: layer.shapes.filter(({ only = display }) => only === display) }));

/** Those that are shown, the most important first. */
export const labelsOf = (overlay: Overlay): Label[] =>
  overlay.flatMap(({ shapes, look }) => (look === 'hidden' ? [] : shapes.filter((shape) => shape.kind === 'label')));

export const linesOf = (overlay: Overlay): Overlay =>
  overlay.map(({ clear, ...layer }) => ({ ...layer, shapes: layer.shapes.filter(({ kind }) => kind === 'line') }));

/** As they are seen. */
export const shapesOf = (overlay: Overlay): Shape[] =>
  overlay.flatMap(({ shapes, look }) =>
    look === 'hidden' ? [] : shapes.map((shape) => (look && shape.kind === 'line' ? { ...shape, ...look } : shape)),
  );
