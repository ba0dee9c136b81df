import { MAX_FILE_BYTES } from '../../../protocol/lists';

/** A file's bytes in base64, for a command. Rejects with an error that is fit to show. */
export function dataOf(file: File, maxBytes = MAX_FILE_BYTES): Promise<string> {
  return new Promise((resolve, reject) => {
    const fail = (cause: string): void => reject(new Error(`${file.name}: ${cause}`));
    if (file.size > maxBytes) return fail(`the file is over the limit of ${maxBytes / 2 ** 20} MB`);
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(';base64,')[1] ?? '');
    reader.onerror = () => fail('the file could not be read');
    reader.readAsDataURL(file);
  });
}
