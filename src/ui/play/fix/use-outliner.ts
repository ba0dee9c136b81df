import { useEffect, useRef } from 'react';
import type { PieceId } from '../../../game/ids';
import { isSamePiece } from '../../../game/table/offers';
import type { Point } from '../../../geometry/spaces';
import type { Reshaping } from '../../../protocol/survey';
import { client, now, useTable } from '../../connection/engine';
import { showToast } from '../../widgets/Toasts';

export const RESHAPINGS: Readonly<Record<Reshaping, { label: string; hint: string; failure: string }>> = {
  add: {
    label: 'Add to it',
    hint: 'Tap a part that the outline misses.',
    failure: 'That adds nothing. Tap outside the outline, and close to it.',
  },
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

/** Each resolves to the piece to show afterwards, if any. */
export interface Outliner {
  outline(at: Point): Promise<PieceId | undefined>;
  reshape(piece: PieceId, how: Reshaping, at: Point): Promise<PieceId | undefined>;
}

/** Turns taps into terrain, by way of the survey. A tap that is made while another is being answered is dropped. */
export function useOutliner(): Outliner {
  const isBusy = useRef(false);
  const isWanted = useTable(({ survey }) => survey.outlines && survey.progress === null);
  useEffect(() => void (isWanted && client.request({ type: 'prepare-outlines' })), [isWanted]);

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
        const [found] = await client.ask({ type: 'outline', at });
        if (!found) throw new Error('No terrain is seen there. Tap the middle of the piece, or draw it.');
        const { play } = now();
        const known = [...play.terrain, ...play.offers].find(({ outline }) => isSamePiece(outline, found.outline));
        if (!known) return client.ask({ type: 'add-terrain', ...found, keepClear: true });
        if (play.offers.includes(known)) {
          await client.ask({ type: 'settle-terrain', accept: true, offers: [known.id] });
        }
        return known.id;
      }),

    reshape: (id, how, at) =>
      once(async () => {
        const into = await client.ask({ type: 'outline', at, change: { piece: id, how } });
        if (!into[0]) throw new Error(RESHAPINGS[how].failure);
        const { outline, walls, floors } = into[0];
        if (how === 'split') await client.ask({ type: 'split-terrain', id, into });
        else
          await client.ask({
            type: 'edit-terrain',
            id,
            outline,
            ...(how === 'add' && { walls, floors, keepClear: true }),
          });
        return id;
      }),
  };
}
