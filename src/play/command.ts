import { z } from 'zod';

/** What a screen must know of a command in order to send it. */
export interface Traits {
  /** How it is named to a player, such as in a list of taps that are waiting. */
  readonly describe: string;
  /** Who may send it. A phone is a `player`. */
  readonly role: 'player' | 'host';
  /**
   * `game`: it is journalled and saved. `attention`: it changes what the screens show. `library`: armies and layouts.
   * `table`: it swaps the table or a listener in several steps, so nothing else runs until it ends.
   * `settings`: it may wait for the camera or a long job, and holds up no tap. `none`: it only answers.
   */
  readonly effect: 'game' | 'attention' | 'library' | 'table' | 'settings' | 'none';
  /** A second tap is meant. */
  readonly repeats?: boolean;
}

interface Behaviour<Context, Input, Output> extends Traits {
  /** It is refused while the places cannot be trusted. */
  readonly needsLive?: boolean | ((input: Input) => boolean);
  /** Its player hears first what the rules have against it, as for `play`, though it may come before play begins. */
  readonly asksFirst?: (input: Input) => boolean;
  /**
   * `play`: a choice in the game, which should leave no question behind. `correction`: the survey learns from it.
   * `retracing`: it may take a correction back. `rebinding`: it changes who is who, so a model's new place is no move.
   */
  readonly countsAs?: 'play' | 'correction' | 'retracing' | 'rebinding';
  /** Throws a Refusal if it cannot be carried out. */
  run(context: Context, input: Input): Output;
}

/** All that there is to know of one command. Its name is its key in a catalogue. */
export interface Definition<Context, Input = never, Output = unknown> extends Behaviour<Context, Input, Output> {
  readonly input: z.ZodType;
}

export type InputOf<Shape extends z.ZodRawShape> = {
  [Key in keyof z.output<z.ZodObject<Shape>>]: z.output<z.ZodObject<Shape>>[Key];
};

/** A definition as it is written: `input` holds the schema of each field, and without a `role` it is the host's. */
export type Written<Context, Shape extends z.ZodRawShape, Output> = Omit<
  Behaviour<Context, InputOf<Shape>, Output>,
  'role'
> & {
  readonly role?: Traits['role'];
  readonly input?: Shape;
};

export type Definer<Context> = <Shape extends z.ZodRawShape = Record<never, never>, Output = void>(
  written: Written<Context, Shape, Output>,
) => Definition<Context, InputOf<Shape>, Output>;

/** Gives the function that defines commands which act on a `Context`. */
export const commandsOn =
  <Context>(): Definer<Context> =>
  (written) => ({ role: 'host', ...written, input: z.object(written.input ?? {}) });

type Catalogue = Record<string, Definition<never>>;
type Fields<Input> = string extends keyof Input ? unknown : Input;

/** The messages that a catalogue takes. */
export type CommandOf<Commands extends Catalogue> = {
  [Type in keyof Commands]: { readonly type: Type } & Fields<Parameters<Commands[Type]['run']>[1]>;
}[keyof Commands];

export type OutputOf<Commands extends Catalogue, Type extends keyof Commands> = Awaited<
  ReturnType<Commands[Type]['run']>
>;

/** A screen sends these one at a time, and keeps them while it is cut off. */
export const isTap = ({ effect }: Pick<Traits, 'effect'>): boolean => effect === 'game' || effect === 'attention';
