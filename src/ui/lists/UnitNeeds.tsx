import { useState, type ReactNode } from 'react';
import type { UnitView } from '../../play/screens/play-state';
import { describeGaps } from '../../rules/lists/gaps';
import { GapsDialog } from './GapsDialog';

/** What a unit's list leaves out, to be filled in all at once. It is offered when the unit is chosen, not while it is set up. */
export function UnitNeeds({ unit: { id, profile } }: { unit: UnitView }): ReactNode {
  const [filling, setFilling] = useState<string>();
  const gaps = describeGaps(profile);
  return (
    <>
      {gaps !== '' && (
        <section className="note warn play-note list-need" aria-label="Gaps">
          <p>Not in its list: {gaps}.</p>
          <button onClick={() => setFilling(id)}>Fill in…</button>
        </section>
      )}
      {filling === id && <GapsDialog key={id} profile={profile} onClose={() => setFilling(undefined)} />}
    </>
  );
}
