import type { Army } from '../game/army/army';

export const MAX_FILE_BYTES = 20 * 1024 * 1024;

/** How many files can be added in one go. */
export const MOST_FILES = 100;

/** Characters of base64. A phone's messages are small, so it sends a file in parts. */
export const LIST_PART = 60_000;

/** What a file would add. */
export interface ListPreview {
  readonly format: string;
  /** With what is remembered filled in. */
  readonly armies: readonly Army[];
  /** The first of what was not read, and how many there are. */
  readonly ignored: readonly string[];
  readonly ignoredCount: number;
  readonly warnings: readonly string[];
  /** How many units and weapons it gives the statistics of. */
  readonly teaches?: { readonly units: number; readonly weapons: number };
}
