import { useState, type ReactNode } from 'react';
import { capitalised } from '../../../game/words/wording';
import type { Tone } from '../../../overlay/shapes';
import type { PlayState } from '../../../play/screens/play-state';
import { pick } from '../../connection/engine';
import { LackEntry } from '../../lists/LackEntry';
import { ButtonRow, Buttons } from '../fields/Buttons';
import { toned, usePlay } from '../use-play';
import '../shoot/target.css';
import './scoreboard.css';

export const toneOfSide = ({ sides }: Pick<PlayState, 'sides'>, side: string | undefined): Tone =>
  sides.find(({ name }) => name === side)?.tone ?? 'grey';

/** The score and who holds each objective, for games that keep them. A tap on an objective unfolds its corrections. */
export function Scoreboard(): ReactNode {
  const play = usePlay(pick('sides', 'scoreboard'));
  const [open, setOpen] = useState<string>();
  if (!play.scoreboard) return null;
  const { sides, unit, objectives } = play.scoreboard;
  return (
    <section className="column score" aria-label="Score">
      {sides.map(({ side, score, controls }) => (
        <div
          key={side}
          className="score-side"
          style={toned(toneOfSide(play, side))}
          role="group"
          aria-label={capitalised(side)}
        >
          <p>
            <b>{capitalised(side)}</b> <b className="score-points">{score}</b> <small className="muted">{unit}</small>
          </p>
          <Buttons buttons={controls} />
        </div>
      ))}
      {objectives.length === 0 && <p className="muted">Place objectives in the Table tab, to see who holds them.</p>}
      <ul className="column" aria-label="Objectives">
        {objectives.map(({ id, name, holder, totals, text, doubtful, lack, controls }) => (
          <li
            key={id}
            className="play-target"
            style={toned(doubtful ? 'orange' : toneOfSide(play, holder))}
            aria-label={name}
          >
            <div className="play-target-top">
              <button
                className="play-target-head"
                aria-expanded={open === id}
                onClick={() => setOpen(open === id ? undefined : id)}
              >
                <span className="play-range">
                  {totals.map((total, i) => (
                    <span key={i} className="score-total" style={toned(toneOfSide(play, sides[i]?.side))}>
                      {lack ? '?' : total}
                    </span>
                  ))}
                </span>
                <span className="play-target-name">
                  <b>{name}</b> <span>{doubtful && !lack ? `Too close to call. By the camera: ${text}` : text}</span>
                </span>
              </button>
            </div>
            <div className="play-grounds">
              {lack && (
                <ButtonRow>
                  <LackEntry lack={lack} />
                </ButtonRow>
              )}
              {(open === id || (doubtful && !lack)) && <Buttons buttons={controls} />}
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
