import type { ReactNode } from 'react';
import { MAX_GAME_BYTES } from '../../../protocol/kept-games';
import { send } from '../../connection/engine';
import { FilePicker } from '../../widgets/FilePicker';
import { showFault } from '../../widgets/Toasts';
import { dataOf } from './file-data';

interface FileButtonProps {
  readonly label: string;
  readonly accept: string;
  readonly type: 'import-layout' | 'open-game';
}

/** Sends a file's bytes, so that the engine reads it exactly as the command line would. */
export function FileButton({ label, accept, type }: FileButtonProps): ReactNode {
  const upload = (file: File): void =>
    void dataOf(file, type === 'open-game' ? MAX_GAME_BYTES : undefined).then(
      (data) => send({ type, name: file.name, data }),
      showFault,
    );
  return <FilePicker label={label} accept={accept} onPick={upload} />;
}
