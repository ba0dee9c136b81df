import type { ReactNode } from 'react';
import type { Lack } from '../../rules/doubt/cure';
import { send } from '../connection/engine';
import { CommandButton } from '../play/fields/Buttons';
import { LengthEntry, NumberEntry } from '../play/fields/Entry';

/** A field for one number that a list does not give. */
export function LackEntry({ lack: { label, whole, ...gap } }: { lack: Lack }): ReactNode {
  const Field = whole ? NumberEntry : LengthEntry;
  const fill = { type: 'fill-gap', ...gap } as const;
  return (
    <>
      <Field key={label} label={label} about={gap.unit} onEnter={(value) => void send({ ...fill, value })} />
      {gap.field === 'range' && <CommandButton label="Melee" command={{ ...fill, value: 0 }} />}
    </>
  );
}
