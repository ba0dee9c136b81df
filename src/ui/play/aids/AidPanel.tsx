import type { ReactNode } from 'react';
import type { Aid, AidKind, AidNote, AidView } from '../../../play/aids/aid';
import { Choice } from '../../widgets/Choice';
import { ButtonRow } from '../fields/Buttons';
import { LengthEntry } from '../fields/Entry';
import { toned, useUnit } from '../use-play';
import type { Aiding } from './use-aid';

export const AID_NAMES: Readonly<Record<AidKind, { button: string; title: string; key: string }>> = {
  ghost: { button: 'Ghost', title: 'If I stand here', key: 'I' },
  sight: { button: 'Sight', title: 'What it can see', key: 'S' },
  reach: { button: 'Reach', title: 'Where it can move', key: 'M' },
  rings: { button: 'Rings', title: 'Threat and aura rings', key: 'R' },
  arrival: { button: 'Arrive', title: 'Where it may arrive', key: 'A' },
};

const TURN_DEGREES = 30;

export function Notes({ notes }: { notes: readonly AidNote[] }): ReactNode {
  return (
    <div className="aid-notes" role="status">
      {notes.map(({ text, tone }, i) => (
        <p key={i} className={tone && 'aid-key'} style={tone && toned(tone)}>
          {text}
        </p>
      ))}
    </div>
  );
}

export interface AidPanelProps {
  readonly view: AidView;
  readonly aid: Aid;
  readonly aiding: Aiding;
}

/** The answer of whichever aid is on, and its options. */
export function AidPanel({ view, aid, aiding: { ask, isPrivate, isLeaving, setPrivate } }: AidPanelProps): ReactNode {
  const unit = useUnit(aid.unit);
  if (!unit) return null;
  const { kind, model, choice = 0, radius, degrees = 0 } = aid;
  const turn = (by: number): void => ask({ ...aid, degrees: (degrees + by) % 360 });
  const setSingle = (single: boolean): void =>
    ask({ ...aid, model: single ? (unit.leader ?? unit.models[0]) : undefined, at: undefined, degrees: undefined });
  return (
    <section className="column aid" aria-label={AID_NAMES[kind].title} inert={isLeaving}>
      <header className="play-shooter" style={toned(unit.tone)}>
        <div>
          <h2>{unit.profile.name}</h2>
          <small className="muted">{AID_NAMES[kind].title}</small>
        </div>
        <button aria-pressed={isPrivate} title="Show aids on this screen alone" onClick={() => setPrivate(!isPrivate)}>
          Only me
        </button>
        <button className="quiet" aria-label="Close the aid" onClick={() => ask(undefined)}>
          ✕
        </button>
      </header>
      {view.choices.length > 1 && (
        <div className="aid-choices" role="group" aria-label="Options">
          {view.choices.map((label, i) => (
            <button
              key={i}
              aria-pressed={radius === undefined && i === choice}
              onClick={() => ask({ ...aid, choice: i, radius: undefined })}
            >
              {label}
            </button>
          ))}
        </div>
      )}
      {kind === 'ghost' && !aid.at && <p className="note step">Drag the ghost, or tap where it might stand.</p>}
      <Notes notes={view.notes} />
      <ButtonRow>
        {kind !== 'arrival' && unit.models.length > 1 && (
          <Choice
            label="It is about"
            options={[
              [false, 'Unit'],
              [true, 'One model'],
            ]}
            value={model !== undefined}
            onChange={setSingle}
          />
        )}
        {view.ghost && (view.ghost.footprints.length > 1 || view.ghost.footprints[0]?.shape !== 'round') && (
          <>
            <button aria-label="Turn the ghost left" onClick={() => turn(-TURN_DEGREES)}>
              ↺
            </button>
            <button aria-label="Turn the ghost right" onClick={() => turn(TURN_DEGREES)}>
              ↻
            </button>
          </>
        )}
        {(kind === 'rings' || kind === 'reach') && (
          <LengthEntry
            label={kind === 'rings' ? 'Any radius' : 'Any distance'}
            onEnter={(inches) => ask({ ...aid, radius: inches })}
          />
        )}
      </ButtonRow>
      {model && <small className="muted">Tap another of its models to ask about that one.</small>}
      <ul className="column" aria-label="Units">
        {view.rows.map(({ name, tone, range, lines }, i) => (
          <li key={i} className="aid-row" style={toned(tone)} aria-label={name}>
            <span className="play-range">{range}</span>
            <span className="play-target-name">
              <b>{name}</b>
              {lines.map((line) => (
                <small key={line}>{line}</small>
              ))}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
