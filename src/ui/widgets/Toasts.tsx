import { signal } from '@preact/signals-core';
import { useEffect, useRef, useSyncExternalStore, type ReactNode } from 'react';

const SHOWN_MS = 6000;

const toast = signal<{ readonly message: string }>();
const subscribe = (listener: () => void): (() => void) => toast.subscribe(listener);

/** Shows a short message for a few seconds, in place of the last one. */
export const showToast = (message: string): void => void (toast.value = { message });

export const showFault = ({ message }: Error): void => showToast(message);

export function Toasts(): ReactNode {
  const shown = useSyncExternalStore(subscribe, () => toast.peek());
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!shown) return;
    // Only a popover can rise above an open dialog.
    element.current?.showPopover?.();
    const timer = setTimeout(() => (toast.value = undefined), SHOWN_MS);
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
