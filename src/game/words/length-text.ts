export type LengthUnit = 'in' | 'cm' | 'mm';

export const MILLIMETRES: Readonly<Record<LengthUnit, number>> = { in: 25.4, cm: 10, mm: 1 };

/** Patterns, to build others from. Three digits after a comma could be thousands, so those are not a number. */
export const NUMBER = String.raw`\d+(?:\.\d+|,\d{1,2}(?!\d))?`;
export const UNIT = String.raw`["″”“]|''|’’|(?:inch(?:es)?|in\.?|cm|mm)(?!\p{L})`;

export const unitOf = (mark: string): LengthUnit =>
  (['cm', 'mm'] as const).find((unit) => unit === mark.toLowerCase()) ?? 'in';

export function toInches(number: string, unit: LengthUnit): number {
  const value = Number(number.replace(',', '.'));
  return unit === 'in' ? value : Math.round((100 * value * MILLIMETRES[unit]) / MILLIMETRES.in) / 100;
}

const LENGTH = new RegExp(`^(${NUMBER})\\+?\\s*(${UNIT})?\\+?$`, 'iu');

/** Reads `6`, `6"`, `20+"` or `15 cm` as inches; undefined for anything else. A bare number is in `unit`. */
export function parseLength(text: string, unit: LengthUnit = 'in'): number | undefined {
  const [, number, mark] = LENGTH.exec(text.trim()) ?? [];
  return number === undefined ? undefined : toInches(number, mark ? unitOf(mark) : unit);
}

/** The least roll that succeeds is written with a plus, as in `7+`. */
export const withoutPlus = (text: string): string => text.replace(/^(\d+)\s*\+$/, '$1');
