import { listed } from '../../game/words/wording';
import { messageOf } from '../../protocol/refusal';

export const RETRY_MS = 5000;

export interface Unsaved {
  /** Such as "the game". */
  readonly what: string;
  readonly cause: string;
}

interface Job {
  readonly write: () => Promise<void>;
  /** Absent once it has had its try. */
  underWay?: Promise<void>;
  fault?: string;
}

/** The writes of one kind of thing. One that fails is tried again until it succeeds or a later one takes its place. */
export class Saves {
  /** The latest for each file that is not up to date. */
  private readonly jobs = new Map<string, Job>();
  private timer?: NodeJS.Timeout;

  /** After each try, `report` hears why something is unsaved, or that nothing is. */
  constructor(
    private readonly what: string,
    private readonly report: (cause: string | undefined) => void,
  ) {}

  /** Resolves once it has been tried or replaced, and never rejects. Writes to one `file` take turns. */
  save(write: () => Promise<void>, file = ''): Promise<void> {
    const earlier = this.jobs.get(file);
    const job: Job = { write, fault: earlier?.fault };
    this.jobs.set(file, job);
    return (job.underWay = this.run(file, job, earlier?.underWay));
  }

  /** Gives up on a file that is being written or deleted in another way. */
  async abandon(file: string): Promise<void> {
    if (this.jobs.has(file)) await this.save(async () => undefined, file);
  }

  /** Waits for what is under way, gives what has failed one more try, and says what is still not on disk. */
  async flush(): Promise<Unsaved[]> {
    const settled = (): Promise<unknown> => Promise.all([...this.jobs.values()].map(({ underWay }) => underWay));
    await settled();
    this.retry();
    await settled();
    const { what, fault } = this;
    return fault === undefined ? [] : [{ what, cause: fault }];
  }

  private get fault(): string | undefined {
    return [...this.jobs.values()].find(({ fault }) => fault !== undefined)?.fault;
  }

  private async run(file: string, job: Job, earlier?: Promise<void>): Promise<void> {
    await earlier;
    if (this.jobs.get(file) !== job) return;
    let fault: string | undefined;
    try {
      await job.write();
    } catch (error) {
      fault = messageOf(error);
      this.timer ??= setTimeout(() => this.retry(), RETRY_MS).unref();
    }
    const latest = this.jobs.get(file)!;
    [latest.fault, job.underWay] = [fault, undefined];
    if (latest === job && fault === undefined) this.jobs.delete(file);
    this.report(this.fault);
  }

  private retry(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const [file, { write, underWay }] of this.jobs) if (!underWay) void this.save(write, file);
  }
}

/** For the app's end: throws one line that names all that is lost. */
export function checkSaved(unsaved: readonly Unsaved[]): void {
  const things = listed([...new Set(unsaved.map(({ what }) => what))]);
  if (unsaved[0]) throw new Error(`The last changes to ${things} are not saved. ${unsaved[0].cause}.`);
}
