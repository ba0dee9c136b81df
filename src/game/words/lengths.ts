import { exactText, heightText, lengthText, limitText, reachText, type Tape } from '../../geometry/tape';

/** A length as it stands in a sentence: "12 in" for 12″. */
const spelled = (text: string): string => text.replace('″', ' in');

interface Measured {
  readonly distance: number;
  readonly error?: number;
}

export const lengthWords = (tape: Tape, { distance, error }: Measured): string =>
  spelled(lengthText(tape, distance, error));

export const exactWords = (tape: Tape, { distance, error }: Measured): string =>
  spelled(exactText(tape, distance, error));

export const limitWords = (tape: Tape, inches: number): string => spelled(limitText(tape, inches));

export const heightWords = (tape: Tape, inches: number): string => spelled(heightText(tape, inches));

export const unitWord = ({ centimetres }: Tape): string => (centimetres ? 'centimetres' : 'inches');

export const reachWords = (tape: Tape, range: number): string => spelled(reachText(tape, range));

/** A length after its name, as in "Awareness 12" or "range 9", where inches go without saying. */
const bare = (text: string): string => text.replace('″', '');

export const lengthFigure = (tape: Tape, { distance, error }: Measured): string =>
  bare(lengthText(tape, distance, error));

export const reachFigure = (tape: Tape, range: number): string => bare(reachText(tape, range));
