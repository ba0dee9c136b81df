import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { z } from 'zod';
import '../../game/words/faults';
import { decodeText } from './text';

/** JSON as people type it: comments and trailing commas are allowed. */
export function parseJson(text: string): unknown {
  if (text.trim() === '') throw new Error('the file is empty');
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (!error) return value;
  const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
  throw new Error(`not valid JSON at line ${text.slice(0, error.offset).split('\n').length} (${cause.toLowerCase()})`);
}

export const decodeJson = (bytes: Uint8Array): unknown => parseJson(decodeText(bytes));

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const fold = (word: string): string => word.toLowerCase().replace(/[\s_-]/g, '');
const matching = (word: string, known: readonly unknown[]): unknown =>
  known.find((option) => typeof option === 'string' && fold(option) === fold(word)) ?? word;

/** `24`, `24"`, `24 in`, `28,5 mm`. Three digits after a comma could be thousands, so that is not read. */
const TYPED_NUMBER = /^([-+]?\d+(?:\.\d+|,\d{1,2})?)\s*("|″|”|in|inch|inches|mm)?$/i;

function tidyNumber(text: string, key: string): unknown {
  const [, digits, unit] = TYPED_NUMBER.exec(text.trim()) ?? [];
  const rightUnit = !unit || (unit.toLowerCase() === 'mm') === key.endsWith('Mm');
  return digits && rightUnit ? Number(digits.replace(',', '.')) : text;
}

/** Respells keys, choices and quoted numbers the way the schema has them. Anything unclear is left for it to refuse. */
function tidy(schema: z.core.$ZodType, value: unknown, key = ''): unknown {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) {
    return value === null && !z.safeParse(schema, null).success ? undefined : tidy(schema.unwrap(), value, key);
  }
  if (schema instanceof z.ZodNullable || schema instanceof z.ZodReadonly) return tidy(schema.unwrap(), value, key);
  if (schema instanceof z.ZodPipe) return tidy(schema.in, value, key);
  if (schema instanceof z.ZodUnion) {
    const options = schema.options.map((option) => tidy(option, value, key));
    return options.find((option) => schema.safeParse(option).success) ?? value;
  }
  if (typeof value === 'string') {
    if (schema instanceof z.ZodNumber) return tidyNumber(value, key);
    if (schema instanceof z.ZodEnum) return matching(value, schema.options);
    if (schema instanceof z.ZodLiteral) return matching(value, [...schema.values]);
  }
  if (Array.isArray(value)) {
    if (schema instanceof z.ZodArray) return value.map((item) => tidy(schema.element, item, key));
    if (schema instanceof z.ZodTuple)
      return value.map((item, i) => tidy(schema.def.items[i] ?? z.unknown(), item, key));
  }
  if (schema instanceof z.ZodObject && isRecord(value)) {
    const names = Object.keys(schema.shape);
    return Object.fromEntries(
      Object.entries(value).map(([given, field]) => {
        const name = matching(given, names) as string;
        return [name, names.includes(name) ? tidy(schema.shape[name], field, name) : field];
      }),
    );
  }
  return value;
}

/** Checks data from a file against a schema, forgiving letter case and quoted numbers. The error names the field. */
export function conform<T>(schema: z.ZodType<T>, data: unknown): T {
  const result = schema.safeParse(tidy(schema, data), { reportInput: true });
  if (result.success) return result.data;
  const issue = result.error.issues[0]!;
  const field = z.core.toDotPath(issue.path) || 'the top level';
  if (issue.input === undefined && issue.code === 'invalid_type') throw new Error(`${field} is missing`);
  const found = typeof issue.input === 'object' ? '' : ` (found ${JSON.stringify(issue.input)?.slice(0, 60)})`;
  throw new Error(`${field}: ${issue.message}${found}`);
}
