import type { ReactNode } from 'react';
import { pick, send, useTable } from '../connection/engine';
import { MeasureScreen } from '../measure/MeasureScreen';
import { PlayScreen } from '../play/PlayScreen';
import { Stage } from '../stage/Stage';
import { Choice } from '../widgets/Choice';
import { useShortcut } from '../widgets/shortcuts';
import { OtherTableBanner } from './OtherTableBanner';

const MODES = [
  ['measure', 'Measure'],
  ['play', 'Play'],
] as const;

export function ModeSwitch(): ReactNode {
  const mode = useTable((state) => state.mode);
  useShortcut(
    'm',
    'Switch between Measure and Play',
    () => void send({ type: 'set-mode', mode: mode === 'play' ? 'measure' : 'play' }),
  );
  return (
    <Choice
      label="Mode"
      options={MODES}
      value={mode}
      onChange={(next) => void send({ type: 'set-mode', mode: next })}
    />
  );
}

/** The same for the host and for phones. */
export function TableScreen(): ReactNode {
  const { mode, gameIsElsewhere } = useTable(pick('mode', 'gameIsElsewhere'));
  const game = gameIsElsewhere ? (
    <main className="screen">
      <Stage />
    </main>
  ) : (
    <PlayScreen />
  );
  return (
    <>
      {gameIsElsewhere && <OtherTableBanner />}
      {mode === 'play' ? game : <MeasureScreen />}
    </>
  );
}
