import { useEffect, useRef, useState } from 'react';
import { bookmarkIn, type Journal } from '../../game/history/journal';
import { Timeline, type ReplayStep } from '../../play/replay/timeline';
import { client } from '../connection/engine';
import { usePlay } from '../play/use-play';

/** A game's journal, copied to this screen so that it can be stepped through at no cost to the others. */
export interface GameRecord {
  readonly journal: Journal;
  readonly steps: readonly ReplayStep[];
}

/** A phone may send only so many commands a second, and taps come first. */
const CATCH_UP_MS = 300;

/** Of a kept game, or else of the one being played, which it follows. */
export function useRecord(kept: string | undefined): { record?: GameRecord; fault?: string } {
  const journalEnd = usePlay((play) => play.journalEnd);
  const [state, setState] = useState<{ record?: GameRecord; fault?: string }>({});
  const copy = useRef<{ journal: Journal; timeline: Timeline }>(undefined);
  const reading = useRef(Promise.resolve());
  const wanted = kept ?? JSON.stringify(journalEnd);

  useEffect(() => {
    const catchUp = async (): Promise<void> => {
      const had = copy.current;
      const { start, entries } = await client.ask(
        kept ? { type: 'read-kept', name: kept } : { type: 'read-journal', after: had && bookmarkIn(had.journal) },
      );
      const from = start ? { journal: { start, entries: [] }, timeline: new Timeline(start) } : had!;
      const journal = { ...from.journal, entries: [...from.journal.entries, ...entries] };
      copy.current = { journal, timeline: from.timeline.add(entries) };
      setState({ record: { journal, steps: [...from.timeline.steps] } });
    };
    const fail = (error: Error): void => setState(({ record }) => ({ record, fault: error.message }));
    const queue = (): void => void (reading.current = reading.current.then(catchUp).catch(fail));
    const timer = setTimeout(queue, copy.current ? CATCH_UP_MS : 0);
    return () => clearTimeout(timer);
  }, [kept, wanted]);
  return state;
}
