/** A token bucket: allows a burst, then a steady rate. The returned function says whether one more is allowed now. */
export function rateLimit(burst: number, perSecond: number): () => boolean {
  let [tokens, lastMs] = [burst, performance.now()];
  return () => {
    const nowMs = performance.now();
    tokens = Math.min(burst, tokens + ((nowMs - lastMs) / 1000) * perSecond);
    lastMs = nowMs;
    if (tokens < 1) return false;
    tokens--;
    return true;
  };
}
