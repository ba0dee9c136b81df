/** For an effect: asks again after each answer, until `take` returns false or the function that this returns is called. */
export function poll<Answer>(
  restMs: number,
  ask: (first: boolean) => Promise<Answer>,
  take: (answer: Answer) => boolean,
): () => void {
  let stopped = false;
  void (async () => {
    for (let first = true; !stopped; first = false) {
      const answer = await ask(first);
      if (stopped || !take(answer)) return;
      await new Promise((resolve) => setTimeout(resolve, restMs));
    }
  })();
  return () => void (stopped = true);
}
