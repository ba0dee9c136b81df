// A game has one file among the kept ones, however often it is opened. Only play that has gone another way gets a second.
import { z } from 'zod';
import type { Journalled } from '../../game/history/saved-game';
import type { KeptGames } from './kept-games';

const entrySchema = z.object({
  kind: z.string(),
  at: z.number(),
  text: z.string().optional(),
  replaced: z.unknown().optional(),
});
type Outline = z.infer<typeof entrySchema>;

const fileSchema = z.object({ ruleset: z.string(), journal: z.object({ entries: z.array(entrySchema) }).optional() });

/** What the players did in the game. To leave it and come back is nothing. */
const deedsIn = (entries: readonly Outline[]): string[] =>
  entries.flatMap(({ kind, at, text, replaced }) => (kind === 'table' || replaced ? [] : `${at} ${kind} ${text}`));

/** The names that a game may already be kept under, and then ever more that it could take. */
function* namesFor({ ruleset, journal: { entries } }: Journalled): Generator<{ name: string; isOpened?: boolean }> {
  for (const { action } of entries.toReversed()) {
    if (action?.type === 'open-kept' && typeof action.name === 'string') yield { name: action.name, isOpened: true };
  }
  const begun = new Date(entries[0]?.at ?? NaN);
  const stem = `${ruleset}-${(begun.toJSON() ?? new Date().toJSON()).replace(/[:.]/g, '-')}`;
  for (let copy = 1; copy <= MOST_BRANCHES; copy++) yield { name: `${stem}${copy > 1 ? `-${copy}` : ''}.json` };
}

/** A folder that cannot be read has every name taken. */
const MOST_BRANCHES = 50;

/** Where to keep a game: over a copy that it has only added to, or else in a new file. `at` is set if it has added nothing. */
export function placeFor(copies: KeptGames, game: Journalled): { name: string; at?: Date } {
  const { entries } = game.journal;
  const deeds = deedsIn(entries);
  for (const { name, isOpened } of namesFor(game)) {
    const there = copies.peek(name);
    if (!there && !isOpened) return { name };
    const { data } = fileSchema.safeParse(there?.json);
    if (data?.ruleset !== game.ruleset) continue;
    const earlier = data.journal?.entries ?? [];
    const isSameGame = earlier[0] ? earlier[0].at === entries[0]?.at : isOpened;
    const done = deedsIn(earlier);
    if (isSameGame && done.every((deed, i) => deed === deeds[i]))
      return { name, at: done.length === deeds.length ? there!.at : undefined };
  }
  return { name: `${game.ruleset}-${crypto.randomUUID()}.json` };
}
