import { z } from 'zod';
import { nameSchema } from '../../game/fields';
import { imageSizeSchema, markedSetupSchema } from '../../optics/setup';
import { sourceSchema } from '../../protocol/source';
import { command } from '../context';

const savedName = z.string().max(320);

export const RIG_COMMANDS = {
  'use-source': command({
    describe: 'Choose a source',
    input: { source: sourceSchema, size: imageSizeSchema },
    effect: 'table',
    run: ({ table, rigs }, { source, size }) => table.change(() => rigs.useSource(source, size)),
  }),

  'use-rig': command({
    describe: 'Use a saved set-up',
    input: { name: savedName },
    effect: 'table',
    run: ({ table, rigs }, { name }) => table.change(() => rigs.useRig(name), { chosen: true }),
  }),

  calibrate: command({
    describe: 'Mark the table',
    // Without `as`, marks that may be of another table are refused, and the player is asked.
    input: { setup: markedSetupSchema, as: z.enum(['same-table', 'another-table']).optional() },
    effect: 'table',
    run: ({ table, rigs }, { setup, as }) => table.change(() => rigs.calibrate(setup, { as, isLost: table.isLost })),
  }),

  'confirm-calibration': command({
    describe: 'The grid still fits',
    effect: 'table',
    run: ({ table, rigs }) => table.change(() => rigs.vouch()),
  }),

  'settle-scale': command({
    describe: 'Choose the table’s size',
    input: { resize: z.boolean() },
    effect: 'table',
    async run({ table }, { resize }) {
      if (resize) await table.change(() => table.checks.takeLikelierSize());
      else table.checks.keepSize();
    },
  }),

  'settle-table': command({
    describe: 'Say whether this is the game’s table',
    input: { same: z.boolean() },
    effect: 'table',
    run: ({ table }, { same }) => table.settleStranger(same),
  }),

  'save-rig': command({
    describe: 'Save a copy of the set-up',
    input: { name: nameSchema.max(60) },
    effect: 'settings',
    run: ({ rigs }, { name }) => rigs.saveCopy(name),
  }),

  'delete-rig': command({
    describe: 'Delete a set-up',
    input: { name: savedName },
    effect: 'settings',
    run: ({ table }, { name }) => table.deleteRig(name),
  }),

  'measure-anyway': command({
    describe: 'Measure anyway',
    effect: 'settings',
    run: ({ vision }) => vision.measureAnyway(),
  }),

  'check-scale': command({
    describe: 'Check the table’s size',
    input: { setup: markedSetupSchema },
    effect: 'none',
    run: ({ vision }, { setup }) => vision.inspect({ tool: 'scale', setup }),
  }),

  'find-markers': command({
    describe: 'Find the printed markers',
    effect: 'none',
    run: ({ vision }) => vision.inspect({ tool: 'markers' }),
  }),

  'find-outline': command({
    describe: 'Find the table’s outline',
    effect: 'none',
    run: ({ vision }) => vision.inspect({ tool: 'outline' }),
  }),

  'read-parts': command({
    describe: 'Check each part of the picture',
    effect: 'none',
    run: ({ vision }) => vision.inspect({ tool: 'parts' }),
  }),

  'take-lens-view': command({
    describe: 'Look at the lens board',
    input: { first: z.boolean() },
    effect: 'settings',
    run: ({ vision }, { first }) => vision.inspect({ tool: first ? 'first-lens-view' : 'lens-view' }),
  }),

  'learn-table': command({
    describe: 'Learn this table',
    input: { learn: z.boolean() },
    effect: 'settings',
    run: async ({ table }, { learn }) => (learn ? table.learn() : table.learned.forget()),
  }),

  'use-models': command({
    describe: 'Choose a detector',
    input: { folder: z.string().max(1000).optional() },
    effect: 'settings',
    run({ table, rigs }, { folder }) {
      rigs.setModelsFolder(folder?.trim() || undefined);
      table.startVision();
    },
  }),
};
