import { diff } from '../../game/history/patch';

/** One field's edits in JSON, written once for all the screens that are told of it. */
export interface News {
  readonly field: string;
  readonly edits: string;
}

function newsOf(field: string, before: unknown, after: unknown): News[] {
  const patch = diff({ [field]: before }, { [field]: after });
  return patch.length > 0 ? [{ field, edits: JSON.stringify(patch).slice(1, -1) }] : [];
}

/** Turns successive states into the patches between them. No state may be altered once given. */
export class StateFeed {
  private fields: Record<string, unknown> = {};

  advance(state: object): News[] {
    const before = this.fields;
    this.fields = { ...state };
    return Object.entries(state).flatMap(([field, value]) => newsOf(field, before[field], value));
  }

  /** For a screen that knows nothing yet. */
  everything(): News[] {
    return Object.entries(this.fields).flatMap(([field, value]) => newsOf(field, undefined, value));
  }
}

export const updateMessage = (news: readonly News[]): string =>
  `{"type":"update","patch":[${news.map(({ edits }) => edits).join()}]}`;
