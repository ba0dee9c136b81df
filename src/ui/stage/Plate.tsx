import type { ReactNode } from 'react';
import { iconsOnPlate, LINE_HEIGHT, TONES, type Label } from '../../overlay/shapes';
import { ICON, ICON_PATHS } from '../../overlay/icons';

interface PlateProps {
  readonly label: Label;
  /** The height of its text, and the plate's size, in the units that `transform` leads from. */
  readonly font: number;
  readonly width: number;
  readonly height: number;
  readonly transform: string;
}

/** A label's words and icons on their dark plate, round the origin. */
export function Plate({ label, font, width, height, transform }: PlateProps): ReactNode {
  const { text, tone, subject } = label;
  const { icons, textShift } = iconsOnPlate(label, font, width);
  return (
    <g className="label" transform={transform} data-subject={subject}>
      <rect x={-width / 2} y={-height / 2} width={width} height={height} rx={font / 4} />
      {text !== '' &&
        text.split('\n').map((line, i, { length }) => (
          <text
            key={i}
            x={textShift}
            y={(0.35 + LINE_HEIGHT * (i - (length - 1) / 2)) * font}
            fontSize={font}
            fill={TONES[tone]}
          >
            {line}
          </text>
        ))}
      {icons.map(({ icon, transform: place }, i) => (
        <path
          key={i}
          data-icon={icon}
          d={ICON_PATHS[icon]}
          transform={place}
          stroke={TONES[text ? 'white' : tone]}
          strokeWidth={ICON.stroke}
        />
      ))}
    </g>
  );
}
