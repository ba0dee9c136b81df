import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { copyFile, mkdir, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { messageOf } from '../../protocol/refusal';
import { aboutFile, asFileError, FileError } from '../disk/files';
import { weightsFolder } from '../disk/locations';
import { downloadByNode, type Download } from './download';

/** A file on the model hub. */
export interface Published {
  readonly repository: string;
  /** A commit, since a branch may move on to other weights. */
  readonly revision: string;
  readonly file: string;
  readonly bytes: number;
  readonly sha256: string;
}

export const BACKBONE: Published = {
  repository: 'facebook/dinov2-small',
  revision: 'ed25f3a31f01632728cabb09d1542f84ab7b0056',
  file: 'model.safetensors',
  bytes: 88_249_960,
  sha256: 'ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1',
};

interface Fetching {
  readonly download?: Download;
  readonly signal?: AbortSignal;
  onProgress?(share: number): void;
}

const sizeOf = (path: string): Promise<number> =>
  stat(path).then(
    ({ size }) => size,
    () => 0,
  );

async function hashOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

/** Others' weights, which Tablesight uses unchanged and does not ship. Nothing else in it goes online. */
export class Weights {
  readonly path: string;
  readonly address: string;
  /** Every survey asks, and the file is read again only once it has changed. */
  private hashed?: { readonly ctimeNs: bigint; readonly hash: string };
  private readonly unfinished: string;

  constructor(
    private readonly folder = weightsFolder(),
    private readonly published = BACKBONE,
    hub = process.env.HF_ENDPOINT ?? 'https://huggingface.co',
  ) {
    this.path = join(folder, `${published.repository.split('/').at(-1)}.safetensors`);
    this.unfinished = `${this.path}.part`;
    this.address = `${hub}/${published.repository}/resolve/${published.revision}/${published.file}`;
  }

  /** The file's path, if it is there. Throws if it is damaged, since the networks would run on it all the same. */
  async find(): Promise<string | undefined> {
    if ((await sizeOf(this.path)) === 0) return undefined;
    const { ctimeNs } = await aboutFile(this.path, () => stat(this.path, { bigint: true }));
    if (this.hashed?.ctimeNs !== ctimeNs)
      this.hashed = { ctimeNs, hash: await aboutFile(this.path, () => hashOf(this.path)) };
    if (this.hashed.hash === this.published.sha256) return this.path;
    throw new FileError(this.path, 'the survey’s weights are damaged; fetch them again with `tablesight models`');
  }

  /** Goes on from where an earlier attempt stopped. */
  async fetch(options: Fetching = {}): Promise<void> {
    await aboutFile(this.folder, () => mkdir(this.folder, { recursive: true }));
    const resumes = (await sizeOf(this.unfinished)) > 0;
    await this.fetchRest(options);
    // What the earlier attempt left may not have been the weights at all.
    if (resumes && (await hashOf(this.unfinished)) !== this.published.sha256) {
      await rm(this.unfinished);
      await this.fetchRest(options);
    }
    await this.accept(this.address);
  }

  private async fetchRest({ download = downloadByNode, onProgress, signal }: Fetching): Promise<void> {
    const { bytes } = this.published;
    let held = await sizeOf(this.unfinished);
    try {
      if (held < bytes) {
        const response = await download(this.address, { headers: { range: `bytes=${held}-` }, signal });
        if (!response.ok || !response.body) throw new Error(`the hub answered ${response.status}`);
        if (/html|^text\//i.test(response.headers.get('content-type') ?? ''))
          throw new Error('a web page came in place of the weights, so this network blocks them or wants a sign-in');
        if (response.status !== 206) held = 0;
        const file = createWriteStream(this.unfinished, { flags: held > 0 ? 'a' : 'w' });
        const counted = async function* (chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
          for await (const chunk of chunks) {
            yield chunk;
            if ((held += chunk.length) > bytes) return;
            onProgress?.(held / bytes);
          }
        };
        await pipeline(response.body, counted, file, { signal });
      }
      if (held < bytes) throw new Error('the connection ended early');
    } catch (error) {
      const { cause, syscall } = error as NodeJS.ErrnoException;
      if (syscall === 'open' || syscall === 'write') throw asFileError(this.unfinished, error);
      throw new FileError(this.address, `${messageOf(cause ?? error)}. Try again: it goes on from where it stopped`);
    }
  }

  /** `place` is the file, or a folder that holds it under its published name or ours. */
  async takeFrom(place: string): Promise<void> {
    const paths = [join(place, this.published.file), new Weights(place, this.published).path, place];
    const sizes = await Promise.all(paths.map(sizeOf));
    const path = paths[sizes.indexOf(this.published.bytes)];
    if (!path) {
      const { file, repository, bytes } = this.published;
      throw new FileError(place, `it does not hold the ${file} of ${repository}, which has ${bytes} bytes`);
    }
    await aboutFile(this.folder, () => mkdir(this.folder, { recursive: true }));
    await aboutFile(path, () => copyFile(path, this.unfinished));
    await this.accept(path);
  }

  private async accept(source: string): Promise<void> {
    if ((await hashOf(this.unfinished)) === this.published.sha256) return rename(this.unfinished, this.path);
    await rm(this.unfinished);
    throw new FileError(source, 'its SHA-256 hash is not that of the weights that Tablesight uses, so it was not kept');
  }
}
