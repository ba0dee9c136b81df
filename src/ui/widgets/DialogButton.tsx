import { useState, type ReactNode } from 'react';

interface DialogButtonProps {
  readonly label: ReactNode;
  readonly className?: string;
  children(close: () => void): ReactNode;
}

/** A button, and the dialog that it opens. */
export function DialogButton({ label, className, children }: DialogButtonProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button className={className} onClick={() => setOpen(true)}>
        {label}
      </button>
      {open && children(() => setOpen(false))}
    </>
  );
}
