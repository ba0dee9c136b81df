import { useEffect, useRef, useState, type ReactNode } from 'react';
import { RECORDING_LIMITS } from '../../protocol/recording';
import { messageOf } from '../../protocol/refusal';
import type { Feed } from '../capture/feed';
import { client, now } from '../connection/engine';
import { download, timeStamp } from '../widgets/download';
import { showToast } from '../widgets/Toasts';
import { record } from './record';

/** A second tap within this many seconds is the rest of a double tap. */
const SHORTEST = 1;

/** Saves a short recording with the set-up. Leaving the screen ends it, and saves what there is. */
export function Recorder({ feed }: { feed: Feed }): ReactNode {
  const [seconds, setSeconds] = useState<number>();
  const [saved, setSaved] = useState<string>();
  const wanted = useRef(false);
  useEffect(() => () => void (wanted.current = false), []);

  const start = async (): Promise<void> => {
    const { rig, play } = now();
    wanted.current = true;
    setSeconds(0);
    const exported = play.units.length > 0 && (await client.request({ type: 'export-game' }));
    const zip = await record({
      feed,
      setup: rig.setup!,
      game: exported ? JSON.stringify(exported.result) : undefined,
      goOn: (elapsed) => (setSeconds(Math.floor(elapsed)), wanted.current),
    });
    const name = `recording-${timeStamp()}.zip`;
    download(name, zip);
    setSaved(name);
  };
  const toggle = (): void => {
    if (seconds !== undefined) return void (wanted.current &&= seconds < SHORTEST);
    void start()
      .catch((error: unknown) => showToast(`The recording failed: ${messageOf(error)}`))
      .finally(() => setSeconds(undefined));
  };

  return (
    <>
      <p className="muted">
        Record up to {RECORDING_LIMITS.seconds} s while you make the fault happen. The file holds the pictures, the
        set-up and the game, and no sound.
      </p>
      <button aria-pressed={seconds !== undefined} onClick={toggle}>
        {seconds === undefined ? 'Start recording' : `Stop and save (${seconds} s)`}
      </button>
      {saved && seconds === undefined && (
        <p className="note good" role="status">
          Saved. Send it with your report, or replay it with <code>tablesight track {saved}</code>
        </p>
      )}
    </>
  );
}
