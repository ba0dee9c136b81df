import AdmZip from 'adm-zip';
import { MAX_TEXT_BYTES, MEGABYTE } from '../disk/files';

const MOST_ENTRIES = 100;

export const isZip = (bytes: Uint8Array): boolean => bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] ?? 9) < 9;

function unlessDamaged<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new Error('its zip is damaged or cut off; export it again', { cause: error });
  }
}

/** The roster or catalogue in a zip. Unpacking stops at the size that the zip states, so a false one does no harm. */
export function unzipList(bytes: Uint8Array): Uint8Array {
  const zip = unlessDamaged(() => new AdmZip(Buffer.from(bytes)));
  if (zip.getEntryCount() > MOST_ENTRIES)
    throw new Error(`its zip holds over ${MOST_ENTRIES} files, which is the limit`);
  const files = unlessDamaged(() => zip.getEntries()).filter(
    ({ isDirectory, entryName }) => !isDirectory && !entryName.startsWith('__MACOSX/'),
  );
  if (files.some(({ entryName }) => /^(xl\/|content\.xml$)/.test(entryName))) {
    throw new Error('this is a spreadsheet or document; save the sheet as CSV');
  }
  const lists = files.length === 1 ? files : files.filter(({ entryName }) => /\.(ros|cat|gst)$/i.test(entryName));
  if (lists.length !== 1)
    throw new Error(`its zip holds ${lists.length || 'no'} rosters or catalogues, and should hold one`);
  const { size, flags } = lists[0]!.header;
  if (flags & 1) throw new Error('its zip is locked with a password');
  if (size > MAX_TEXT_BYTES) {
    throw new Error(
      `it unpacks to ${Math.ceil(size / MEGABYTE)} MB, over the limit of ${MAX_TEXT_BYTES / MEGABYTE} MB`,
    );
  }
  return size === 0 ? new Uint8Array() : unlessDamaged(() => lists[0]!.getData());
}
