import { z } from 'zod';
import { capitalised } from './wording';

const KINDS: Readonly<Record<string, string>> = {
  int: 'a whole number',
  number: 'a number',
  string: 'text',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'a group of named fields',
  record: 'a group of named fields',
};
/** What a limit counts, where it is not the value itself. */
const COUNTED: Readonly<Record<string, [one: string, several: string]>> = {
  string: ['character', 'characters'],
  array: ['entry', 'entries'],
};

function limit(origin: string, bound: string, amount: number | bigint): string {
  const noun = COUNTED[origin]?.[amount === 1 ? 0 : 1];
  return noun ? `Must have ${bound} ${amount} ${noun}` : `Must be ${bound} ${amount}`;
}

const choice = (values: readonly unknown[]): string =>
  `Must be ${values.length > 1 ? 'one of ' : ''}${values.map(String).join(', ')}`;

function plainMessage(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined ? 'This is needed' : `Must be ${KINDS[issue.expected] ?? 'of another kind'}`;
    case 'too_big':
      return limit(issue.origin, issue.inclusive === false ? 'less than' : 'at most', issue.maximum);
    case 'too_small':
      if (issue.minimum === 1 && issue.origin in COUNTED) return 'Must not be empty';
      return limit(issue.origin, issue.inclusive === false ? 'more than' : 'at least', issue.minimum);
    case 'not_multiple_of':
      return `Must be a multiple of ${issue.divisor}`;
    case 'invalid_value':
      return choice(issue.values);
    case 'invalid_union':
      return Array.isArray(issue.options) && issue.options.length <= 10
        ? choice(issue.options)
        : 'Is not of a known kind';
    case 'unrecognized_keys':
      return `Has a field that means nothing here: ${issue.keys.join(', ')}`;
    default:
      return 'Is not written in a known way';
  }
}

// Any schema's complaint may reach a player: under a field, about a file, or in answer to a tap.
z.config({ customError: plainMessage });

/** Fields whose names would tell a player nothing. */
const FIELD_NAMES: Readonly<Record<string, string>> = { inches: 'length in inches', at: 'place', to: 'place' };

/** One sentence on what is wrong with a command, such as "The height must be at most 1000." */
export function faultOf({ issues: [issue] }: z.ZodError): string {
  const { path, message } = issue!;
  const key = path.findLast((part) => typeof part === 'string') ?? 'command';
  const field =
    FIELD_NAMES[key] ??
    key
      .replace(/Mm$/, ' in mm')
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
  const text = /^(Must|Is|Has) /.test(message)
    ? `The ${field} ${message.charAt(0).toLowerCase()}${message.slice(1)}`
    : `${capitalised(field)}: ${message}`;
  return `${text.slice(0, 500).replace(/\.$/, '')}.`;
}
