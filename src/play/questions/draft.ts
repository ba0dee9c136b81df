import type { ModelId } from '../../game/ids';
import type { Button, Question, Spot } from '../screens/play-state';
import type { Control } from '../../rules/ruleset';

/** A question whose spots have no letters yet. */
export interface Draft extends Omit<Question, 'spots'> {
  readonly spots?: readonly Omit<Spot, 'letter'>[];
}

export const buttonFor = ({ move, ...control }: Control): Button => ({ ...control, command: { type: 'move', move } });

/** With `models`, they are not asked about again where they stand. */
export const dismissal = (label: string, question: string, models?: readonly ModelId[]): Button => ({
  label,
  command: { type: 'dismiss', question, ...(models && { models: [...models] }) },
});

const LETTERS = 'ABCDEFGHJKLMNPQRSTUVWXYZ';

/** Returns a function that gives each spot a letter that no other has, and a button after the question's main one. */
export function letterer(): (draft: Draft) => Question {
  let used = 0;
  return ({ spots: unnamed = [], ...question }) => {
    const spots = unnamed.slice(0, LETTERS.length - used).map((spot) => ({ ...spot, letter: LETTERS[used++]! }));
    if (spots.length === 0) return question;
    const buttons = spots.map(({ letter, command }) => ({ label: `At ${letter}`, command }));
    const after = question.buttons[0]?.weight === 'main' ? 1 : 0;
    return { ...question, spots, buttons: question.buttons.toSpliced(after, 0, ...buttons) };
  };
}
