import { armySchema, type Army, type ListedUnit } from '../../game/army/army';
import { hostsIn } from '../../game/army/muster';
import type { Statistic } from '../../game/army/statistics';
import { LIMITS } from '../../game/fields';
import { draftOf, readDraft, withText, type Draft } from '../play/fields/profile-draft';

/** A unit in the editor. Names change and clash while they are typed, so a leader holds on to its unit by a key. */
export interface Row extends Draft {
  readonly key: number;
  readonly host?: number;
}

export interface ArmyDraft {
  readonly name: string;
  readonly side: string;
  readonly drafts: readonly (Draft | Row)[];
}

export const nameIn = ({ texts }: Draft): string => texts.name!.trim();

/** Gives keys to units that have none yet, and links them by their names. */
export function rowsOf({ drafts }: ArmyDraft): readonly Row[] {
  if (drafts.every((draft) => 'key' in draft)) return drafts as Row[];
  const hosts = hostsIn(drafts.map((draft) => ({ name: nameIn(draft), attachedTo: draft.texts.attachedTo })));
  return drafts.map((draft, key) => ({ ...draft, key, host: hosts[key] }));
}

export const armyDraftOf = ({ name, side, units }: Army): ArmyDraft => ({ name, side, drafts: units.map(draftOf) });

export const newRow = (rows: readonly Row[], draft: Draft): Row => ({
  ...draft,
  key: Math.max(-1, ...rows.map(({ key }) => key)) + 1,
});

export const withHost = (row: Row, host: number | undefined): Row => ({ ...withText(row, 'attachedTo', ''), host });

export const withoutRow = (rows: readonly Row[], gone: Row): Row[] =>
  rows.filter((row) => row !== gone).map((row) => (row.host === gone.key ? withHost(row, undefined) : row));

export const hostOf = (rows: readonly Row[], { host }: Row): Row | undefined => rows.find(({ key }) => key === host);

export function faultInName(text: string): string | undefined {
  if (text.trim() === '') return 'This is needed.';
  return text.trim().length > LIMITS.name ? `At most ${LIMITS.name} characters.` : undefined;
}

/** Each row's profile, and the army, or else why it cannot be saved. */
export function readArmyDraft(
  draft: ArmyDraft,
  statistics: readonly Statistic[],
): { profiles: (ListedUnit | undefined)[]; army?: Army; fault?: string } {
  const rows = rowsOf(draft);
  const profiles = rows.map((row) => {
    const host = hostOf(rows, row);
    return readDraft(host ? withText(row, 'attachedTo', nameIn(host).slice(0, LIMITS.name)) : row, statistics).profile;
  });
  // Of several units with one name, a leader joins the one that it stands before.
  const isShared = (host?: Row): boolean =>
    host !== undefined && rows.some((row) => row !== host && nameIn(row) === nameIn(host));
  const isMoved = (row: Row): boolean => isShared(hostOf(rows, row));
  const units = rows
    .filter((row) => !isMoved(row))
    .flatMap((host) => [...rows.filter((row) => isMoved(row) && row.host === host.key), host])
    .map((row) => profiles[rows.indexOf(row)]);
  const { data: army, error } = armySchema.safeParse({ ...draft, units });
  const broken = rows[profiles.indexOf(undefined)];
  const [fault] = [
    faultInName(draft.name) && `Give the army a name of at most ${LIMITS.name} characters.`,
    faultInName(draft.side) && `Give the army a side of at most ${LIMITS.name} characters.`,
    rows.length === 0 && 'An army needs at least one unit.',
    broken && `Mend ${nameIn(broken).slice(0, 40) || 'the unit with no name'} first.`,
    error && `It is too large: an army can have ${LIMITS.units} units and ${LIMITS.models} models.`,
  ].filter((one) => typeof one === 'string');
  return fault ? { profiles, fault } : { profiles, army };
}
