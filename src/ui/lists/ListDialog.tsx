import { useMemo, useState, type ReactNode } from 'react';
import { sameSide } from '../../game/units/units';
import { capitalised } from '../../game/words/wording';
import { pick, send } from '../connection/engine';
import { ButtonRow } from '../play/fields/Buttons';
import { usePlay } from '../play/use-play';
import { Dialog } from '../widgets/Dialog';
import { FilePicker } from '../widgets/FilePicker';
import { Spinner } from '../widgets/Spinner';
import { showToast } from '../widgets/Toasts';
import { useAnswer } from '../widgets/use-answer';
import { ListPreview } from './ListPreview';
import './lists.css';
import { ManyFiles } from './ManyFiles';
import { readList, type ReadList } from './send-list';
import { useDraft } from './use-draft';

const TYPING_PAUSE_MS = 250;

/** What a player has brought, and the side that they brought it for. */
export interface Brought {
  readonly files?: readonly File[];
  readonly side?: string;
}

export const pastedFile = (text: string): File => new File([text], 'Pasted list');

function Actions({
  list,
  side,
  onTaken,
}: {
  list: ReadList;
  side?: string;
  onTaken(fielded: boolean): void;
}): ReactNode {
  const { sides, units, ruleset, rulesets } = usePlay(pick('sides', 'units', 'ruleset', 'rulesets'));
  const [switching, setSwitching] = useState(true);
  const [army] = list.armies.length === 1 ? list.armies : [];
  const isFree = (name: string): boolean => !units.some((unit) => sameSide(unit, { side: name }));
  const likeliest =
    side ??
    sides
      .toSorted((a, b) => Number(b.name === army?.side) - Number(a.name === army?.side))
      .find(({ name }) => isFree(name))?.name;
  const own =
    units.length === 0 ? rulesets.find(({ id }) => id !== ruleset.id && id === army?.units[0]?.game) : undefined;
  const take = async (to?: string): Promise<void> => {
    if (await send({ type: 'take-list', list: list.id, side: to, ruleset: switching ? own?.id : undefined }))
      onTaken(to !== undefined);
  };
  return (
    <div className="list-actions">
      {own && (
        <label className="list-check">
          <input type="checkbox" checked={switching} onChange={({ target }) => setSwitching(target.checked)} />
          Change the rules to {own.name}
        </label>
      )}
      <ButtonRow>
        {(army ? sides : []).map(({ name }) => (
          <button key={name} className={name === likeliest ? 'primary' : undefined} onClick={() => void take(name)}>
            {isFree(name) ? 'Field for' : 'Add to'} {capitalised(name)}
          </button>
        ))}
        <button className={army ? undefined : 'primary'} onClick={() => void take()}>
          {list.armies.length === 0 ? 'Remember these' : army ? 'Only save' : 'Save these armies'}
        </button>
      </ButtonRow>
    </div>
  );
}

interface ListDialogProps {
  readonly brought: Brought;
  onBring(brought: Brought): void;
  onFielded(): void;
  onClose(): void;
}

/** Takes a list by paste or file, and shows how it is read before anything is saved. */
export function ListDialog({ brought: { files, side }, onBring, onFielded, onClose }: ListDialogProps): ReactNode {
  const draft = useDraft('pasted-list', () => '');
  // A new file after each catalogue, so that the list is read again with what that taught.
  const pasted = useMemo(
    () => (!files && draft.value.trim() ? pastedFile(draft.value) : undefined),
    [files, draft.value],
  );
  const isWaiting = draft.value.trim() !== '';
  const many = files && files.length > 1 ? files : undefined;
  const shown = many ? undefined : (files?.[0] ?? pasted);
  const { list, fault } = useAnswer(shown, files ? 0 : TYPING_PAUSE_MS, readList) ?? {};
  const onTaken = (fielded: boolean): void => {
    if (!files) draft.discard();
    if (fielded) onFielded();
    else
      showToast(
        list!.armies.length > 0
          ? `Saved: ${list!.armies.map(({ name }) => name).join(', ')}.`
          : 'Its statistics are remembered.',
      );
    // A catalogue is often brought for the list that is waiting in the box.
    if (list!.armies.length === 0 && files && isWaiting) onBring({ side });
    else onClose();
  };
  return (
    <Dialog title="Add a list" onClose={onClose}>
      {!files && (
        <textarea
          className="list-paste"
          aria-label="Paste a list"
          placeholder="Paste a list from the Warhammer apps, New Recruit or Army Forge"
          rows={pasted ? 3 : 6}
          spellCheck={false}
          value={draft.value}
          // The dialog focuses the field with this attribute, which React does not write.
          ref={(box) => box?.setAttribute('autofocus', '')}
          onChange={({ target }) => draft.set(target.value)}
        />
      )}
      <ButtonRow>
        <FilePicker label="Choose a file…" multiple onPick={(...picked) => onBring({ side, files: picked })} />
        {files && <button onClick={() => onBring({ side })}>Paste instead</button>}
        {!files && pasted && <button onClick={draft.discard}>Clear</button>}
        {!files && !pasted && (
          <small className="muted">Rosters, catalogues, CSV or JSON, one or many. You can also drop them here.</small>
        )}
      </ButtonRow>
      {fault && (
        <p className="note bad" role="alert">
          {fault}
        </p>
      )}
      {shown && !list && !fault && <Spinner>Reading…</Spinner>}
      {many && (
        <ManyFiles
          files={many}
          onAdded={(army) => (army || isWaiting ? onBring({ side, files: army && [army] }) : onClose())}
        />
      )}
      {list && <ListPreview {...list} />}
      {list && <Actions {...{ list, side, onTaken }} />}
    </Dialog>
  );
}
