import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { refuse } from '../../game/refusal';
import type { Picture } from '../../protocol/frames';
import { asFileError, writeAtomically } from '../../storage/disk/files';
import { encodePng, readPicture } from '../../storage/pictures/pictures';
import type { PlayHost } from '../play-session';
import type { VisionLink } from './vision-link';

const KINDS = {
  /** The terrain before deployment, which rules out scenery that looks like a base. */
  'learned-table': { file: 'empty-table.png', cure: 'Learn the table again.' },
  /** The mat with nothing on it, against which terrain stands out. */
  'bare-mat': { file: 'bare-mat.png', cure: 'Show it the bare mat again.' },
} as const;

/** An optional snapshot of the table from above, which lasts through restarts. */
export class KeptPicture {
  picture?: Picture;
  private path = '';
  private changes = 0;

  constructor(
    private readonly kind: keyof typeof KINDS,
    private readonly vision: VisionLink,
    private readonly notify: PlayHost['notify'],
    private readonly onUse?: (picture: Picture | undefined) => void,
  ) {}

  async open(folder: string): Promise<void> {
    const { file, cure } = KINDS[this.kind];
    this.path = join(folder, file);
    const picture = await readPicture(this.path).catch((error: unknown) => {
      const { code, message } = asFileError(this.path, error);
      if (code !== 'ENOENT' && code !== 'ENOTDIR') this.notify(this.kind, `${cure} ${message}`);
      return undefined;
    });
    this.use(picture);
  }

  async take(): Promise<void> {
    const { changes } = this;
    const picture = await this.vision.inspect({ tool: 'snapshot' });
    if (changes !== this.changes) refuse('stale', 'The set-up changed while the camera was awaited. Try again.');
    this.use(picture);
    this.report(encodePng(picture).then((bytes) => writeAtomically(this.path, bytes)));
  }

  forget(): void {
    this.use(undefined);
    this.report(rm(this.path, { force: true }));
  }

  private use(picture: Picture | undefined): void {
    this.changes++;
    this.picture = picture;
    this.onUse?.(picture);
  }

  private report(saving: Promise<void>): void {
    saving.then(
      () => this.notify(this.kind, undefined),
      (error: unknown) => this.notify(this.kind, `Not saved: ${asFileError(this.path, error).message}`),
    );
  }
}
