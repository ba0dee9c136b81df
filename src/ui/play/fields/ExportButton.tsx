import type { ReactNode } from 'react';
import { client, now } from '../../connection/engine';
import { download } from '../../widgets/download';
import { showFault } from '../../widgets/Toasts';

const ENDINGS = { game: '.json', log: '-log.txt' } as const;

/** Offers the game, or its whole log, as a file. It works when the app's own saving does not. */
export function ExportButton({ label, what }: { label: string; what: keyof typeof ENDINGS }): ReactNode {
  const save = async (): Promise<void> => {
    const { ruleset, turn } = now().play;
    const text =
      what === 'log'
        ? await client.ask({ type: 'export-log' })
        : `${JSON.stringify(await client.ask({ type: 'export-game' }))}\n`;
    download(`${ruleset.id}-turn-${turn}${ENDINGS[what]}`, text);
  };
  return <button onClick={() => void save().catch(showFault)}>{label}</button>;
}
