import { memo, useMemo, type ReactNode } from 'react';
import type { Restyling } from '../../overlay/overlay';
import { TONES, type Line, type Shape } from '../../overlay/shapes';
import { pathOf } from './paths';
import { unitsPerInch, type Projection } from './projection';

interface Drawing<Kind> {
  readonly shape: Kind;
  readonly projection: Projection;
  /** No line is drawn thinner than this many sheet units. */
  readonly hairline: number;
  /** Gives lines a dark edge, so that they show on snow as well as on ash. */
  readonly cased?: boolean;
}

/** Lines that look alike, as one path: a table has hundreds, and browsers are slow with so many elements. */
interface Stroke {
  readonly like: Line;
  readonly perInch: number;
  path: string;
}

/** Inches. A browser traces a whole path for each tile of the screen that it reaches, so only neighbours share one. */
const CELL = 18;

function strokesOf(shapes: readonly Shape[], projection: Projection): Map<string, Stroke> {
  const strokes = new Map<string, Stroke>();
  for (const line of shapes) {
    if (line.kind !== 'line' || !line.points[0]) continue;
    // Perspective changes the scale across the table; steps of a fifth do not show.
    const perInch = 1.2 ** Math.round(Math.log(unitsPerInch(projection, line.points[0])) / Math.log(1.2));
    const cell = line.fill ? [] : line.points[0].map((at) => Math.floor(at / CELL));
    const key = [line.tone, line.width, line.dashed, line.fill, perInch, cell].join();
    if (!strokes.has(key)) strokes.set(key, { like: line, perInch, path: '' });
    strokes.get(key)!.path += pathOf(line, projection);
    for (const points of line.holes ?? []) strokes.get(key)!.path += pathOf({ ...line, points }, projection);
  }
  return strokes;
}

function StrokeShape({ shape: { like, perInch, path }, hairline, cased }: Drawing<Stroke>): ReactNode {
  const colour = TONES[like.tone];
  const width = Math.max(like.width * perInch, hairline * (like.width < 0.03 ? 0.4 : 1));
  const course = {
    d: path,
    strokeDasharray: like.dashed ? `${0.25 * perInch} ${0.18 * perInch}` : undefined,
    strokeLinejoin: 'bevel',
  } as const;
  const fill = like.fill ? { fill: colour, fillOpacity: like.fill } : { fill: 'none' };
  return (
    <>
      {cased && <path {...course} className="casing" strokeWidth={width + 1.5 * hairline} />}
      <path {...course} {...fill} stroke={colour} strokeWidth={width} />
    </>
  );
}

interface ShapesProps extends Omit<Drawing<Shape>, 'shape'> {
  readonly shapes: readonly Shape[];
  readonly look?: Restyling;
}

/** The lines among some shapes as SVG, for any display. */
export const Shapes = memo(function Shapes({ shapes, look, ...drawing }: ShapesProps): ReactNode {
  const strokes = useMemo(() => [...strokesOf(shapes, drawing.projection)], [shapes, drawing.projection]);
  return (
    <g>
      {strokes.map(([key, stroke]) => (
        <StrokeShape key={key} shape={look ? { ...stroke, like: { ...stroke.like, ...look } } : stroke} {...drawing} />
      ))}
    </g>
  );
});
