import { z } from 'zod';
import type { LastSeen } from '../board/miniature';
import { gameSchema, type Game } from '../game';
import { advance, entrySchema, journalSchema, momentAt, type Entry, type Journal } from './journal';
import { diff, isSame } from './patch';

export const GAP_TEXT = 'The saved game takes over from its damaged or edited history.';

const outlineSchema = journalSchema.extend({ entries: z.array(z.unknown()) });

/** A misspelt field would be passed over, so the schema must also leave the game as it is. */
const isSound = (game: Game): boolean => isSame(gameSchema.safeParse(game).data, game);

/** The entries up to the first that cannot be read, does not follow on, or spoils the game. */
function soundEntries(start: Journal['start'], written: readonly unknown[]): Entry[] {
  let moment = momentAt({ start, entries: [] });
  const steps: { entry: Entry; game: Game }[] = [];
  try {
    for (const one of written) {
      const entry = entrySchema.parse(one);
      if (entry.revision !== moment.revision && !entry.replaced) break;
      moment = advance(moment, entry);
      steps.push({ entry, game: moment.game });
    }
  } catch {
    // Each entry builds on the one before, so nothing after this can be believed.
  }
  // A spoilt game stays spoilt, and checking one is slow.
  let [sound, most] = [0, steps.length];
  while (sound < most) {
    const tried = Math.ceil((sound + most) / 2);
    if (isSound(steps[tried - 1]!.game)) sound = tried;
    else most = tried - 1;
  }
  return steps.slice(0, sound).map(({ entry }) => entry);
}

/** What can be believed of a journal that does not lead to its game, and one step from there to the game. */
export function salvaged(written: unknown, game: Game, places: LastSeen[]): Journal | undefined {
  const { data } = outlineSchema.safeParse(written);
  const entries = data ? soundEntries(data.start, data.entries) : [];
  if (!data || !entries[0]) return undefined;
  const last = momentAt({ start: data.start, entries });
  const gap: Entry = {
    kind: 'action',
    at: entries.at(-1)!.at,
    revision: last.revision,
    // Like opening a game, it is for the host to undo.
    action: { type: 'open-game' },
    text: GAP_TEXT,
    patch: diff(last.game, game),
    places,
  };
  return { start: data.start, entries: [...entries, gap] };
}
