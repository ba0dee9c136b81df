import type { z } from 'zod';
import { listedUnitSchema, type Group, type ListedUnit } from '../../../game/army/army';
import { describeBase, parseBase } from '../../../game/army/base';
import { LIMITS } from '../../../game/fields';
import { addGroup, describeLoadout, parseLoadout } from '../../../game/army/group-text';
import { parseLength, withoutPlus } from '../../../game/words/length-text';
import { statisticSchema, type Statistic } from '../../../game/army/statistics';
import { describeWeapons, parseWeapons, splitList } from '../../../game/army/weapon-text';
import { messageOf } from '../../../protocol/refusal';
import { parseInches } from './typed-lengths';

/** By the name of a profile's field, or the key of a statistic. */
export type Texts = Readonly<Record<string, string>>;

/** A profile as it is being typed. */
export interface Draft {
  readonly texts: Texts;
  readonly groups: readonly { readonly texts: Texts; readonly attached?: boolean }[];
  readonly game?: string;
}
export type Faults = Partial<Record<string, string>>;

function textsOf({ name, size, move, height, base, stats, rules = [] }: ListedUnit | Group, weapons: string): Texts {
  const numbers = Object.entries({ ...stats, size, move, height }).map(
    ([key, value]) => [key, String(value ?? '')] as const,
  );
  return {
    ...Object.fromEntries(numbers),
    name,
    base: base ? describeBase(base) : '',
    weapons,
    rules: rules.join('; '),
  };
}

export const groupDraftOf = (group: Group): Draft['groups'][number] => ({
  texts: textsOf(group, describeLoadout(group.weapons)),
  attached: group.attached,
});

export const draftOf = (unit: ListedUnit): Draft => ({
  texts: { ...textsOf(unit, describeWeapons(unit.weapons)), attachedTo: unit.attachedTo ?? '' },
  groups: (unit.groups ?? []).map(groupDraftOf),
  game: unit.game,
});

export const withText = <T extends { texts: Texts }>(draft: T, key: string, text: string): T => ({
  ...draft,
  texts: { ...draft.texts, [key]: text },
});

/** Such as `6`, `6 1/2`, `15 cm` or `4+`. */
export const parseAmount = (text: string): number | undefined =>
  parseInches(withoutPlus(text.trim())) ?? parseLength(text);

function valueOf(field: string, text: string, maybeUncounted: boolean): unknown {
  if (field === 'weapons') return parseWeapons(text);
  if (field === 'rules') return splitList(text);
  if (text === '' && (field === 'name' || (field === 'size' && !maybeUncounted))) throw new Error('This is needed.');
  if (text === '' || field === 'name' || field === 'attachedTo') return text || undefined;
  const value = field === 'base' ? parseBase(text) : parseAmount(text);
  if (value === undefined)
    throw new Error(field === 'base' ? 'Write it like 32, 75x42 oval or hull.' : 'Not a number.');
  return value;
}

function inWords(issue: z.core.$ZodIssue): string {
  const things = 'origin' in issue && { string: ' characters', array: ' of them' }[String(issue.origin)];
  if (issue.code === 'too_big') return `At most ${issue.maximum}${things || ''}.`;
  if (issue.code === 'too_small') return `At least ${issue.minimum}${things || ''}.`;
  return issue.code === 'invalid_type' ? 'It must be a whole number.' : issue.message;
}

function readTexts(
  texts: Texts,
  statistics: readonly Statistic[],
  maybeUncounted: boolean,
): { profile?: ListedUnit; faults: Faults } {
  const faults: Faults = {};
  const values: Record<string, unknown> = {};
  for (const [field, text] of Object.entries(texts)) {
    try {
      values[field] = valueOf(field, text.trim(), maybeUncounted);
    } catch (error) {
      faults[field] = messageOf(error);
    }
  }
  for (const statistic of statistics) {
    const [issue] = statisticSchema(statistic).safeParse(values[statistic.key]).error?.issues ?? [];
    if (issue) faults[statistic.key] ??= inWords(issue);
  }
  const given = Object.entries(values).filter(
    ([key, value]) => value !== undefined && !(key in listedUnitSchema.shape),
  );
  const stats = given.length > 0 ? Object.fromEntries(given) : undefined;
  const { data, error } = listedUnitSchema.safeParse({ ...values, stats });
  for (const issue of error?.issues ?? [])
    faults[String(issue.path[issue.path[0] === 'stats' ? 1 : 0])] ??= inWords(issue);
  return { profile: Object.keys(faults).length === 0 ? data : undefined, faults };
}

/** The profile, or else what is wrong with each field of the unit and of its groups. */
export function readDraft(
  draft: Draft,
  statistics: readonly Statistic[],
): { profile?: ListedUnit; faults: Faults; groupFaults: Faults[] } {
  const own = readTexts(draft.texts, statistics, draft.game !== undefined);
  let profile = own.profile && { ...own.profile, game: draft.game };
  const groupFaults = draft.groups.map(({ texts, attached }): Faults => {
    const { profile: read, faults } = readTexts({ ...texts, weapons: '' }, statistics, false);
    if (!read || !profile) return faults;
    const { weapons, rules, size, ...rest } = read;
    let field = 'weapons';
    try {
      const carried = parseLoadout(texts.weapons ?? '', profile.weapons);
      field = profile.groups?.some(({ name }) => name === read.name) ? 'name' : 'size';
      profile = addGroup(
        profile,
        { ...rest, size: size!, rules: rules.length > 0 ? rules : undefined, attached },
        carried,
      );
      return profile.weapons.length > LIMITS.weapons ? { weapons: `A unit can have ${LIMITS.weapons} weapons.` } : {};
    } catch (error) {
      return { [field]: messageOf(error) };
    }
  });
  const isSound = groupFaults.every((faults) => Object.keys(faults).length === 0);
  return { profile: isSound ? profile : undefined, faults: own.faults, groupFaults };
}
