import { z } from 'zod';
import { bookmarkSchema, newsIn } from '../../game/history/journal';
import { unitIdSchema } from '../../game/ids';
import { command, glance } from '../playing';
import { finishPuttingBack, startPuttingBack } from './put-back';

export const REPLAY_COMMANDS = {
  'read-journal': command({
    describe: 'Read the journal',
    input: { after: bookmarkSchema.optional() },
    role: 'player',
    effect: 'none',
    run: ({ situation }, { after }) => newsIn(situation.journal, after),
  }),

  'put-back': glance({
    describe: 'Put models back',
    // Without `unit`, the whole table. Without `to`, as it stood before it was cleared.
    input: { to: bookmarkSchema.optional(), unit: unitIdSchema.optional() },
    attend: (board, { to, unit }) => ({
      puttingBack: startPuttingBack(board.journal, board, to, unit),
      unit: undefined,
      from: undefined,
      to: undefined,
      layout: undefined,
    }),
  }),

  'end-put-back': command({
    describe: 'End putting back',
    // With `keep`, each model becomes the miniature that stands on its spot.
    input: { keep: z.boolean() },
    role: 'player',
    effect: 'game',
    countsAs: 'rebinding',
    needsLive: ({ keep }) => keep,
    run({ situation, take, attend }, { keep }) {
      const { attention } = situation;
      if (keep && attention.puttingBack) take(finishPuttingBack(situation, attention, attention.puttingBack));
      attend({ puttingBack: undefined });
    },
  }),
};
