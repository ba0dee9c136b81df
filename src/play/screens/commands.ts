import { z } from 'zod';
import { MOST_LEGS, thingSchema } from '../../game/board/measuring';
import { endMove } from '../../game/board/movement';
import { modelIdsSchema, unitIdSchema } from '../../game/ids';
import { refuse } from '../../game/refusal';
import { findUnit, unitById } from '../../game/units/units';
import { glance } from '../playing';
import { rangesAreHidden } from '../turns/hidden-ranges';
import { released } from '../units/noted-spots';
import { selecting } from './attention';

const MOST_DISMISSED = 500;

export const ATTENTION_COMMANDS = {
  select: glance({
    describe: 'Select',
    input: { unit: unitIdSchema.optional() },
    attend: ({ game, attention }, { unit }) => selecting(attention, unit && unitById(game, unit).id),
  }),

  focus: glance({
    describe: 'Single out a target',
    // `detail` is the label of the verdict's line whose models to ring.
    input: { target: unitIdSchema.optional(), detail: z.string().max(200).optional() },
    attend: (_situation, { target, detail }) => ({ focus: target, detail }),
  }),

  pick: glance({
    describe: 'Pick models to fire',
    input: { models: modelIdsSchema },
    attend: (_situation, { models }) => ({ picked: [...new Set(models)] }),
  }),

  measure: glance({
    describe: 'Measure',
    input: {
      from: thingSchema.optional(),
      via: z.array(thingSchema).max(MOST_LEGS).optional(),
      to: thingSchema.optional(),
    },
    attend({ game }, { from, via, to }) {
      if (from && rangesAreHidden(game)) refuse('hidden', 'Ranges are hidden by a house rule.');
      return { from, via, to, ...(from && { aid: undefined, layout: undefined }) };
    },
  }),

  dismiss: glance({
    describe: 'Wave a question away',
    // With `models`, it is they that are not asked about again, where they stand.
    input: { question: z.string().max(200), models: modelIdsSchema.optional() },
    attend(situation, { question, models }) {
      if (models) return released(situation, models);
      const { doubts, dismissed } = situation.attention;
      return doubts.some(({ id }) => id === question)
        ? { doubts: doubts.filter(({ id }) => id !== question) }
        : { dismissed: [...dismissed.slice(-MOST_DISMISSED), question] };
    },
  }),

  'end-move': glance({
    describe: 'End the move',
    attend({ attention: { departures }, game }) {
      const unit = findUnit(game, departures.unit);
      return { departures: unit ? endMove(departures, unit) : departures };
    },
  }),

  'show-log': glance({
    describe: 'Show more of the log',
    input: { length: z.int().min(1) },
    attend: (_situation, { length }) => ({ logLines: length }),
  }),
};
