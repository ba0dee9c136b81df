import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { pieceSchema } from '../../game/fields';
import type { Memory } from '../../protocol/survey';
import { LAYER_WIDTH } from '../../vision/survey/reading';
import { aboutFile, MEGABYTE, readWith, writeAtomically } from '../disk/files';
import { parseUpTo } from '../migrations/migrations';

const FORMAT = 1;
/** Each takes about 100 kB, and a few hundredths of a second in every survey. */
export const MOST_MEMORIES = 100;
const MAX_BYTES = 4 * MEGABYTE;

const inches = z.number().min(-1000).max(1000);
const point = z.tuple([inches, inches]);
const bytes = z.base64().transform((text) => new Uint8Array(Buffer.from(text, 'base64')));
const features = bytes.transform(({ buffer }) => new Int8Array(buffer));
const schema = z
  .object({
    piece: pieceSchema.optional(),
    outline: z.array(point).min(3),
    height: inches.min(0),
    eye: z.tuple([inches, inches, inches.min(1)]),
    patch: z.object({ corner: point, width: z.int().min(1), pixels: bytes }),
    spots: z.array(point).min(1),
    features,
    mat: z.object({ colour: z.tuple([z.number(), z.number(), z.number()]), features }),
  })
  .refine(
    ({ patch, spots, features }) =>
      features.length === spots.length * LAYER_WIDTH && patch.pixels.length % (3 * patch.width) === 0,
    'its picture or its features are cut short',
  );

const base64 = ({ buffer, byteOffset, byteLength }: Uint8Array | Int8Array): string =>
  Buffer.from(buffer, byteOffset, byteLength).toString('base64');

/** The pieces and false bases that the players have corrected: one file each, named so that the oldest sorts first. */
export class Collection {
  private readonly memories = new Map<string, Memory>();
  private writing: Promise<unknown> = Promise.resolve();

  constructor(private readonly folder: string) {}

  /** Resolves to what was wrong with any files. Those are left as they are. */
  async load(): Promise<string[]> {
    const troubles: string[] = [];
    const names = (await readdir(this.folder).catch(() => [])).filter((name) => name.endsWith('.json'));
    for (const id of names.sort().map((name) => name.slice(0, -'.json'.length))) {
      await readWith(this.pathOf(id), MAX_BYTES, (file) => parseUpTo(FORMAT, schema, file)).then(
        (memory) => this.memories.set(id, { id, ...memory }),
        (error: Error) => troubles.push(error.message),
      );
    }
    return troubles;
  }

  all(): Memory[] {
    return [...this.memories.values()];
  }

  get size(): number {
    return this.memories.size;
  }

  /** Past `MOST_MEMORIES`, the oldest is forgotten. */
  async keep(memory: Memory): Promise<void> {
    const { id, patch, mat, features, ...rest } = memory;
    this.memories.set(id, memory);
    const file = {
      format: FORMAT,
      ...rest,
      patch: { ...patch, pixels: base64(patch.pixels) },
      features: base64(features),
      mat: { ...mat, features: base64(mat.features) },
    };
    await this.inTurn(id, (path) => writeAtomically(path, JSON.stringify(file)));
    await this.forget([...this.memories.keys()].slice(0, -MOST_MEMORIES));
  }

  async forget(ids: readonly string[]): Promise<void> {
    const known = ids.filter((id) => this.memories.delete(id));
    await Promise.all(known.map((id) => this.inTurn(id, (path) => rm(path, { force: true }))));
  }

  /** Resolves when no write is under way. */
  async settled(): Promise<void> {
    await this.writing;
  }

  private pathOf(id: string): string {
    return join(this.folder, `${id}.json`);
  }

  private inTurn(id: string, change: (path: string) => Promise<void>): Promise<void> {
    const path = this.pathOf(id);
    const done = this.writing.then(() => aboutFile(path, () => change(path)));
    this.writing = done.catch(() => undefined);
    return done;
  }
}
