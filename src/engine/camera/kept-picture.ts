import { signal } from '@preact/signals-core';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { refuse } from '../../game/refusal';
import type { Picture } from '../../protocol/frames';
import { aboutFile, asFileError, writeAtomically } from '../../storage/disk/files';
import { Saves, type Unsaved } from '../../storage/disk/saves';
import { encodePng, readPicture } from '../../storage/pictures/pictures';
import type { Notify } from '../notices';
import type { VisionLink } from './vision-link';

const KINDS = {
  /** The terrain before deployment, which rules out scenery that looks like a base. */
  'learned-table': { file: 'empty-table', name: 'the learned table', cure: 'Learn the table again.' },
  /** The mat with nothing on it, against which terrain stands out. */
  'bare-mat': { file: 'bare-mat', name: 'the bare mat', cure: 'Show it the bare mat again.' },
} as const;

/** An optional snapshot of the table from above, which lasts through restarts. */
export class KeptPicture {
  readonly picture = signal<Picture>();
  private path = '';
  private changes = 0;
  private readonly saves: Saves;
  /** By path: what the disk has yet to take, or to give up. */
  private readonly unsaved = new Map<string, Picture | undefined>();

  constructor(
    private readonly kind: keyof typeof KINDS,
    private readonly vision: VisionLink,
    private readonly notify: Notify,
    private readonly onUse?: (picture: Picture | undefined) => void,
  ) {
    this.saves = new Saves(KINDS[kind].name, (cause) => notify(kind, cause && `Not saved: ${cause}`));
  }

  get cure(): string {
    return KINDS[this.kind].cure;
  }

  /** Each table has its own. */
  async open(folder: string, tableId: string | undefined): Promise<void> {
    const path = this.pathFor(folder, tableId);
    if (path === this.path) return;
    this.path = path;
    if (this.unsaved.has(path)) return this.use(this.unsaved.get(path));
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
    this.store(path, picture);
  }

  forget(): void {
    this.store(this.path, undefined);
  }

  /** Forgets that of any table. */
  discard(folder: string, tableId: string | undefined): void {
    this.store(this.pathFor(folder, tableId), undefined);
  }

  close(): Promise<Unsaved[]> {
    return this.saves.flush();
  }

  private pathFor(folder: string, tableId: string | undefined): string {
    return join(folder, `${KINDS[this.kind].file}${tableId ? `-${tableId}` : ''}.png`);
  }

  private use(picture: Picture | undefined): void {
    this.changes++;
    this.picture.value = picture;
    this.onUse?.(picture);
  }

  private store(path: string, picture: Picture | undefined): void {
    if (path === this.path) this.use(picture);
    this.unsaved.set(path, picture);
    const write = async (): Promise<void> => {
      await (picture ? writeAtomically(path, await encodePng(picture)) : rm(path, { force: true }));
      if (this.unsaved.get(path) === picture) this.unsaved.delete(path);
    };
    void this.saves.save(() => aboutFile(path, write), path);
  }
}
