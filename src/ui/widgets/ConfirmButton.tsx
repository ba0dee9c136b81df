import { useState, type ReactNode } from 'react';
import { Dialog } from './Dialog';

interface ConfirmButtonProps {
  readonly label: string;
  /** Without one, there is nothing to lose and a press acts at once. */
  readonly question?: string;
  /** The button that goes ahead, in the question's own words. */
  readonly yes: string;
  onConfirm(): void;
}

/** A button that asks first. The browser's own `confirm` leaves text fields dead in Electron on Windows. */
export function ConfirmButton({ label, question, yes, onConfirm }: ConfirmButtonProps): ReactNode {
  const [asked, setAsked] = useState<string>();
  const close = (): void => setAsked(undefined);
  return (
    <>
      <button onClick={() => (question ? setAsked(question) : onConfirm())}>{label}</button>
      {asked && (
        <Dialog title={label} onClose={close}>
          <p className="question">{asked}</p>
          <div className="row">
            <button className="primary" onClick={() => (close(), onConfirm())}>
              {yes}
            </button>
            <button onClick={close}>Cancel</button>
          </div>
        </Dialog>
      )}
    </>
  );
}
