import { memo, type ReactNode } from 'react';
import type { Point } from '../../geometry/spaces';
import { labelBox, LINE_HEIGHT, subdivided, TONES, type Label, type Line, type Shape } from '../../overlay/shapes';
import { unitsPerInch, type Projection } from './projection';

/** Browsers lay out tiny text badly, so labels are set at this size and scaled. */
const FONT_UNITS = 100;

export function pathOf(line: Pick<Line, 'points' | 'closed' | 'elevation'>, projection: Projection): string {
  const points = subdivided(line).map((point) => projection.toSheet(point, line.elevation));
  return `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join('L')}${line.closed ? 'Z' : ''}`;
}

interface Drawing<Kind> {
  readonly shape: Kind;
  readonly projection: Projection;
  /** No line is drawn thinner than this many sheet units. */
  readonly hairline: number;
  /** Gives lines a dark edge, so that they show on snow as well as on ash. */
  readonly cased?: boolean;
}

function LineShape({ shape, projection, hairline, cased }: Drawing<Line>): ReactNode {
  if (!shape.points[0]) return null;
  const perInch = unitsPerInch(projection, shape.points[0]);
  const colour = TONES[shape.tone];
  const width = Math.max(shape.width * perInch, hairline * (shape.width < 0.03 ? 0.4 : 1));
  const course = {
    d: pathOf(shape, projection),
    strokeDasharray: shape.dashed ? `${0.25 * perInch} ${0.18 * perInch}` : undefined,
    strokeLinejoin: 'round',
  } as const;
  const fill = shape.fill ? { fill: colour, fillOpacity: shape.fill } : { fill: 'none' };
  return (
    <>
      {cased && <path {...course} className="casing" strokeWidth={width + 1.5 * hairline} />}
      <path {...course} {...fill} data-tone={shape.tone} stroke={colour} strokeWidth={width} />
    </>
  );
}

/** A label lies flat on the table, so that it takes exactly the room that the layout gave it. */
function LabelShape({ shape, projection }: Drawing<Label>): ReactNode {
  const [x, y] = shape.at;
  const step = projection.turnsLabel?.(shape.at) ? -1 : 1;
  const origin = projection.toSheet(shape.at);
  const axis = (toward: Point): number[] =>
    projection.toSheet(toward).map((value, i) => ((value - origin[i]!) * shape.size) / FONT_UNITS);
  const { width, height } = labelBox({ text: shape.text, size: FONT_UNITS });
  const matrix = [...axis([x + step, y]), ...axis([x, y + step]), ...origin];
  return (
    <g className="label" transform={`matrix(${matrix.join(' ')})`} data-subject={shape.subject}>
      <rect x={-width / 2} y={-height / 2} width={width} height={height} rx={FONT_UNITS / 5} />
      {shape.text.split('\n').map((line, i) => (
        <text
          key={i}
          y={(0.925 + LINE_HEIGHT * i) * FONT_UNITS - height / 2}
          fontSize={FONT_UNITS}
          fill={TONES[shape.tone]}
        >
          {line}
        </text>
      ))}
    </g>
  );
}

interface ShapesProps extends Omit<Drawing<Shape>, 'shape'> {
  readonly shapes: readonly Shape[];
}

/** Overlay shapes as SVG, for any display. */
export const Shapes = memo(function Shapes({ shapes, ...drawing }: ShapesProps): ReactNode {
  return (
    <g>
      {shapes.map((shape, i) => shape.kind === 'line' && <LineShape key={i} shape={shape} {...drawing} />)}
      {shapes.map((shape, i) => shape.kind === 'label' && <LabelShape key={i} shape={shape} {...drawing} />)}
    </g>
  );
});
