import { memo, type ReactNode } from 'react';
import type { UnitId } from '../../../game/ids';
import type { MarkerIcons } from '../../../game/words/icons';
import { styleOf } from '../../../overlay/play/styles';
import type { Button, TargetView, UnitView } from '../../../play/screens/play-state';
import { graveDoubts } from '../../../rules/doubt/trial';
import { send } from '../../connection/engine';
import { ButtonRow, Buttons, CommandButton, ungrouped } from '../fields/Buttons';
import { LengthEntry } from '../fields/Entry';
import { toned, useTape } from '../use-play';
import { Details } from './Details';
import { Doubts } from './Doubts';
import { Guesses } from './Questions';
import { States } from './States';
import './target.css';

export function Headline({ target, name }: { target: TargetView; name: string }): ReactNode {
  return (
    <>
      <span className="play-range">
        {styleOf(target).symbol} {target.length}
      </span>
      <span className="play-target-name">
        <b>{name}</b>{' '}
        <span className="play-verdict">
          <span data-doubted={graveDoubts(target).length > 0}>
            {target.headline}
            {target.tag && ` · ${target.tag}`}
          </span>
          {target.caveat && <em> {target.caveat}</em>}
        </span>
      </span>
    </>
  );
}

/** What a line unfolds would otherwise lie below the edge of the panel. */
const reveal = (card: HTMLElement | null): void => void card?.scrollIntoView({ block: 'nearest' });

/** The one thing that the phase is for, such as Fire, which needs no opening. */
const quickButton = ({ buttons }: TargetView): Button | undefined =>
  buttons.find(({ weight, group }) => weight === 'main' && !group);

interface TargetProps {
  readonly shooter: UnitId;
  readonly target: TargetView;
  readonly enemy: UnitView;
  readonly icons?: MarkerIcons;
  readonly focused: boolean;
  /** The label of the line whose models are ringed. */
  readonly detail?: string;
}

/** Why the verdict is as it is, and all that can be done about it. */
function Grounds({ shooter, target, enemy: { markers }, icons, detail }: TargetProps): ReactNode {
  const { centimetres } = useTape();
  const { unit, doubts, tape } = target;
  const pair = { unit: shooter, target: unit };
  const buttons = target.buttons.filter((button) => button !== quickButton(target));
  const entry = (placeholder: string): ReactNode => (
    <ButtonRow>
      <LengthEntry
        label="The tape’s reading"
        about={`${shooter} to ${unit}`}
        placeholder={placeholder}
        onEnter={(inches) => void send({ type: 'tape', ...pair, inches })}
      />
      {tape !== undefined && <CommandButton label="Use the camera" command={{ type: 'tape', ...pair }} />}
    </ButtonRow>
  );
  const byTape = doubts.some((doubt) => doubt.byTape);
  return (
    <div className="play-grounds">
      <Doubts doubts={doubts} />
      {byTape && entry('The tape’s reading')}
      <Guesses units={doubts.length > 0 ? [unit, shooter] : [unit]} />
      <p className="muted">
        {graveDoubts(target).length > 0 && 'As far as is known: '}
        {[target.reason, ...target.notes].join(' ')}
        {tape !== undefined && <i> Measured by tape.</i>}
      </p>
      <States markers={markers} icons={icons} inWords />
      <Buttons buttons={ungrouped(buttons.filter(({ weight }) => weight !== 'rare'))} />
      <Details target={target} detail={detail} />
      {!byTape && entry(`Tape (now ${centimetres ? target.length : target.distance})`)}
      <Buttons buttons={buttons.filter(({ weight }) => weight === 'rare')} />
    </div>
  );
}

/** One enemy unit's verdict, as one line. A tap opens it, and singles the unit out on the table. */
export const Target = memo(function Target(props: TargetProps): ReactNode {
  const { target, enemy, icons, focused } = props;
  const quick = quickButton(target);
  return (
    <li
      className="play-target"
      style={toned(styleOf(target).tone)}
      aria-label={enemy.profile.name}
      data-focused={focused}
      ref={focused ? reveal : undefined}
    >
      <div className="play-target-top">
        <button
          className="play-target-head"
          aria-expanded={focused}
          onClick={() => void send({ type: 'focus', target: focused ? undefined : target.unit })}
        >
          <Headline target={target} name={enemy.profile.name} />
          <States markers={enemy.markers} icons={icons} />
        </button>
        {quick && <CommandButton {...quick} />}
      </div>
      {focused && <Grounds {...props} />}
    </li>
  );
});
