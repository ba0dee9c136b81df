import { useEffect, useEffectEvent, useState } from 'react';

/** Asks once a question has stayed the same for `restMs`. Undefined until that very question has been answered. */
export function useAnswer<Question, Answer>(
  question: Question | undefined,
  restMs: number,
  ask: (question: Question, signal: AbortSignal) => Promise<Answer>,
): Answer | undefined {
  const [known, setKnown] = useState<{ question: Question; answer: Answer }>();
  const settle = useEffectEvent(async (asked: Question, signal: AbortSignal) => {
    const answer = await ask(asked, signal);
    if (!signal.aborted) setKnown({ question: asked, answer });
  });
  useEffect(() => {
    if (question === undefined) return;
    const stop = new AbortController();
    const timer = setTimeout(() => void settle(question, stop.signal), restMs);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [question, restMs]);
  return known?.question === question ? known?.answer : undefined;
}
