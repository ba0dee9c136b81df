import { profileSchema, type Profile } from '../../game/army';
import { describeBase, parseBase } from '../../game/base';
import { describeWeapons, parseWeapons, splitList } from '../../game/weapon-text';
import { messageOf } from '../../protocol/refusal';
import { parseInches } from './NumberEntry';

export type Field = keyof Profile;
/** A profile as it is being typed. */
export type Draft = Readonly<Record<Field, string>>;
export type Faults = Partial<Record<Field, string>>;

export const NUMBER_FIELDS = ['size', 'move', 'leadership', 'nerve', 'awareness', 'height'] as const;

export function draftOf(profile: Profile): Draft {
  const numbers = Object.fromEntries(NUMBER_FIELDS.map((field) => [field, String(profile[field] ?? '')]));
  const base = profile.base ? describeBase(profile.base) : '';
  const lists = { weapons: describeWeapons(profile.weapons), rules: profile.rules.join('; ') };
  return { ...numbers, ...lists, name: profile.name, base } as Draft;
}

function valueOf(field: Field, text: string): unknown {
  if (field === 'weapons') return parseWeapons(text);
  if (field === 'rules') return splitList(text);
  if (text === '' && (field === 'name' || field === 'size')) throw new Error('This is needed.');
  if (text === '' || field === 'name') return text || undefined;
  const value = field === 'base' ? parseBase(text) : parseInches(text);
  if (value === undefined)
    throw new Error(field === 'base' ? 'Write it like 32, 75x42 oval or hull.' : 'Not a number.');
  return value;
}

/** The profile, or else what is wrong with each field. */
export function readDraft(draft: Draft): { profile?: Profile; faults: Faults } {
  const faults: Faults = {};
  const values: Partial<Record<Field, unknown>> = {};
  for (const field of Object.keys(draft) as Field[]) {
    try {
      values[field] = valueOf(field, draft[field].trim());
    } catch (error) {
      faults[field] = messageOf(error);
    }
  }
  const { data, error } = profileSchema.safeParse(values);
  for (const { path, message } of error?.issues ?? []) faults[path[0] as Field] ??= message;
  return { profile: Object.keys(faults).length === 0 ? data : undefined, faults };
}
