import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { pieceSchema } from '../../game/fields';
import type { Memory } from '../../protocol/survey';
import { LAYER_WIDTH } from '../../vision/survey/reading';
import { aboutFile, MAX_TEXT_BYTES, readWith, writeWithin } from '../disk/files';
import { Saves, type Unsaved } from '../disk/saves';
import { parseUpTo } from '../migrations/migrations';

const FORMAT = 1;
/** Each takes about 100 kB of memory, and a few milliseconds in every survey. */
export const MOST_MEMORIES = 1000;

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
  private readonly saves: Saves;

  /** `report` hears why a change is not on disk yet, or that all are. */
  constructor(
    private readonly folder: string,
    report: (cause: string | undefined) => void = () => undefined,
  ) {
    this.saves = new Saves('the collection', report);
  }

  /** Resolves to what was wrong with any files. Those are left as they are. */
  async load(): Promise<string[]> {
    const troubles: string[] = [];
    const names = (await readdir(this.folder).catch(() => [])).filter((name) => name.endsWith('.json'));
    for (const id of names.sort().map((name) => name.slice(0, -'.json'.length))) {
      await readWith(this.pathOf(id), MAX_TEXT_BYTES, (file) => parseUpTo(FORMAT, schema, file)).then(
        (memory) => this.memories.set(id, { id, ...memory }),
        (error: Error) => troubles.push(error.message),
      );
    }
    return troubles;
  }

  all(): Memory[] {
    return [...this.memories.values()];
  }

  get(id: string): Memory | undefined {
    return this.memories.get(id);
  }

  get size(): number {
    return this.memories.size;
  }

  /** Throws if there is no room for a new one. */
  async keep(memory: Memory): Promise<void> {
    const { id, patch, mat, features, ...rest } = memory;
    if (!this.memories.has(id) && this.size >= MOST_MEMORIES)
      throw new Error(`the collection is full, with ${MOST_MEMORIES} pieces and false bases`);
    this.memories.set(id, memory);
    const file = {
      format: FORMAT,
      ...rest,
      patch: { ...patch, pixels: base64(patch.pixels) },
      features: base64(features),
      mat: { ...mat, features: base64(mat.features) },
    };
    await this.inTurn(id, (path) => writeWithin(path, MAX_TEXT_BYTES, JSON.stringify(file)));
  }

  async forget(ids: readonly string[]): Promise<void> {
    const known = ids.filter((id) => this.memories.delete(id));
    await Promise.all(known.map((id) => this.inTurn(id, (path) => rm(path, { force: true }))));
  }

  flush(): Promise<Unsaved[]> {
    return this.saves.flush();
  }

  private pathOf(id: string): string {
    return join(this.folder, `${id}.json`);
  }

  private inTurn(id: string, change: (path: string) => Promise<void>): Promise<void> {
    const path = this.pathOf(id);
    return this.saves.save(() => aboutFile(path, () => change(path)), id);
  }
}
