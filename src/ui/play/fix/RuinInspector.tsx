import type { ReactNode } from 'react';
import { heightWords } from '../../../game/words/lengths';
import { plural } from '../../../game/words/wording';
import { SIDE_KINDS, type Side, type SideKind } from '../../../geometry/walls';
import { BUILT_TONES } from '../../../overlay/play/built-lines';
import type { PieceView } from '../../../play/screens/play-state';
import { send } from '../../connection/engine';
import { ButtonRow } from '../fields/Buttons';
import { LengthEntry } from '../fields/Entry';
import { useTape, toned, usePlay } from '../use-play';
import { IDLE, type Fixing } from './fix-state';
import { floorHandle, sideHandle, type Handle, type Ruin } from './ruin-grips';
import { uncheckedRuins } from './ruin-round';

const SIDE_NAMES: Readonly<Record<SideKind, string>> = {
  solid: 'Solid',
  low: 'Low',
  windowed: 'Windows',
  open: 'Open',
};

const HeightEntry = ({ handle }: { handle: Handle }): ReactNode => (
  <LengthEntry label="New height" onEnter={(inches) => void send(handle.set(inches).command)} />
);

/** Says that a ruin is right, and goes on to the next. */
export function RuinVerdict({ piece, tool }: { piece: PieceView; tool: Fixing }): ReactNode {
  const waiting = usePlay(({ terrain }) => uncheckedRuins(terrain).map(({ id }) => id));
  const at = waiting.indexOf(piece.id);
  const others = [...waiting.slice(at + 1), ...waiting.slice(0, Math.max(0, at))];
  const goOn = (): void => tool.go(others[0] ? { kind: 'ruin', piece: others[0], closeUp: true } : IDLE);
  const settle = (type: 'check-terrain' | 'remove-terrain'): void => {
    void send({ type, id: piece.id });
    goOn();
  };
  return (
    <>
      <p>
        <b>{piece.unchecked ? 'Is this ruin right?' : 'Walls and floors'}</b>{' '}
        {others.length > 0 && <span className="muted">{plural(others.length, 'other ruin')} to check.</span>}
      </p>
      {(piece.unchecked ?? others[0]) && (
        <ButtonRow>
          {piece.unchecked && (
            <button className="primary" onClick={() => settle('check-terrain')}>
              {others[0] ? 'Right, next ruin' : 'It is right'}
            </button>
          )}
          {others[0] && <button onClick={goOn}>{piece.unchecked ? 'Skip' : 'Next ruin'}</button>}
          {piece.unchecked && <button onClick={() => settle('remove-terrain')}>Not a ruin</button>}
        </ButtonRow>
      )}
    </>
  );
}

export function SideInspector({
  ruin,
  side,
  onMake,
}: {
  ruin: Ruin;
  side?: Side;
  onMake(kind: SideKind): void;
}): ReactNode {
  const tape = useTape();
  const name = !side
    ? 'Tap a side to change it'
    : side.kind === 'open'
      ? 'No wall'
      : `Wall, ${heightWords(tape, side.height)} high`;
  return (
    <ButtonRow name={name}>
      {SIDE_KINDS.map((kind) => (
        <button
          key={kind}
          className="play-side-kind"
          style={toned(BUILT_TONES[kind])}
          disabled={!side}
          aria-pressed={kind === side?.kind}
          onClick={() => onMake(kind)}
        >
          {SIDE_NAMES[kind]}
        </button>
      ))}
      {side && side.kind !== 'open' && <HeightEntry handle={sideHandle(ruin, side)} />}
    </ButtonRow>
  );
}

export function FloorInspector({
  ruin,
  onRedraw,
  onRemoved,
}: {
  ruin: Ruin;
  onRedraw(): void;
  onRemoved(): void;
}): ReactNode {
  const [floor, tape] = [ruin.floor!, useTape()];
  const remove = (): void => {
    void send({ type: 'change-part', id: ruin.piece.id, part: floor });
    onRemoved();
  };
  return (
    <ButtonRow name={`Floor, ${heightWords(tape, floor.top)} up`}>
      <button onClick={onRedraw}>Redraw</button>
      <button onClick={remove}>Remove</button>
      <HeightEntry handle={floorHandle(ruin, floor)} />
    </ButtonRow>
  );
}
