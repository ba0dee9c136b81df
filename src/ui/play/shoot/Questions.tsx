import { createContext, useContext, type ReactNode } from 'react';
import type { UnitId } from '../../../game/ids';
import type { Question } from '../../../play/screens/play-state';
import { Buttons, ungrouped } from '../fields/Buttons';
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

/** What the camera has guessed about some units, or about all. */
export function Guesses({ units }: { units?: readonly UnitId[] }): ReactNode {
  return usePlay(({ guesses }) => guesses.filter(({ unit }) => units?.includes(unit) ?? true)).map((guess) => (
    <section key={guess.id} className="note play-note play-guess" aria-label="Guess">
      <Answers question={guess} />
    </section>
  ));
}
