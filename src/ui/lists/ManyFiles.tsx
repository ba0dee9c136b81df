import { useEffect, useState, type ReactNode } from 'react';
import { plural } from '../../game/words/wording';
import { MOST_FILES } from '../../protocol/lists';
import { send } from '../connection/engine';
import { Spinner } from '../widgets/Spinner';
import { showToast } from '../widgets/Toasts';
import { readList, type Outcome, type ReadList } from './send-list';

const summaryOf = ({ format, armies, teaches }: ReadList): string =>
  armies.length > 0 || !teaches
    ? armies.map(({ name, units }) => `${name}, ${plural(units.length, 'unit')}`).join(' · ')
    : `${format}: ${plural(teaches.units, 'unit')}, ${plural(teaches.weapons, 'weapon')}`;

/** The outcomes so far. Files are read one at a time, since each may be megabytes. */
function useOutcomes(files: readonly File[]): readonly Outcome[] {
  const [read, setRead] = useState({ files, outcomes: [] as Outcome[] });
  useEffect(() => {
    const stop = new AbortController();
    void (async () => {
      const outcomes: Outcome[] = [];
      for (const file of files.length > MOST_FILES ? [] : files) {
        outcomes.push(await readList(file, stop.signal));
        if (stop.signal.aborted) return;
        setRead({ files, outcomes: [...outcomes] });
      }
    })();
    return () => stop.abort();
  }, [files]);
  return read.files === files ? read.outcomes : [];
}

/** Adds several files in one go. If just one of them is an army, `onAdded` gets it, to be looked over as any list. */
export function ManyFiles({ files, onAdded }: { files: readonly File[]; onAdded(army?: File): void }): ReactNode {
  const outcomes = useOutcomes(files);
  const [taken, setTaken] = useState<readonly string[]>([]);
  const [adding, setAdding] = useState(false);
  if (files.length > MOST_FILES)
    return (
      <p className="note bad" role="alert">
        These are {files.length} files, over the limit of {MOST_FILES} at a time.
      </p>
    );
  const armies = files.filter((_, i) => outcomes[i]?.list?.armies.length);
  const army = armies.length === 1 ? armies[0] : undefined;
  const lists = outcomes.flatMap(({ list }, i) => (list && files[i] !== army ? list : []));
  const add = async (): Promise<void> => {
    setAdding(true);
    for (const { id } of lists.filter((list) => !taken.includes(list.id))) {
      if (!(await send({ type: 'take-list', list: id }))) return setAdding(false);
      setTaken((before) => [...before, id]);
    }
    if (lists.length > 0) showToast(`Added ${plural(lists.length, 'file')}.`);
    onAdded(army);
  };
  return (
    <>
      <ul className="list list-units" aria-label="Files">
        {outcomes.map(({ list, fault }, i) => (
          <li key={i} aria-label={files[i]!.name}>
            <b>{files[i]!.name}</b>
            {list && <small className="muted">{taken.includes(list.id) ? 'Added' : summaryOf(list)}</small>}
            {list?.warnings.map((warning) => (
              <small key={warning} className="list-gap">
                {warning}
              </small>
            ))}
            {fault && <small className="list-fault">Left out: {fault.replace(`${files[i]!.name}: `, '')}</small>}
          </li>
        ))}
      </ul>
      {outcomes.length < files.length ? (
        <Spinner>
          Reading {outcomes.length + 1} of {files.length}…
        </Spinner>
      ) : (
        <div className="list-actions stack">
          <button className="primary" disabled={adding || (lists.length === 0 && !army)} onClick={() => void add()}>
            {[
              (lists.length > 0 || !army) && `Add ${plural(lists.length, 'file')}`,
              army && `${lists.length > 0 ? 'then look' : 'Look'} at the army`,
            ]
              .filter(Boolean)
              .join(', ')}
          </button>
        </div>
      )}
    </>
  );
}
