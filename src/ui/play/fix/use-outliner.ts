import { useEffect, useRef } from 'react';
import { asPieceId, type PieceId } from '../../../game/ids';
import { overlapShare } from '../../../geometry/region';
import type { Point } from '../../../geometry/spaces';
import type { Terrain } from '../../../geometry/terrain';
import type { Command } from '../../../protocol/commands';
import type { Reshaping } from '../../../protocol/survey';
import { useEngine, useTable } from '../../connection/context';
import { showToast } from '../../widgets/Toasts';

export const RESHAPINGS: Readonly<Record<Reshaping, { label: string; hint: string; failure: string }>> = {
  add: { label: 'Add to it', hint: 'Tap a part that the outline misses.', failure: 'That adds nothing.' },
  'take-away': {
    label: 'Take away',
    hint: 'Tap a part that is not this piece.',
    failure: 'Nothing would be left. Use Remove terrain for that.',
  },
  split: {
    label: 'Split',
    hint: 'Tap one of the two pieces, away from where they touch.',
    failure: 'That parts nothing. Tap inside the outline, near one end.',
  },
};

/** An outline that overlaps a known piece by this much is that piece. */
const SAME_PIECE = 0.5;

/** Each resolves to the piece to show afterwards, if any. */
export interface Outliner {
  outline(at: Point): Promise<PieceId | undefined>;
  reshape(piece: PieceId, how: Reshaping, at: Point): Promise<PieceId | undefined>;
}

/** Turns taps into terrain, by way of the survey. A tap that is made while another is being answered is dropped. */
export function useOutliner(): Outliner {
  const { client, now } = useEngine();
  const isBusy = useRef(false);
  const isWanted = useTable(({ survey }) => survey.outlines && survey.progress === null);
  useEffect(() => void (isWanted && client.request({ type: 'survey', does: 'prepare' })), [isWanted, client]);

  const ask = async (command: Command): Promise<unknown> => {
    const { result, refusal } = await client.request(command);
    if (refusal) throw new Error(refusal.message);
    return result;
  };
  const once = async (work: () => Promise<PieceId | undefined>): Promise<PieceId | undefined> => {
    if (isBusy.current) return undefined;
    isBusy.current = true;
    return work()
      .catch((error: Error) => void showToast(error.message))
      .finally(() => (isBusy.current = false));
  };

  return {
    outline: (at) =>
      once(async () => {
        const [found] = (await ask({ type: 'survey', does: 'outline', at })) as Terrain[];
        if (!found) throw new Error('No terrain is seen there. Tap the middle of the piece, or draw it.');
        const { play } = now();
        const known = [...play.terrain, ...play.offers].find(
          ({ outline }) => overlapShare(outline, found.outline) >= SAME_PIECE,
        );
        if (!known) return asPieceId(String(await ask({ type: 'play', command: { type: 'add-terrain', ...found } })));
        if (play.offers.includes(known)) {
          await ask({ type: 'play', command: { type: 'settle-terrain', accept: true, offers: [known.id] } });
        }
        return known.id;
      }),

    reshape: (id, how, at) =>
      once(async () => {
        const into = (await ask({ type: 'survey', does: 'outline', at, change: { piece: id, how } })) as Terrain[];
        if (!into[0]) throw new Error(RESHAPINGS[how].failure);
        if (how === 'split') await ask({ type: 'play', command: { type: 'split-terrain', id, into } });
        else await ask({ type: 'play', command: { type: 'edit-terrain', id, outline: into[0].outline } });
        return id;
      }),
  };
}
