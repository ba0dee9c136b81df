import type { ReactNode } from 'react';
import { iconOf, type MarkerIcons } from '../../../game/words/icons';
import { ICON, ICON_PATHS } from '../../../overlay/icons';

interface StatesProps {
  readonly markers: readonly string[];
  readonly icons?: MarkerIcons;
  /** With their words, they are the key to the icons on the table. Without, a state that has no icon is left out. */
  readonly inWords?: boolean;
}

/** The states that a unit is in. */
export function States({ markers, icons, inWords }: StatesProps): ReactNode {
  const shown = markers.filter((marker) => inWords ?? iconOf(icons, marker));
  if (shown.length === 0) return null;
  return (
    <span className="play-states">
      {shown.map((marker) => {
        const icon = iconOf(icons, marker);
        return (
          <span key={marker} title={marker}>
            {icon && (
              <svg
                viewBox={`0 0 ${ICON.side} ${ICON.side}`}
                {...(inWords ? { 'aria-hidden': true } : { role: 'img', 'aria-label': marker })}
              >
                <path d={ICON_PATHS[icon]} strokeWidth={ICON.stroke} />
              </svg>
            )}
            {inWords && `${marker} `}
          </span>
        );
      })}
    </span>
  );
}
