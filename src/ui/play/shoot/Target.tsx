import { memo, type ReactNode } from 'react';
import type { UnitId } from '../../../game/ids';
import { styleOf } from '../../../overlay/play/styles';
import type { TargetView } from '../../../play/screens/play-state';
import { graveDoubts } from '../../../rules/doubt/trial';
import { ButtonRow, Buttons, CommandButton, ungrouped } from '../fields/Buttons';
import { LengthEntry } from '../fields/Entry';
import { toned, usePlay, useUnit } from '../use-play';
import { send } from '../../connection/engine';
import { Details } from './Details';
import { Doubts } from './Doubts';
import { Guesses } from './Questions';

export function Headline({ target, name }: { target: TargetView; name: string }): ReactNode {
  return (
    <>
      <span className="play-range">
        {styleOf(target).symbol} {target.length}
      </span>
      <span className="play-target-name">
        <b>{name}</b> <span>{target.headline}</span>
      </span>
    </>
  );
}

/** On a phone, what settles a target's doubt would otherwise unfold below the edge of the screen. */
const reveal = (card: HTMLElement | null): void => void card?.scrollIntoView({ block: 'nearest' });

interface TargetProps {
  readonly shooter: UnitId;
  readonly target: TargetView;
  readonly focused: boolean;
  /** The label of the line whose models are ringed. */
  readonly detail?: string;
}

/** One enemy unit's verdict. A tap on its heading singles it out on the table and unfolds the corrections. */
export const Target = memo(function Target({ shooter, target, focused, detail }: TargetProps): ReactNode {
  const ruleset = usePlay((play) => play.ruleset);
  const { unit, doubts, tape, buttons } = target;
  const byTape = doubts.some((doubt) => doubt.byTape);
  const { profile, markers } = useUnit(unit)!;
  const pair = { unit: shooter, target: unit };
  const common = buttons.filter(({ weight }) => weight !== 'rare');
  // A lone Fire button fits beside the heading, which keeps more targets in view.
  const beside =
    common.length <= (target.details || ruleset.tape.centimetres ? 1 : 2) && common.every(({ group }) => !group);
  return (
    <li
      className="play-target"
      style={toned(styleOf(target).tone)}
      aria-label={profile.name}
      data-focused={focused}
      ref={focused ? reveal : undefined}
    >
      <div className="play-target-top">
        <button
          className="play-target-head"
          aria-expanded={focused}
          onClick={() => void send({ type: 'focus', target: focused ? undefined : unit })}
        >
          <Headline target={target} name={profile.name} />
        </button>
        {beside && <Buttons buttons={common} />}
      </div>
      <Doubts doubts={doubts} />
      <p className="muted">
        {graveDoubts(target).length > 0 && 'As far as is known: '}
        {[target.reason, ...target.notes].join(' ')}
        {markers.length > 0 && <i> {markers.join(', ')}.</i>}
        {tape !== undefined && <i> Measured by tape.</i>}
      </p>
      <Guesses unit={unit} />
      <Details target={target} detail={detail} />
      {!beside && <Buttons buttons={ungrouped(common)} />}
      {(focused || byTape) && (
        <ButtonRow>
          <LengthEntry
            label="The tape’s reading"
            about={`${shooter} to ${unit}`}
            placeholder={
              byTape ? 'The tape’s reading' : `Tape (now ${ruleset.tape.centimetres ? target.length : target.distance})`
            }
            onEnter={(inches) => void send({ type: 'tape', ...pair, inches })}
          />
          {tape !== undefined && <CommandButton label="Use the camera" command={{ type: 'tape', ...pair }} />}
        </ButtonRow>
      )}
      <Buttons buttons={buttons.filter(({ weight }) => weight === 'rare')} />
    </li>
  );
});
