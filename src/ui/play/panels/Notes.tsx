import type { ReactNode } from 'react';
import type { PieceId } from '../../../game/ids';
import { plural } from '../../../game/words/wording';
import { isHost, pick, send } from '../../connection/engine';
import { useSettling } from '../../widgets/use-settling';
import { Buttons, CommandButton } from '../fields/Buttons';
import { uncheckedRuins, useRuinToCheck } from '../fix/ruin-round';
import { isDeployed, usePlay } from '../use-play';
import { MissingWeights, MovedTerrain, SurveyProgress } from './Survey';

interface OffersProps {
  /** For the foot of the panel, where the verdicts need the room. */
  readonly isBrief?: boolean;
  onReview?(): void;
  onCheck(ruin: PieceId): void;
}

/** Only accepted terrain decides verdicts, so this stays in view until the players have dealt with it. */
export function Offers({ isBrief, onReview, onCheck }: OffersProps): ReactNode {
  const offers = usePlay((play) => play.offers);
  const note = useSettling<HTMLElement>(offers.length > 0);
  if (offers.length === 0) return null;
  const doubtful = offers.filter((offer) => offer.doubtful).length;
  const remembered = offers.filter((offer) => offer.remembered).length;
  const command = { type: 'settle-terrain', accept: true, offers: offers.map(({ id }) => id) } as const;
  const [ruin] = uncheckedRuins(offers);
  return (
    <section className="note play-note" aria-label="Detected terrain" ref={note}>
      <p>
        The camera found {plural(offers.length, 'piece')} of terrain
        {remembered > 0 && `, ${remembered} from your collection`}. It counts once you accept it.
        {!isBrief && ' In the Table tab, tap a piece to change its kind or height.'}
        {doubtful > 0 && ` Check the ${doubtful === 1 ? 'one' : doubtful} marked “?” first.`}
      </p>
      <Buttons buttons={[{ label: 'Accept terrain', weight: 'main', command }]}>
        {ruin && !isBrief && (
          <button onClick={() => void send(command).then((done) => done && onCheck(ruin.id))}>
            Accept and check ruins
          </button>
        )}
        {onReview && <button onClick={onReview}>Review</button>}
      </Buttons>
    </section>
  );
}

function UncheckedRuins({ onCheck }: { onCheck(ruin: PieceId): void }): ReactNode {
  const ruins = usePlay(({ terrain, offers }) =>
    uncheckedRuins(offers)[0] ? [] : uncheckedRuins(terrain).map(({ id }) => id),
  );
  if (!ruins[0]) return null;
  return (
    <section className="note play-note" aria-label="Unchecked ruins">
      <p>The walls and floors of {plural(ruins.length, 'ruin')} are the camera’s guess.</p>
      <button onClick={() => onCheck(ruins[0]!)}>Check ruins</button>
    </section>
  );
}

/** Gives the way to a ruin's walls and floors, from another tab. */
export function useRuinCheck(onReview?: () => void): (ruin: PieceId) => void {
  const [, setToCheck] = useRuinToCheck();
  return (ruin) => {
    setToCheck(ruin);
    onReview?.();
  };
}

/** All that the camera has to say about terrain. */
export function TerrainOffer({ onReview, onCheck }: { onReview?(): void; onCheck?(ruin: PieceId): void }): ReactNode {
  const goToRuin = useRuinCheck(onReview);
  const check = onCheck ?? goToRuin;
  const isDeploying = usePlay(({ units }) => !units.some(isDeployed));
  // Once play has begun, only the Table tab says what the survey lacks.
  const isSettingUp = usePlay(({ terrain, units }) => isHost && terrain.length === 0 && !units.some(isDeployed));
  return (
    <>
      <SurveyProgress />
      <MovedTerrain onReview={onReview} />
      {/* Above the offers, since accepting those puts it away. */}
      {onReview && isSettingUp && <MissingWeights />}
      <Offers onReview={onReview} onCheck={check} />
      {(onCheck ?? isDeploying) && <UncheckedRuins onCheck={check} />}
    </>
  );
}

export function Measurement(): ReactNode {
  const { measurement, ruleset } = usePlay(pick('measurement', 'ruleset'));
  if (!measurement?.to) return null;
  const { from, to, range, distance, length, legs, unsure } = measurement;
  return (
    <section className="note play-note" aria-label="Measurement">
      <p>
        <b className="figure">{length}</b> from {from} to {to}
        {(distance !== range || ruleset.tape.centimetres) && <small> ({distance} in)</small>}
        {legs.length > 1 && <small> by {legs.join(' + ')}</small>}
        {unsure && <small> Unsure: the camera has guessed at that model.</small>}
      </p>
      <CommandButton label="Clear" command={{ type: 'measure' }} />
    </section>
  );
}
