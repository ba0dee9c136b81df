import type { ReactNode } from 'react';
import { capitalised } from '../../../game/words/wording';
import { pick } from '../../connection/engine';
import { toned, usePlay } from '../use-play';
import { toneOfSide } from './Scoreboard';

const initialOf = (side: string): string => [...capitalised(side)][0] ?? '';

/** The score and who holds each objective, always in view. A tap brings the buttons that change them. */
export function ScoreButton({ isOpen, onToggle }: { isOpen: boolean; onToggle(): void }): ReactNode {
  const play = usePlay(pick('sides', 'scoreboard'));
  if (!play.scoreboard) return null;
  const { sides, objectives } = play.scoreboard;
  return (
    <button className="score-button" title="Score and objectives" aria-pressed={isOpen} onClick={onToggle}>
      <span className="score-sums">
        {sides.map(({ side, score }) => (
          <span key={side} style={toned(toneOfSide(play, side))}>
            <small>{capitalised(side)}</small> <b>{score}</b>{' '}
          </span>
        ))}
      </span>
      <span className="score-dots">
        {objectives.map(({ id, name, holder, doubtful }) => (
          <span
            key={id}
            role="img"
            aria-label={`${name}: ${doubtful ? 'in doubt' : (holder ?? 'nobody')}`}
            style={toned(doubtful ? 'orange' : toneOfSide(play, holder))}
            data-held={doubtful || holder !== undefined}
          >
            {doubtful ? '≈' : holder && initialOf(holder)}
          </span>
        ))}
      </span>
    </button>
  );
}
