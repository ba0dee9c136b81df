import type { ReactNode } from 'react';
import { nameOf, unitById } from '../../game/units/units';
import { styleOf } from '../../overlay/play/styles';
import { rangesAreHidden } from '../../play/turns/hidden-ranges';
import type { Frame } from '../../play/replay/frame';
import { Headline } from '../play/shoot/Target';
import { toned } from '../play/use-play';

const hint = <p className="muted">Tap a unit to see all its targets at this step.</p>;

/** A unit's targets at one step, with the one that it fired at first. */
export function PastVerdicts({ frame: { selection, board } }: { frame: Frame }): ReactNode {
  if (!selection) return hint;
  const { unit: shooter, focus, targets } = selection;
  const inOrder = targets.toSorted((a, b) => Number(b.unit === focus) - Number(a.unit === focus));
  return (
    <>
      <h3>From {nameOf(unitById(board.game, shooter))}</h3>
      <ul className="column" aria-label="Targets then">
        {inOrder.map((target) => {
          const { unit, doubts, reason, notes } = target;
          const name = nameOf(unitById(board.game, unit));
          return (
            <li
              key={unit}
              className="play-target"
              style={toned(styleOf(target).tone)}
              aria-label={name}
              data-focused={unit === focus}
            >
              <div className="play-target-top">
                <Headline target={target} name={name} />
              </div>
              <div className="play-grounds">
                {doubts.map(({ id, text }) => (
                  <p key={id} className="play-close">
                    {text}
                  </p>
                ))}
                <p className="muted">{[reason, ...notes].join(' ')}</p>
              </div>
            </li>
          );
        })}
      </ul>
      {rangesAreHidden(board.game) ? (
        <p className="muted">A house rule hides the range to any target that was not declared.</p>
      ) : (
        hint
      )}
    </>
  );
}
