import type { ReactNode } from 'react';
import { describeTerrain, isChecked } from '../../../game/table/terrain';
import { unitWord } from '../../../game/words/lengths';
import { capitalised } from '../../../game/words/wording';
import type { PartKind } from '../../../geometry/piece';
import { heightFigure } from '../../../geometry/tape';
import { TERRAIN_KINDS } from '../../../geometry/terrain';
import type { PieceView } from '../../../play/screens/play-state';
import type { Reshaping } from '../../../protocol/survey';
import { ButtonRow, CommandButton } from '../fields/Buttons';
import { LengthEntry } from '../fields/Entry';
import { useTape } from '../use-play';
import { PieceParts, PieceTraits } from './PieceParts';
import { RESHAPINGS } from './use-outliner';
import { send } from '../../connection/engine';

const HEIGHTS = [0.5, 1, 1.5, 2, 3, 4, 5, 6, 8];

const Title = ({ piece }: { piece: PieceView }): ReactNode => <b>{capitalised(describeTerrain(useTape(), piece))}</b>;

export function OfferInspector({ offer, onCheck }: { offer: PieceView; onCheck(): void }): ReactNode {
  const offers = [offer.id];
  return (
    <>
      <p>
        <Title piece={offer} />,{' '}
        {offer.remembered ? 'as you corrected it before' : offer.doubtful ? 'the camera guesses' : 'says the camera'}.{' '}
        <span className="muted">Accept it to change its kind, height or shape.</span>
      </p>
      <ButtonRow>
        <CommandButton label="Accept" weight="main" command={{ type: 'settle-terrain', accept: true, offers }} />
        {offer.kind === 'ruin' && (
          <button
            onClick={() =>
              void send({ type: 'settle-terrain', accept: true, offers }).then((done) => done && onCheck())
            }
          >
            Accept and check
          </button>
        )}
        <CommandButton label="Not terrain" command={{ type: 'settle-terrain', accept: false, offers }} />
      </ButtonRow>
    </>
  );
}

/** What the next tap on the table does to the chosen piece. A second tap on a button turns it off. */
export function ReshapingButtons({
  chosen,
  onChoose,
}: {
  chosen?: Reshaping;
  onChoose(how?: Reshaping): void;
}): ReactNode {
  return (
    <ButtonRow name="With the next tap">
      {(Object.keys(RESHAPINGS) as Reshaping[]).map((how) => (
        <button key={how} aria-pressed={how === chosen} onClick={() => onChoose(how === chosen ? undefined : how)}>
          {RESHAPINGS[how].label}
        </button>
      ))}
    </ButtonRow>
  );
}

export function TerrainInspector({
  piece,
  onDraw,
  onCheck,
}: {
  piece: PieceView;
  onDraw(part?: PartKind): void;
  onCheck(): void;
}): ReactNode {
  const tape = useTape();
  const edit = { type: 'edit-terrain', id: piece.id } as const;
  return (
    <>
      <p>
        <Title piece={piece} />.{' '}
        <span className="muted">Drag its outline to reshape it, or its middle to move it.</span>
      </p>
      {(piece.kind === 'ruin' || !isChecked(piece)) && (
        <ButtonRow>
          {piece.kind === 'ruin' && (
            <button className={piece.unchecked && 'primary'} onClick={onCheck}>
              Check walls and floors
            </button>
          )}
          {!isChecked(piece) && <CommandButton label="It is right" command={{ type: 'check-terrain', id: piece.id }} />}
        </ButtonRow>
      )}
      <ButtonRow name="Kind">
        {TERRAIN_KINDS.map((kind) => (
          <CommandButton
            key={kind}
            label={capitalised(kind)}
            active={kind === piece.kind}
            command={{ ...edit, kind }}
          />
        ))}
      </ButtonRow>
      <ButtonRow name={`Height (${unitWord(tape)})`}>
        {HEIGHTS.map((height) => (
          <CommandButton
            key={height}
            label={heightFigure(tape, height)}
            active={height === piece.height}
            command={{ ...edit, height }}
          />
        ))}
        <LengthEntry label="Another height" onEnter={(height) => void send({ ...edit, height })} />
      </ButtonRow>
      <ButtonRow>
        <button onClick={() => onDraw()}>Redraw</button>
        <CommandButton label="↺ 15°" command={{ type: 'move-terrain', id: piece.id, by: [0, 0], degrees: -15 }} />
        <CommandButton label="↻ 15°" command={{ type: 'move-terrain', id: piece.id, by: [0, 0], degrees: 15 }} />
        <CommandButton label="Remove terrain" command={{ type: 'remove-terrain', id: piece.id }} />
      </ButtonRow>
      <PieceParts piece={piece} onDraw={onDraw} />
      <PieceTraits piece={piece} />
    </>
  );
}
