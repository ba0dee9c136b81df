import { useState, type ReactNode } from 'react';
import type { Lack } from '../../rules/doubt/cure';
import { gapsIn } from '../../rules/lists/gaps';
import { send } from '../connection/engine';
import { CommandButton } from '../play/fields/Buttons';
import { LengthEntry, NumberEntry } from '../play/fields/Entry';
import { usePlay } from '../play/use-play';
import { GapsDialog } from './GapsDialog';

/** A field for one number that a list does not give. */
export function LackEntry({ lack: { label, whole, ...gap } }: { lack: Lack }): ReactNode {
  const Field = whole ? NumberEntry : LengthEntry;
  const fill = { type: 'fill-gap', ...gap } as const;
  const profile = usePlay(({ units }) => units.find(({ id }) => id === gap.unit)?.profile);
  const [filling, setFilling] = useState(false);
  const hasMore = gap.field === 'range' && profile && gapsIn(profile).unranged.length > 1;
  return (
    <>
      <Field key={label} label={label} about={gap.unit} onEnter={(value) => void send({ ...fill, value })} />
      {gap.field === 'range' && <CommandButton label="Melee" command={{ ...fill, value: 0 }} />}
      {hasMore && <button onClick={() => setFilling(true)}>All its weapons…</button>}
      {filling && profile && <GapsDialog profile={profile} onClose={() => setFilling(false)} />}
    </>
  );
}
