import { z } from 'zod';
import { pointSchema } from '../../game/fields';
import { pieceIdSchema } from '../../game/ids';
import { pieceById } from '../../game/table/terrain';
import { terrainOf } from '../../geometry/piece';
import { reshapingSchema } from '../../protocol/survey';
import { command } from '../context';

export const SURVEY_COMMANDS = {
  'start-survey': command({
    describe: 'Survey the table',
    role: 'player',
    effect: 'settings',
    needsLive: true,
    run: ({ table }) => table.survey.startAfresh(),
  }),

  'cancel-survey': command({
    describe: 'Cancel the survey',
    role: 'player',
    effect: 'settings',
    run({ table: { survey }, byHost }) {
      if (byHost) survey.weights.cancel();
      survey.stop();
    },
  }),

  'get-weights': command({
    describe: 'Get the survey’s weights',
    // From the model hub, unless a folder is given.
    input: { folder: z.string().max(1000).optional() },
    effect: 'settings',
    run: ({ table: { survey } }, { folder }) =>
      void survey.weights.get(folder?.trim()).then((arrived) => arrived && survey.startAfresh()),
  }),

  'set-bare-mat': command({
    describe: 'Show or forget the bare mat',
    input: { show: z.boolean() },
    effect: 'settings',
    async run({ table: { survey } }, { show }) {
      await (show ? survey.bareMat.take() : survey.bareMat.forget());
      survey.startAfresh();
    },
  }),

  'forget-collection': command({
    describe: 'Forget the collection',
    effect: 'settings',
    run: ({ table }) => table.survey.forgetCollection(),
  }),

  'prepare-outlines': command({
    describe: 'Get ready to outline terrain',
    role: 'player',
    effect: 'none',
    run: ({ table }) => table.survey.prepareOutlines(),
  }),

  outline: command({
    describe: 'Outline a piece',
    input: { at: pointSchema, change: z.object({ piece: pieceIdSchema, how: reshapingSchema }).optional() },
    role: 'player',
    effect: 'none',
    run: ({ table, match }, { at, change }) =>
      table.survey.outline(
        at,
        change && {
          how: change.how,
          piece: terrainOf(pieceById(match.game.value, change.piece)),
          others: [...match.terrain.accepted.value, ...match.terrain.open.value].map(({ footprint }) => footprint[0]!),
        },
      ),
  }),
};
