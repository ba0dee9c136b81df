import { useContext, useState, type ReactNode } from 'react';
import { pick, useTable } from '../../connection/engine';
import { useSettling } from '../../widgets/use-settling';
import { CommandButton } from '../fields/Buttons';
import { Inferred } from '../panels/Inferred';
import { NewsLine } from '../panels/NewsLine';
import { Offers, useRuinCheck } from '../panels/Notes';
import { MovedTerrain } from '../panels/Survey';
import { isDeployed, usePlay } from '../use-play';
import './dock.css';
import { Answers, Pointing } from './Questions';

interface Asked {
  readonly id: string;
  /** Changes when its buttons come to mean something else. */
  readonly contents?: number;
  readonly shown: ReactNode;
}

/** All that the players have to settle, the most pressing first. Until units stand, terrain has the panel itself. */
function useQueue(onReview: () => void): Asked[] {
  const questions = usePlay((play) => play.questions);
  const { hasMoved, hasOffers } = useTable(({ survey, play: { offers, units } }) => ({
    hasMoved: survey.gone.length > 0 && units.some(isDeployed),
    hasOffers: offers.length > 0 && units.some(isDeployed),
  }));
  const check = useRuinCheck(onReview);
  return [
    ...questions.map((question) => ({
      id: question.id,
      contents: question.models.length,
      shown: (
        <section className="play-note" aria-label="Question">
          <Answers question={question} />
        </section>
      ),
    })),
    ...(hasMoved ? [{ id: 'moved terrain', shown: <MovedTerrain onReview={onReview} /> }] : []),
    ...(hasOffers ? [{ id: 'offered terrain', shown: <Offers isBrief onReview={onReview} onCheck={check} /> }] : []),
  ];
}

function OneQuestion({ queue }: { queue: readonly Asked[] }): ReactNode {
  const pointing = useContext(Pointing);
  // Passing over a question holds until another comes, which may be more pressing.
  const [turnedTo, turnTo] = useState<{ id: string; among: readonly string[] }>();
  const wanted = turnedTo && queue.every(({ id }) => turnedTo.among.includes(id)) ? turnedTo.id : undefined;
  const current =
    queue.find(({ id }) => id === pointing.question) ?? queue.find(({ id }) => id === wanted) ?? queue[0]!;
  const answers = useSettling<HTMLDivElement>(`${current.id} ${current.contents}`);
  const turn = (): void => {
    pointing.answer(undefined);
    turnTo({ id: queue[(queue.indexOf(current) + 1) % queue.length]!.id, among: queue.map(({ id }) => id) });
  };
  return (
    <div className="play-question" aria-live="polite">
      {queue.length > 1 && (
        <button className="play-more" title="Show the next question" onClick={turn}>
          <b>{queue.length - 1}</b> <small>more</small>
        </button>
      )}
      <div ref={answers}>{current.shown}</div>
    </div>
  );
}

/**
 * One question at a time, what the app has just inferred, and how the last move went. They take the foot of the panel, so they are in view however far it
 * is scrolled, and move nothing in it when they come.
 */
export function Dock({ onReview }: { onReview(): void }): ReactNode {
  const queue = useQueue(onReview);
  const { movement, inferred } = usePlay(pick('movement', 'inferred'));
  const news = useSettling<HTMLDivElement>(movement !== undefined);
  if (queue.length === 0 && !movement && !inferred) return null;
  return (
    <div className="play-dock">
      {queue.length > 0 && <OneQuestion queue={queue} />}
      <Inferred />
      {movement && (
        <div ref={news} aria-live="polite">
          <NewsLine label="Movement" text={movement.text} tint={movement.fault ? 'bad' : 'good'}>
            <CommandButton label="Done" command={{ type: 'end-move' }} />
          </NewsLine>
        </div>
      )}
    </div>
  );
}
