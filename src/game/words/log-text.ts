import type { LogEntry } from '../game';
import { capitalised } from './wording';

/** `round` is what the game calls the thing that it counts. */
export const headingOf = (round: string, { turn, side, phase }: Omit<LogEntry, 'text'>): string =>
  [`${round} ${turn}`, side && capitalised(side), phase].filter(Boolean).join(' · ');

/** The battle log as plain text, under a heading for each phase. */
export function logAsText(round: string, log: readonly LogEntry[]): string {
  const lines = log.flatMap((entry, i) => [
    ...(i > 0 && headingOf(round, log[i - 1]!) === headingOf(round, entry) ? [] : ['', headingOf(round, entry)]),
    `- ${entry.text}${entry.detail ? ` (${entry.detail})` : ''}`,
  ]);
  return `${lines.slice(1).join('\n')}\n`;
}
