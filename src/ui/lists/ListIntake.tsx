import { useEffect, useState, type ReactNode } from 'react';
import { ListDialog, pastedFile, type Brought } from './ListDialog';

const requests = new EventTarget();

/** Opens the dialog, from wherever on the play screen. */
export const addList = (brought: Brought = {}): void =>
  void requests.dispatchEvent(new CustomEvent('add', { detail: brought }));

const isTyping = ({ target }: Event): boolean =>
  target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
const holdsFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes('Files') ?? false;

/** Takes a list that is dropped or pasted anywhere on the play screen. */
export function ListIntake({ onFielded }: { onFielded(): void }): ReactNode {
  const [brought, setBrought] = useState<Brought>();
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    const bring = (event: Event, data: DataTransfer | null): void => {
      const text = data?.getData('text/plain') ?? '';
      const files = [...(data?.files ?? [])];
      if (files.length === 0 && text.includes('\n') && !isTyping(event)) files.push(pastedFile(text));
      if (files.length === 0) return;
      event.preventDefault();
      setBrought((before) => ({ ...before, files }));
    };
    const onDragOver = (event: DragEvent): void => {
      // Otherwise the browser would leave the game to show the file.
      if (holdsFiles(event) || !isTyping(event)) event.preventDefault();
      setHovering(holdsFiles(event));
    };
    const onDrop = (event: DragEvent): void => {
      setHovering(false);
      bring(event, event.dataTransfer);
    };
    requests.addEventListener('add', (event) => setBrought((event as CustomEvent<Brought>).detail), { signal });
    window.addEventListener('paste', (event) => bring(event, event.clipboardData), { signal });
    window.addEventListener('dragover', onDragOver, { signal });
    window.addEventListener('dragleave', ({ relatedTarget }) => relatedTarget ?? setHovering(false), { signal });
    window.addEventListener('drop', onDrop, { signal });
    return () => stop.abort();
  }, []);
  if (brought)
    return <ListDialog {...{ brought, onFielded }} onBring={setBrought} onClose={() => setBrought(undefined)} />;
  return hovering && <div className="list-drop">Drop army lists or catalogues</div>;
}
