import type { ReactNode } from 'react';
import { send, useHost } from '../connection/engine';
import { TextForm } from '../widgets/TextForm';
import { useKept } from '../widgets/use-kept';

/** Points the app at a folder of other ONNX files, such as ones trained on the player's own table. */
export function DetectorChooser(): ReactNode {
  const { modelsFolder, state } = useHost((state) => state.vision);
  const [folder = modelsFolder ?? '', setFolder] = useKept('folder of another detector');
  return (
    <TextForm
      label="Folder of another detector"
      value={folder}
      onChange={setFolder}
      onSubmit={() => void send({ type: 'use-models', folder })}
    >
      <button>{state === 'fault' && !folder.trim() ? 'Try again' : 'Load'}</button>
      {modelsFolder && (
        <button type="button" onClick={() => (setFolder(''), void send({ type: 'use-models' }))}>
          Use the built-in one
        </button>
      )}
    </TextForm>
  );
}

export function DetectorFault(): ReactNode {
  const vision = useHost((state) => state.vision);
  return (
    vision.state === 'fault' && (
      <div className="banner bad" role="alert">
        <span>Miniatures cannot be found. {vision.message}</span>
        <DetectorChooser />
      </div>
    )
  );
}
