import { createContext, useContext, type ReactNode } from 'react';
import type { UnitId } from '../../../game/ids';
import type { Question } from '../../../play/screens/play-state';
import { pick } from '../../connection/engine';
import { useSettling } from '../../widgets/use-settling';
import { Buttons, CommandButton, ungrouped } from '../fields/Buttons';
import { usePlay } from '../use-play';

/** The id of the question that this screen's next tap on the table answers, if the player has said so. */
export const Pointing = createContext<{ question?: string; answer(question: string | undefined): void }>({
  answer() {},
});

export function Answers({ question, children }: { question: Question; children?: ReactNode }): ReactNode {
  const pointing = useContext(Pointing);
  const { text, buttons, models, asksForLeader, gives, locates } = question;
  const awaitsTap = pointing.question === question.id;
  const request = asksForLeader
    ? 'the leader on the table'
    : gives
      ? `a model with the ${gives.weapon}`
      : `where ${models.length > 1 ? 'one of them' : 'it'} stands`;
  return (
    <>
      <p>
        {text} {awaitsTap && <b>Tap {request}.</b>}
      </p>
      {awaitsTap ? (
        <button onClick={() => pointing.answer(undefined)}>Cancel</button>
      ) : (
        <Buttons buttons={ungrouped(buttons)}>
          {(asksForLeader ?? gives) && (
            <button className="primary" onClick={() => pointing.answer(question.id)}>
              Point out
            </button>
          )}
          {locates && <button onClick={() => pointing.answer(question.id)}>Elsewhere…</button>}
          {children}
        </Buttons>
      )}
    </>
  );
}

/** What the camera has guessed about one unit, or about all. */
export function Guesses({ unit }: { unit?: UnitId }): ReactNode {
  return usePlay(({ guesses }) => guesses.filter((guess) => !unit || guess.unit === unit)).map((guess) => (
    <section key={guess.id} className="note play-note play-guess" aria-label="Guess">
      <Answers question={guess} />
    </section>
  ));
}

/**
 * What the app needs the players to settle, and how the last move went. They lie over the foot of the panel, so they are
 * in view however far it is scrolled, and move nothing in it when they come.
 */
export function Questions(): ReactNode {
  const { questions, movement } = usePlay(pick('questions', 'movement'));
  const contents = [...questions.map(({ id, models }) => `${id} ${models.length}`), movement && 'movement'].join();
  const dock = useSettling<HTMLDivElement>(contents);
  if (questions.length === 0 && !movement) return null;
  return (
    <div className="play-questions" ref={dock} aria-live="polite">
      {questions.length > 1 && <h3>{questions.length} questions</h3>}
      {questions.map((question) => (
        <section key={question.id} className="note warn play-note" aria-label="Question">
          <Answers question={question} />
        </section>
      ))}
      {movement && (
        <section className={`note play-note ${movement.fault ? 'bad' : 'good'}`} aria-label="Movement">
          <p>{movement.text}</p>
          <CommandButton label="Done" command={{ type: 'end-move' }} />
        </section>
      )}
    </div>
  );
}
