import { z } from 'zod';
import { idSchema, LIMITS } from '../../../game/fields';
import type { PlacedGame, Unit } from '../../../game/game';
import { withListedLoadouts } from '../../kit/listed-loadouts';
import { objectiveStateSchema, scoreStateSchema } from '../../kit/objectives';
import type { Format1 } from '../../ruleset';
import { CATEGORIES } from './terrain';

export const PHASES = ['Command', 'Movement', 'Shooting', 'Charge', 'Fight'] as const;
export const phaseOf = (game: PlacedGame): (typeof PHASES)[number] => PHASES[game.phase]!;

const flag = z.boolean().optional();
const targets = z.array(idSchema).max(LIMITS.units).optional();

const unitSchema = z.object({
  /** In this player's turn, and in the one before. */
  fired: flag,
  firedLastTurn: flag,
  firedAt: targets,
  charging: targets,
  advanced: flag,
  fellBack: flag,
  battleShocked: flag,
  /** It was in reserve when the phase began. */
  arriving: flag,
});
export type State = z.infer<typeof unitSchema>;

export const stateOf = (unit: Unit): State => unit.state ?? {};

export const STATE = {
  game: scoreStateSchema,
  unit: unitSchema,
  objective: objectiveStateSchema.extend({ secured: flag }),
};

const writtenSchema = z.object({
  terrain: z.array(z.object({ category: z.enum(CATEGORIES).optional() })).default([]),
  objectives: z.array(z.object({ secured: flag })).default([]),
});

export const FORMAT_1: Format1<z.infer<typeof writtenSchema>> = {
  schema: writtenSchema,
  read: (game, { terrain, objectives }) => ({
    ...withListedLoadouts(game),
    terrain: game.terrain.map((piece, i) => ({ ...piece, traits: [terrain[i]!.category ?? []].flat() })),
    objectives: game.objectives.map((one, i) => (objectives[i]!.secured ? { ...one, state: { secured: true } } : one)),
  }),
};
