import type { ReactNode } from 'react';
import type { UnitId } from '../../../game/ids';
import { AID_KINDS, type AidKind } from '../../../play/aids/aid';
import { useShortcut } from '../../widgets/shortcuts';
import type { Page } from '../pages';
import { isDeployed, toned, unitIn, usePlay } from '../use-play';
import { AID_NAMES } from './AidPanel';
import type { Aiding } from './use-aid';

interface AidBarProps {
  readonly aiding: Aiding;
  readonly isRuling: boolean;
  goTo(page: Page): void;
}

function AidButton({
  kind,
  unit,
  aiding: { view, ask },
  isRuling,
  goTo,
}: AidBarProps & { kind: AidKind; unit: UnitId }): ReactNode {
  const { button, title, key } = AID_NAMES[kind];
  const on = view?.aid.kind === kind && !isRuling;
  const toggle = (): void => {
    goTo('verdicts');
    ask(on ? undefined : { kind, unit, model: kind === 'arrival' ? undefined : view?.aid.model });
  };
  useShortcut(key, title, toggle);
  return (
    <button aria-pressed={on} title={title} onClick={toggle}>
      {button}
    </button>
  );
}

/** A unit in reserve cannot be tapped on the table. */
function Reserves({ aiding, goTo }: AidBarProps): ReactNode {
  const units = usePlay((play) => play.units);
  const waiting = units.filter(({ mayArrive }) => mayArrive);
  if (waiting.length === 0 || !units.some(isDeployed)) return null;
  return (
    <nav className="aid-reserves" aria-label="Where reserves may land">
      <small className="muted">May land:</small>
      {waiting.map(({ id, tone, profile }) => (
        <button
          key={id}
          className="play-unit"
          style={toned(tone)}
          onClick={() => (goTo('verdicts'), aiding.ask({ kind: 'arrival', unit: id }))}
        >
          {profile.name}
        </button>
      ))}
    </nav>
  );
}

/** The ruler, and each aid of the selected unit. It stays under the thumb while the panel scrolls. */
export function AidBar(props: AidBarProps): ReactNode {
  const { aiding, isRuling, goTo } = props;
  const live = usePlay((play) => play.live);
  const unit = usePlay((play) => unitIn(play, aiding.view?.aid.unit ?? play.selection?.unit));
  const toggleRuler = (): void => goTo(isRuling ? 'verdicts' : 'ruler');
  useShortcut('T', 'The ruler', toggleRuler);
  return (
    <nav className="aid-bar" aria-label="Aids">
      <button aria-pressed={isRuling} title="Measure between any two things" onClick={toggleRuler}>
        Ruler
      </button>
      {live && !unit && <Reserves {...props} />}
      {live &&
        AID_KINDS.filter((kind) => unit?.aids.includes(kind)).map((kind) => (
          <AidButton key={kind} kind={kind} unit={unit!.id} {...props} />
        ))}
    </nav>
  );
}
