import type { ReactNode } from 'react';
import type { UnitView } from '../../../play/screens/play-state';
import { pick, send } from '../../connection/engine';
import { Resumed } from '../../lists/Resumed';
import { useDraft } from '../../lists/use-draft';
import { Choice } from '../../widgets/Choice';
import { Dialog } from '../../widgets/Dialog';
import { draftOf, readDraft } from '../fields/profile-draft';
import { ProfileFields } from '../fields/ProfileFields';
import { usePlay } from '../use-play';

/** Edits a unit in this game; its army list is left as it is. */
export function UnitDialog({ unit, onClose }: { unit: UnitView; onClose(): void }): ReactNode {
  const { sides, statistics } = usePlay(pick('sides', 'statistics'));
  const kept = useDraft(`unit:${unit.id}:${unit.profile.name}`, () => ({
    side: unit.side,
    draft: draftOf(unit.profile),
  }));
  const { side, draft } = kept.value;
  const { profile } = readDraft(draft, statistics);
  const save = async (): Promise<void> => {
    const size = profile!.size ?? unit.profile.size;
    if (!(await send({ type: 'edit-unit', unit: unit.id, side, profile: { ...profile!, size } }))) return;
    kept.discard();
    onClose();
  };
  return (
    <Dialog title="Unit profile" onClose={onClose}>
      <Resumed draft={kept} />
      <Choice
        label="Side"
        options={sides.map(({ name }) => [name, name])}
        value={side}
        onChange={(next) => kept.set({ side: next, draft })}
      />
      <ProfileFields draft={draft} onChange={(next) => kept.set({ side, draft: next })} />
      <button className="primary" disabled={!profile} onClick={() => void save()}>
        Save
      </button>
    </Dialog>
  );
}
