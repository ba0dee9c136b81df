import { useEffect, useRef, type MouseEvent, type ReactNode } from 'react';

interface DialogProps {
  readonly title: string;
  onClose(): void;
  readonly children: ReactNode;
}

/** The backdrop's events name the dialog itself, but so do its scroll bar's. */
function isOnBackdrop({ target, currentTarget, clientX: x, clientY: y }: MouseEvent): boolean {
  const { left, right, top, bottom } = currentTarget.getBoundingClientRect();
  return target === currentTarget && (x < left || x > right || y < top || y > bottom);
}

/** A modal sheet; Escape, the cross or a tap outside closes it. */
export function Dialog({ title, onClose, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const pressedOutside = useRef(false);
  useEffect(() => dialog.current?.showModal(), []);
  // A field that takes effect when it is left would otherwise go with its text.
  const leaveField = (): void => dialog.current?.querySelector<HTMLElement>(':focus')?.blur();
  const close = (): void => {
    leaveField();
    onClose();
  };
  return (
    <dialog
      className="dialog"
      ref={dialog}
      aria-label={title}
      onCancel={({ target }) => target === dialog.current && leaveField()}
      onClose={({ target }) => target === dialog.current && onClose()}
      onPointerDown={(event) => (pressedOutside.current = isOnBackdrop(event))}
      // Closing any sooner would let the rest of the tap through to what lies beneath.
      // The second half of a double click that opened it does not close it, however slow.
      onClick={(event) => pressedOutside.current && event.detail < 2 && isOnBackdrop(event) && close()}
    >
      <header>
        <h2>{title}</h2>
        <button className="quiet" aria-label="Close" onClick={close}>
          ✕
        </button>
      </header>
      <div className="stack">{children}</div>
    </dialog>
  );
}
