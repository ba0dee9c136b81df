import type { ReactNode } from 'react';
import { messageOf } from '../../../protocol/refusal';
import { useEngine } from '../../connection/context';
import { FilePicker } from '../../widgets/FilePicker';
import { showToast } from '../../widgets/Toasts';
import { dataOf } from './file-data';

interface FileButtonProps {
  readonly label: string;
  readonly accept: string;
  readonly type: 'import-layout' | 'open-game';
}

/** Sends a file's bytes, so that the engine reads it exactly as the command line would. */
export function FileButton({ label, accept, type }: FileButtonProps): ReactNode {
  const { send } = useEngine();
  const upload = async (file: File): Promise<void> => {
    const data = await dataOf(file).catch((error: unknown) => showToast(messageOf(error)));
    if (typeof data === 'string') await send({ type, name: file.name, data });
  };
  return <FilePicker label={label} accept={accept} onPick={(file) => void upload(file)} />;
}
