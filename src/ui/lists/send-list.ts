import { LIST_PART, type ListPreview } from '../../protocol/lists';
import { messageOf } from '../../protocol/refusal';
import { client, isHost } from '../connection/engine';
import { dataOf } from '../play/fields/file-data';

/** A phone may send only so many messages a second. */
const PHONE_PAUSE_MS = 80;

export interface ReadList extends ListPreview {
  /** What the engine knows it by. */
  readonly id: string;
}

/** Has the engine read a file, exactly as the command line would. Throws an error that is fit to show. */
async function sendList(file: File, signal: AbortSignal): Promise<ReadList> {
  const [whole, list] = [await dataOf(file), crypto.getRandomValues(new Uint32Array(3)).join('-')];
  const size = isHost ? Math.max(1, whole.length) : LIST_PART;
  for (let part = 0; ; part++) {
    signal.throwIfAborted();
    const [data, last] = [whole.slice(part * size, (part + 1) * size), (part + 1) * size >= whole.length];
    const command = { type: 'read-list', list, name: file.name.slice(-255), part, last, data } as const;
    const preview = await client.ask(command);
    if (preview) return { ...preview, id: list };
    await new Promise((resolve) => setTimeout(resolve, PHONE_PAUSE_MS));
  }
}

export interface Outcome {
  readonly list?: ReadList;
  readonly fault?: string;
}

export const readList = (file: File, signal: AbortSignal): Promise<Outcome> =>
  sendList(file, signal).then(
    (list) => ({ list }),
    (error: unknown) => ({ fault: messageOf(error) }),
  );
