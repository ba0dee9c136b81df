import { useEffect, useRef, type ReactNode } from 'react';
import type { UnitId } from '../../game/ids';
import { usePlay } from '../play/use-play';
import { showToast } from '../widgets/Toasts';
import { useKept } from '../widgets/use-kept';

const useOddities = (): { id: string; unit: UnitId; text: string }[] =>
  usePlay(({ units }) =>
    units.flatMap(({ id, oddities }) => oddities.map(({ key, text }) => ({ id: `${id} ${key}`, unit: id, text }))),
  );

/** Warns where a unit on the table does not agree with its list, until that is mended or accepted. */
export function Oddities({ onMend }: { onMend(unit: UnitId): void }): ReactNode {
  const [accepted = [], setAccepted] = useKept<string[]>(`oddities of ${usePlay(({ game }) => game)}`);
  return useOddities()
    .filter(({ id }) => !accepted.includes(id))
    .map(({ id, unit, text }) => (
      <section key={id} className="note bad play-note" aria-label="Warning">
        <p>{text}</p>
        <button onClick={() => onMend(unit)}>Mend</button>
        <button onClick={() => setAccepted([...accepted, id])}>It is right</button>
      </section>
    ));
}

/** For while the warnings are out of view: one that arises, as by a correction of the table, is told at once. */
export function OddityToasts(): ReactNode {
  const oddities = useOddities();
  const told = useRef(oddities);
  useEffect(() => {
    const fresh = oddities.find(({ id }) => !told.current.some((one) => one.id === id));
    told.current = oddities;
    if (fresh) showToast(fresh.text);
  }, [oddities]);
  return null;
}
