import { z } from 'zod';
import { NO_DEPARTURES } from '../../game/board/movement';
import { idSchema, inchesSchema, nameSchema, settingValueSchema } from '../../game/fields';
import { unitIdSchema } from '../../game/ids';
import { refuse } from '../../game/refusal';
import { activeSide, endActivation, nextPhase, setActiveSide } from '../../rules/referee/turn-flow';
import { changeSetting, enterTape, makeMove } from '../../rules/referee/turns';
import { moveSchema } from '../../rules/ruleset';
import { notingDoubts } from '../doubts/noting';
import { action } from '../playing';
import { checkDeclared, declare } from './hidden-ranges';

export const TURN_COMMANDS = {
  move: action({
    describe: 'A move',
    input: { move: moveSchema },
    countsAs: 'play',
    // Only what is aimed at a target depends on where the models stand.
    needsLive: ({ move }) => move.target !== undefined,
    step(situation, { move }) {
      const { game, ruleset } = situation;
      if (move.target) checkDeclared(game, move.unit, move.target);
      const step = notingDoubts(situation, move, makeMove(ruleset, game, move));
      return { ...step, attend: move.models && { picked: [] } };
    },
  }),

  tape: action({
    describe: 'A tape’s reading',
    input: { unit: unitIdSchema, target: unitIdSchema, inches: inchesSchema.optional() },
    needsLive: true,
    step({ game, ruleset }, { unit, target, inches }) {
      checkDeclared(game, unit, target);
      return enterTape(ruleset, game, unit, target, inches);
    },
  }),

  declare: action({
    describe: 'Declare a target',
    input: { unit: unitIdSchema, target: unitIdSchema },
    needsLive: true,
    step: ({ game }, { unit, target }) => declare(game, unit, target),
  }),

  'next-phase': action({
    describe: 'Next phase',
    // It names the phase to leave, so that two players who tap at once do not skip one.
    input: { turn: z.int(), phase: z.int(), active: nameSchema.optional() },
    countsAs: 'play',
    step({ game, ruleset }, { turn, phase, active }) {
      if (turn !== game.turn || phase !== game.phase || (active && active !== activeSide(ruleset, game)))
        refuse('stale', 'The phase has just been changed.');
      return { ...nextPhase(ruleset, game), attend: { departures: NO_DEPARTURES, picked: [], aid: undefined } };
    },
  }),

  'set-active': action({
    describe: 'Change whose turn it is',
    input: { side: nameSchema },
    countsAs: 'play',
    step: ({ game, ruleset }, { side }) => setActiveSide(ruleset, game, side),
  }),

  'end-activation': action({
    describe: 'End activation',
    input: { unit: unitIdSchema },
    countsAs: 'play',
    step: ({ game, ruleset }, { unit }) => endActivation(ruleset, game, unit),
  }),

  'set-rule': action({
    describe: 'Change a house rule',
    input: { key: idSchema, value: settingValueSchema },
    role: 'host',
    step: ({ game, ruleset }, { key, value }) => changeSetting(ruleset, game, key, value),
  }),
};
