import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { aboutFile, MAX_TEXT_BYTES, readWith, writeAtomically, type FileError } from '../disk/files';
import { conform, decodeJson } from '../disk/json';

const FORMAT = 1;
const OWNER_ONLY = 0o600;

const linkSchema = z.object({
  token: z.base64url().min(22),
  address: z.ipv4(),
  port: z.int().min(1).max(65535),
  /** Milliseconds since 1970. */
  endsAt: z.number(),
});
/** What lets the players' phones in, and where. */
export type PhoneLink = z.infer<typeof linkSchema>;

const fileSchema = linkSchema.extend({ format: z.literal(FORMAT) });

/** Exists only while phones may join. Unlike other saves it keeps no earlier version, which would hold a revoked token. */
export class PhoneLinkFile {
  private readonly path: string;

  constructor(dataFolder: string) {
    this.path = join(dataFolder, 'phones.json');
  }

  /** Rejects with a FileError if there is a file that cannot be read. */
  load(): Promise<PhoneLink | undefined> {
    const reading = readWith(this.path, MAX_TEXT_BYTES, (bytes) => conform(fileSchema, decodeJson(bytes)));
    return reading.catch((error: FileError) => (error.isAbsent ? undefined : Promise.reject(error)));
  }

  save(link: PhoneLink | undefined): Promise<void> {
    return aboutFile(this.path, async () => {
      // Removing works on a full disk too, so the old token goes even if the new one cannot be written.
      await rm(this.path, { force: true });
      if (link) await writeAtomically(this.path, `${JSON.stringify({ ...link, format: FORMAT })}\n`, OWNER_ONLY);
    });
  }
}
