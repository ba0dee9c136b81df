import { isSame } from '../../game/history/patch';
import { editBetween } from '../../protocol/edits';

/** A client gets each changed field whole, unless it has asked for edits. */
export type Form = 'changes' | 'edits';

/** One field of an update. Each form is written out when a client first needs it. */
export class Member {
  private readonly written: Partial<Record<Form, string>> = {};

  constructor(
    readonly name: string,
    private readonly value: unknown,
    private readonly before?: unknown,
  ) {}

  json(form: Form): string {
    const { name, value, before, written } = this;
    written[form] ??= `"${name}":${JSON.stringify(form === 'edits' ? editBetween(name, before, value) : value)}`;
    return written[form];
  }
}

/** Turns successive states into updates that hold only the fields that changed. No state may be altered once given. */
export class StateFeed<State extends object> {
  private readonly fields = new Map<string, unknown>();

  /** The fields that differ from the last state. */
  advance(state: State): Member[] {
    return Object.entries(state).flatMap(([name, value]) => {
      const before = this.fields.get(name);
      this.fields.set(name, value);
      return isSame(before, value) ? [] : new Member(name, value, before);
    });
  }

  everything(): Member[] {
    return [...this.fields].map(([name, value]) => new Member(name, value));
  }
}

export const updateMessage = (members: readonly Member[], form: Form): string =>
  `{"type":"update","${form}":{${members.map((member) => member.json(form)).join(',')}}}`;
