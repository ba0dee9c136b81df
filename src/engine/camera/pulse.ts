/** Vision reports a camera that stops, but cannot report that it has itself hung. A slow search takes less than this. */
const SILENT_MS = 5000;
const HUNG_MS = 30_000;

/** Notices when a vision process that was live sends nothing more. */
export class Pulse {
  private timer?: NodeJS.Timeout;

  constructor(private readonly onNews: (news: 'silent' | 'hung') => void) {}

  /** Call for every message from vision, with whether more must follow. */
  heard(live: boolean): void {
    clearTimeout(this.timer);
    if (!live) return;
    this.timer = setTimeout(() => {
      this.timer = setTimeout(() => this.onNews('hung'), HUNG_MS).unref();
      this.onNews('silent');
    }, SILENT_MS).unref();
  }
}
