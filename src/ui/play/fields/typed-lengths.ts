import { LIMITS } from '../../../game/fields';
import { CM_PER_INCH, type Tape } from '../../../geometry/tape';

/** `12.5`, `12,5`, `12"` and, as tapes are marked, `12 1/2`. Undefined for anything else. */
export function parseInches(text: string): number | undefined {
  const bare = text.trim().replace(/\s*("|″|”|in|inches)$/i, '');
  const [, whole = '0', over, under] = /^(?:(\d+)[ -]+)?(\d+)\/([1-9]\d*)$/.exec(bare) ?? [];
  if (over) return Number(over) < Number(under) ? Number(whole) + Number(over) / Number(under) : undefined;
  return /^(\d+([.,]\d*)?|[.,]\d+)$/.test(bare) ? Number(bare.replace(',', '.')) : undefined;
}

/** A typed length, in inches. A bare number is in the table's unit; `30 cm` and `12"` say their own. */
export function parseLength({ centimetres }: Tape, text: string): number | undefined {
  const bare = text.replace(/\s*cm\s*$/i, '');
  const metric = bare !== text || (centimetres && /[\d.,]\s*$/.test(text));
  const number = parseInches(bare);
  const inches = number !== undefined && metric ? Math.round((1e4 * number) / CM_PER_INCH) / 1e4 : number;
  return inches !== undefined && inches <= LIMITS.inches ? inches : undefined;
}
