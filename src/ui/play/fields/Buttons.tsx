import type { ReactNode } from 'react';
import type { Button } from '../../../play/screens/play-state';
import type { Command } from '../../connection/commands';
import { send } from '../../connection/engine';

export function ButtonRow({ name, children }: { name?: string; children: ReactNode }): ReactNode {
  return (
    <div className="play-buttons" role="group" aria-label={name}>
      {name && <span className="play-group-name">{name}</span>}
      {children}
    </div>
  );
}

/** One button that sends its command. A blocked one can still be tapped: the engine then says why it may not be. */
export function CommandButton({
  command,
  active,
  weight,
  ...pressed
}: Omit<Button, 'command'> & { command: Command }): ReactNode {
  const className = weight === 'main' ? 'primary' : weight === 'blocked' ? 'play-blocked' : undefined;
  return (
    <button className={className} aria-pressed={active} onClick={() => void send(command, pressed)}>
      {pressed.label}
    </button>
  );
}

/** For buttons under a sentence that already says what they are for. */
export const ungrouped = (buttons: readonly Button[]): Button[] => buttons.map(({ group, ...button }) => button);

/** A row for each group of buttons. `children` go at the end of the first row. */
export function Buttons({ buttons, children }: { buttons: readonly Button[]; children?: ReactNode }): ReactNode {
  const groups = [...new Set(buttons.map(({ group }) => group))];
  if (groups.length === 0) return children && <ButtonRow>{children}</ButtonRow>;
  return groups.map((name, i) => (
    <ButtonRow key={name ?? ''} name={name}>
      {buttons.map((button, place) => button.group === name && <CommandButton key={place} {...button} />)}
      {i === 0 && children}
    </ButtonRow>
  ));
}
