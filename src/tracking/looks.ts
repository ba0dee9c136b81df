/** A miniature's colours, as a histogram that sums to 1. */
export type Looks = readonly number[];

/** Two models of one unit are mostly nearer than `ALIKE`, and seldom farther apart than `UNLIKE`. */
export const ALIKE = 0.35;
export const UNLIKE = 0.55;

/** The Hellinger distance of two colour histograms: 0 when alike, 1 when they share nothing; 0 if one is unknown. */
export function looksApart(a: readonly number[], b: readonly number[]): number {
  if (a.length === 0 || a.length !== b.length) return 0;
  let shared = 0;
  for (let bin = 0; bin < a.length; bin++) if (a[bin]! > 0) shared += Math.sqrt(a[bin]! * b[bin]!);
  return Math.sqrt(Math.max(0, 1 - shared));
}

export function averageLooks(all: readonly (readonly number[])[]): number[] {
  const mean = new Array<number>(all[0]?.length ?? 0).fill(0);
  for (const looks of all) for (let bin = 0; bin < mean.length; bin++) mean[bin]! += looks[bin]! / all.length;
  return mean;
}
