import { useState, type ReactNode } from 'react';
import type { UnitId } from '../../game/ids';
import type { UnitView } from '../../play/screens/play-state';
import { describeGaps } from '../../rules/lists/gaps';
import { useUnit } from '../play/use-play';
import { GapsDialog } from './GapsDialog';

interface Need {
  readonly name: string;
  readonly text: string;
  readonly label: string;
  meet(): void;
}

/**
 * What a unit from a list builder still needs, one thing at a time. It is asked when the unit is chosen, and not while it
 * is set up.
 */
export function UnitNeeds({ unit, onPointOut }: { unit: UnitView; onPointOut?(): void }): ReactNode {
  const [filling, setFilling] = useState<UnitId>();
  const { profile, asking } = unit;
  const gaps = describeGaps(profile);
  const fill = (id: UnitId, text: string): Need => ({
    name: 'Gaps',
    text,
    label: 'Fill in…',
    meet: () => setFilling(id),
  });
  const unfound = `Not yet pointed out: ${asking.map(({ name }) => name).join(', ')}.`;
  const need =
    (gaps !== '' && fill(unit.id, `Not in its list: ${gaps}.`)) ||
    (profile.game &&
      onPointOut &&
      asking.length > 0 && { name: 'Special models', text: unfound, label: 'Point out', meet: onPointOut });
  const filled = useUnit(filling);
  return (
    <>
      {need && (
        <section className="note warn play-note list-need" aria-label={need.name}>
          <p>{need.text}</p>
          <button onClick={need.meet}>{need.label}</button>
        </section>
      )}
      {filled && <GapsDialog key={filled.id} profile={filled.profile} onClose={() => setFilling(undefined)} />}
    </>
  );
}
