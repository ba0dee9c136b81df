import type { LogEntry } from '../game';

export const headingOf = ({ turn, phase }: Pick<LogEntry, 'turn' | 'phase'>): string => `Turn ${turn} · ${phase}`;

/** The battle log as plain text, under a heading for each phase. */
export function logAsText(log: readonly LogEntry[]): string {
  const lines = log.flatMap((entry, i) => [
    ...(i > 0 && headingOf(log[i - 1]!) === headingOf(entry) ? [] : ['', headingOf(entry)]),
    `- ${entry.text}${entry.detail ? ` (${entry.detail})` : ''}`,
  ]);
  return `${lines.slice(1).join('\n')}\n`;
}
