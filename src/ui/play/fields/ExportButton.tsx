import type { ReactNode } from 'react';
import { useEngine } from '../../connection/context';
import { download } from '../../widgets/download';
import { showToast } from '../../widgets/Toasts';

const ENDINGS = { game: '.json', log: '-log.txt' } as const;

/** Offers the game, or its whole log, as a file. It works when the app's own saving does not. */
export function ExportButton({ label, what }: { label: string; what: keyof typeof ENDINGS }): ReactNode {
  const { client, now } = useEngine();
  const save = async (): Promise<void> => {
    const { ruleset, turn } = now().play;
    const { result, refusal } = await client.request({ type: 'play', command: { type: 'export', what } });
    if (refusal) showToast(refusal.message);
    else download(`${ruleset.id}-turn-${turn}${ENDINGS[what]}`, String(result));
  };
  return <button onClick={() => void save()}>{label}</button>;
}
