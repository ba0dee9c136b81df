/** The Hellinger distance of two colour histograms: 0 when alike, 1 when they share nothing; 0 if one is unknown. */
export function looksApart(a: readonly number[], b: readonly number[]): number {
  if (a.length === 0 || a.length !== b.length) return 0;
  return Math.sqrt(Math.max(0, 1 - a.reduce((shared, share, i) => shared + Math.sqrt(share * b[i]!), 0)));
}

export function averageLooks(all: readonly (readonly number[])[]): number[] {
  return (all[0] ?? []).map((_, bin) => all.reduce((sum, looks) => sum + looks[bin]!, 0) / all.length);
}
