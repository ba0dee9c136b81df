import type { ReactNode } from 'react';
import { LIMITS } from '../../../game/fields';
import { CM_PER_INCH, type Tape } from '../../../geometry/tape';
import { usePlay } from '../use-play';
import { Entry, parseInches } from './NumberEntry';

/** A typed length, in inches. A bare number is in the table's unit; `30 cm` and `12"` say their own. */
export function parseLength({ centimetres }: Tape, text: string): number | undefined {
  const bare = text.replace(/\s*cm\s*$/i, '');
  const metric = bare !== text || (centimetres && /[\d.,]\s*$/.test(text));
  const number = parseInches(bare);
  const inches = number !== undefined && metric ? Math.round((1e4 * number) / CM_PER_INCH) / 1e4 : number;
  return inches !== undefined && inches <= LIMITS.inches ? inches : undefined;
}

interface LengthEntryProps {
  readonly label: string;
  readonly placeholder?: string;
  readonly about?: string;
  onEnter(inches: number): void;
}

export function LengthEntry({ label, placeholder = label, ...entry }: LengthEntryProps): ReactNode {
  const tape = usePlay(({ ruleset }) => ruleset.tape);
  return (
    <Entry
      {...entry}
      label={label}
      placeholder={tape.centimetres && !placeholder.includes('cm') ? `${placeholder} (cm)` : placeholder}
      parse={(text) => parseLength(tape, text)}
      inputMode="decimal"
    />
  );
}
