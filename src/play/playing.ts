import type { z } from 'zod';
import type { Facts } from '../game/army/facts';
import type { Step } from '../game/game';
import type { Journal } from '../game/history/journal';
import type { Layout } from '../game/table/layout';
import type { Assigning } from '../game/units/assign';
import type { Ruleset } from '../rules/ruleset';
import { commandsOn, type Definition, type InputOf, type Written } from './command';
import type { Attention } from './screens/attention';
import type { TableTerrain } from './table/table-terrain';

/** The board, and all else that a command of the game may go by. */
export interface Situation extends Assigning {
  readonly ruleset: Ruleset;
  readonly attention: Attention;
  readonly journal: Journal;
  readonly terrain: TableTerrain;
}

export interface Deed<Made = unknown> extends Step {
  /** The id of what it made, for the screen that asked. */
  readonly made?: Made;
  readonly attend?: Partial<Attention>;
  /** It is worth a line in the log even if the game is as it was. */
  readonly isNews?: boolean;
  /** Statistics to remember for later lists, until the step is undone. */
  readonly teaches?: Facts;
}

/** What the game's commands act on. */
export interface Playing {
  readonly situation: Situation;
  /** Records the step as this command's. One that changes nothing makes no entry. */
  take(deed: Deed): void;
  attend(change: Partial<Attention>): void;
  /** From the library, fitted to this table. */
  layoutCalled(name: string): Layout;
}

export const command = commandsOn<Playing>();

type Details<Shape extends z.ZodRawShape> = Omit<Written<Playing, Shape, never>, 'run' | 'effect'>;

/** A command that is one step of the game, and usually any player's. */
export const action = <Shape extends z.ZodRawShape, Made = undefined>({
  step,
  ...details
}: Details<Shape> & {
  step(this: void, situation: Situation, input: InputOf<Shape>): Deed<Made>;
}): Definition<Playing, InputOf<Shape>, Made> =>
  command<Shape, Made>({
    role: 'player',
    ...details,
    effect: 'game',
    run(playing, input) {
      const deed = step(playing.situation, input);
      playing.take(deed);
      return deed.made as Made;
    },
  });

/** A command that only changes what the screens show. It is never undone. */
export const glance = <Shape extends z.ZodRawShape = Record<never, never>>({
  attend,
  ...details
}: Details<Shape> & {
  attend(this: void, situation: Situation, input: InputOf<Shape>): Partial<Attention>;
}): Definition<Playing, InputOf<Shape>, void> =>
  command<Shape>({
    role: 'player',
    ...details,
    effect: 'attention',
    run: (playing, input) => playing.attend(attend(playing.situation, input)),
  });
