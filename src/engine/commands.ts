import { z } from 'zod';
import { refuse } from '../game/refusal';
import { faultOf } from '../game/words/faults';
import type { CommandOf, Definition, OutputOf, Traits } from '../play/command';
import { PLAY_COMMANDS } from '../play/commands';
import type { EngineParts } from './context';
import { DISPLAY_COMMANDS } from './display-commands';
import { ARMY_COMMANDS } from './library/army-commands';
import { LAYOUT_COMMANDS } from './library/layout-commands';
import { HISTORY_COMMANDS } from './match/commands';
import type { AtMatch } from './match/context';
import { RIG_COMMANDS } from './rig/commands';
import { SURVEY_COMMANDS } from './terrain/commands';

const COMMANDS = {
  ...PLAY_COMMANDS,
  ...HISTORY_COMMANDS,
  ...ARMY_COMMANDS,
  ...LAYOUT_COMMANDS,
  ...RIG_COMMANDS,
  ...SURVEY_COMMANDS,
  ...DISPLAY_COMMANDS,
} satisfies Record<string, Definition<EngineParts & AtMatch>>;

export type Command = CommandOf<typeof COMMANDS>;
export type ResultOf<Type extends Command['type']> = OutputOf<typeof COMMANDS, Type>;

export const definitionOf = ({ type }: Pick<Command, 'type'>): Definition<EngineParts & AtMatch, { type: string }> =>
  COMMANDS[type] as Definition<EngineParts & AtMatch, never> as Definition<EngineParts & AtMatch, { type: string }>;

/** Every screen is told these as it connects. */
export const TRAITS: Readonly<Record<string, Traits>> = Object.fromEntries(
  Object.entries(COMMANDS).map(([type, { describe, role, effect, repeats }]) => [
    type,
    { describe, role, effect, repeats },
  ]),
);

const typeSchema = z.object({ type: z.enum(Object.keys(COMMANDS) as Command['type'][]) });

/** Undefined for what is no command. */
export const typeOf = (given: unknown): Command['type'] | undefined => typeSchema.safeParse(given).data?.type;

export function parseCommand(given: unknown): Command {
  const type = typeOf(given) ?? refuse('invalid', 'Tablesight does not know that command. Reload the page.');
  const { data, error } = COMMANDS[type].input.safeParse(given);
  return error ? refuse('invalid', faultOf(error)) : ({ type, ...(data as object) } as Command);
}
