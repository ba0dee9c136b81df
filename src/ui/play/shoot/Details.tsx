import type { ReactNode } from 'react';
import type { TargetView } from '../../../play/screens/play-state';
import { send } from '../../connection/engine';
import './details.css';

/** A verdict's line for each weapon, for cover and for a charge. A tap on one rings the models that it counts. */
export function Details({ target, detail }: { target: TargetView; detail?: string }): ReactNode {
  if (!target.details?.length) return null;
  return (
    <div className="details">
      {target.details.map(({ label, text, doubtful }, i) => {
        const chosen = detail === label;
        return (
          <button
            key={i}
            aria-pressed={chosen}
            data-doubtful={doubtful}
            onClick={() => void send({ type: 'focus', target: target.unit, detail: chosen ? undefined : label })}
          >
            <span>
              <b>{label}:</b> {text}
            </span>
          </button>
        );
      })}
    </div>
  );
}
