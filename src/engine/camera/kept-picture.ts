import { signal } from '@preact/signals-core';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { refuse } from '../../game/refusal';
import type { Picture } from '../../protocol/frames';
import { asFileError, writeAtomically } from '../../storage/disk/files';
import { encodePng, readPicture } from '../../storage/pictures/pictures';
import type { Notify } from '../notices';
import type { VisionLink } from './vision-link';

const KINDS = {
  /** The terrain before deployment, which rules out scenery that looks like a base. */
  'learned-table': { file: 'empty-table', cure: 'Learn the table again.' },
  /** The mat with nothing on it, against which terrain stands out. */
  'bare-mat': { file: 'bare-mat', cure: 'Show it the bare mat again.' },
} as const;

/** An optional snapshot of the table from above, which lasts through restarts. */
export class KeptPicture {
  readonly picture = signal<Picture>();
  private path = '';
  private changes = 0;

  constructor(
    private readonly kind: keyof typeof KINDS,
    private readonly vision: VisionLink,
    private readonly notify: Notify,
    private readonly onUse?: (picture: Picture | undefined) => void,
  ) {}

  get cure(): string {
    return KINDS[this.kind].cure;
  }

  /** Each table has its own. */
  async open(folder: string, tableId: string | undefined): Promise<void> {
    const path = join(folder, `${KINDS[this.kind].file}${tableId ? `-${tableId}` : ''}.png`);
    if (path === this.path) return;
    this.path = path;
    const picture = await readPicture(this.path).catch((error: unknown) => {
      const { code, message } = asFileError(this.path, error);
      if (code !== 'ENOENT' && code !== 'ENOTDIR') this.notify(this.kind, `${this.cure} ${message}`);
      return undefined;
    });
    this.use(picture);
  }

  async take(): Promise<void> {
    const { changes, path } = this;
    const picture = await this.vision.inspect({ tool: 'snapshot' });
    if (changes !== this.changes) refuse('stale', 'The set-up changed while the camera was awaited. Try again.');
    this.use(picture);
    this.report(encodePng(picture).then((bytes) => writeAtomically(path, bytes)));
  }

  forget(): void {
    this.use(undefined);
    this.report(rm(this.path, { force: true }));
  }

  private use(picture: Picture | undefined): void {
    this.changes++;
    this.picture.value = picture;
    this.onUse?.(picture);
  }

  private report(saving: Promise<void>): void {
    saving.then(
      () => this.notify(this.kind, undefined),
      (error: unknown) => this.notify(this.kind, `Not saved: ${asFileError(this.path, error).message}`),
    );
  }
}
