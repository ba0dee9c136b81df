import { useEffect, useRef, useSyncExternalStore, type ReactNode } from 'react';

const SHOWN_MS = 6000;

let toast: { readonly message: string } | undefined;
const listeners = new Set<() => void>();

function setToast(next: typeof toast): void {
  toast = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Shows a short message for a few seconds, in place of the last one. */
export const showToast = (message: string): void => setToast({ message });

export const showFault = ({ message }: Error): void => showToast(message);

export function Toasts(): ReactNode {
  const shown = useSyncExternalStore(subscribe, () => toast);
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!shown) return;
    // Only a popover can rise above an open dialog.
    element.current?.showPopover?.();
    const timer = setTimeout(() => setToast(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    shown && (
      <div className="toast" role="alert" popover="manual" ref={element}>
        {shown.message}
      </div>
    )
  );
}
