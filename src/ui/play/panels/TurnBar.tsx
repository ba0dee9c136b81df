import { memo, type ReactNode } from 'react';
import { capitalised } from '../../../game/words/wording';
import { pick, send } from '../../connection/engine';
import { useShortcut } from '../../widgets/shortcuts';
import { showToast } from '../../widgets/Toasts';
import { toned, usePlay } from '../use-play';
import { toneOfSide } from './Scoreboard';

export const TurnBar = memo(function TurnBar(): ReactNode {
  const { turn, phase, active, sides, ruleset } = usePlay(pick('turn', 'phase', 'active', 'sides', 'ruleset'));
  const { next: following, undo, redo, revision } = usePlay(pick('next', 'undo', 'redo', 'revision'));
  const next = (): void => void send({ type: 'next-phase', turn, phase, active }, { label: `Next ${following}` });
  // The action may have been another player's, on another screen, so say what it was.
  const takeBack = (): void =>
    void send({ type: 'undo', revision }).then((done) => done && showToast(`Undone: ${undo}`));
  const repeat = (): void => void send({ type: 'redo', revision }).then((done) => done && showToast(`Redone: ${redo}`));
  useShortcut('N', 'Next phase', next);
  useShortcut('Ctrl+Z', 'Undo', takeBack);
  useShortcut('Ctrl+Shift+Z', 'Redo', repeat);
  const alternating = ruleset.order === 'alternating';
  const side = active && (
    <span className="play-active" style={toned(toneOfSide({ sides }, active))}>
      {capitalised(active)}
      {alternating && ' to play'}
    </span>
  );
  return (
    <header className="play-turn">
      <div className="play-turn-text">
        <p role="status" aria-label="Turn and phase">
          <small>
            {ruleset.round} {turn}
            {active && !alternating && <> · {side}</>}
          </small>{' '}
          <b>{alternating ? side : ruleset.phases[phase]}</b>
        </p>
        {/* It lies unseen over the words, which makes a target for a finger where a phone has no room for another. */}
        {active && (
          <select
            aria-label="Side to play"
            title="Change whose turn it is"
            value={active}
            onChange={({ target }) => void send({ type: 'set-active', side: target.value })}
          >
            {sides.map(({ name }) => (
              <option key={name} value={name}>
                {capitalised(name)}
              </option>
            ))}
          </select>
        )}
      </div>
      <button aria-label={`Next ${following}`} onClick={next}>
        <span>
          Next<span className={active && 'play-if-room'}> {following}</span>
        </span>
      </button>
      <button aria-label="Undo" title={undo && `Undo: ${undo}`} disabled={!undo} onClick={takeBack}>
        ↶
      </button>
      <button aria-label="Redo" title={redo && `Redo: ${redo}`} disabled={!redo} onClick={repeat}>
        ↷
      </button>
    </header>
  );
});
