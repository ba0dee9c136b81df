import { z } from 'zod';
import { refuse } from '../game/refusal';
import { clamp } from '../geometry/vector';
import { projectorSchema } from '../optics/projector';
import { MAX_RING } from '../overlay/measure';
import { rangesAreHidden } from '../play/turns/hidden-ranges';
import { command } from './context';

/** For the screens, the projector and the phones. */
export const DISPLAY_COMMANDS = {
  'set-mode': command({
    describe: 'Switch between Measure and Play',
    input: { mode: z.enum(['measure', 'play']) },
    role: 'player',
    effect: 'settings',
    run({ displays, match }, { mode }) {
      if (mode === 'measure' && rangesAreHidden(match.game.value))
        refuse('hidden', 'Ranges are hidden by a house rule. The host can turn it off under Game, Rules & saves.');
      displays.mode.value = mode;
    },
  }),

  'measure-from': command({
    describe: 'Measure from a model',
    input: { model: z.string().max(100).optional() },
    role: 'player',
    effect: 'settings',
    run: ({ displays }, { model }) => displays.measure({ from: model }),
  }),

  'set-ring': command({
    describe: 'Set the ring',
    input: { inches: z.int().min(1).max(MAX_RING) },
    role: 'player',
    effect: 'settings',
    run: ({ displays }, { inches }) => displays.measure({ ring: inches }),
  }),

  'step-ring': command({
    describe: 'Make the ring larger or smaller',
    input: { by: z.int() },
    role: 'player',
    effect: 'settings',
    run: ({ displays }, { by }) => displays.measure({ ring: clamp(displays.measuring.value.ring + by, 1, MAX_RING) }),
  }),

  'set-projector': command({
    describe: 'Set the projector',
    input: { settings: projectorSchema.partial() },
    effect: 'settings',
    run: ({ rigs }, { settings }) => rigs.setProjector(settings),
  }),

  'show-on-projector': command({
    describe: 'Choose what the projector shows',
    input: { showing: z.enum(['overlay', 'blackout', 'corners']) },
    effect: 'settings',
    run: ({ projector }, { showing }) => projector.show(showing),
  }),

  'align-projector': command({
    describe: 'Align the projector',
    effect: 'settings',
    run: ({ projector }) => projector.startAligning(),
  }),

  share: command({
    describe: 'Let phones join',
    input: { on: z.boolean() },
    effect: 'table',
    run: ({ phones }, { on }) => (on ? phones?.turnOn() : phones?.turnOff()),
  }),

  'revoke-codes': command({
    describe: 'Revoke the phones’ codes',
    effect: 'table',
    run: ({ phones }) => phones?.revoke(),
  }),

  'dismiss-notice': command({
    describe: 'Dismiss a notice',
    input: { key: z.string().max(200) },
    effect: 'settings',
    run: ({ notify }, { key }) => notify(key, undefined),
  }),
};
