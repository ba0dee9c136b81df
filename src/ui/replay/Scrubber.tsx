import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { clamp } from '../../geometry/vector';
import type { ReplayStep } from '../../play/replay/timeline';
import { useKeyDown } from '../widgets/shortcuts';

const PLAY_MS = 1200;

interface ScrubberProps {
  readonly steps: readonly ReplayStep[];
  readonly index: number;
  /** The ruleset's word for a turn. */
  readonly round: string;
  onGo(index: number): void;
}

export function Scrubber({ steps, index, round, onGo }: ScrubberProps): ReactNode {
  const [playing, setPlaying] = useState(false);
  const last = steps.length - 1;
  const turnStarts = useMemo(
    () => steps.flatMap(({ after }, i) => (after.game.turn !== steps[i - 1]?.after.game.turn ? i : [])),
    [steps],
  );
  if (playing && index === last) setPlaying(false);
  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(onGo, PLAY_MS, index + 1);
    return () => clearTimeout(timer);
  }, [playing, index, onGo]);

  const go = (to: number): void => {
    setPlaying(false);
    onGo(clamp(to, 0, last));
  };
  const [turnBefore, turnAfter] = [turnStarts.findLast((i) => i < index), turnStarts.find((i) => i > index)];
  useKeyDown((event) => {
    const goals: Record<string, number> = {
      ArrowLeft: index - 1,
      ArrowRight: index + 1,
      PageUp: turnBefore ?? 0,
      PageDown: turnAfter ?? last,
      Home: 0,
      End: last,
    };
    const goal = goals[event.key];
    if (goal === undefined || event.altKey) return;
    event.preventDefault();
    go(goal);
  }, document);

  const button = (label: string, sign: string, to: number): ReactNode => (
    <button aria-label={label} title={label} disabled={clamp(to, 0, last) === index} onClick={() => go(to)}>
      {sign}
    </button>
  );
  const togglePlaying = (): void => {
    if (!playing && index === last) onGo(0);
    setPlaying(!playing);
  };
  return (
    <div className="replay-scrubber">
      <input
        type="range"
        aria-label="Step"
        aria-valuetext={`${index + 1} of ${steps.length}`}
        min={0}
        max={last}
        list="replay-turns"
        value={index}
        onChange={({ target }) => go(target.valueAsNumber)}
      />
      <datalist id="replay-turns">
        {turnStarts.map((start) => (
          <option key={start} value={start} />
        ))}
      </datalist>
      {button(`${round} before`, '«', turnBefore ?? 0)}
      {button('Step back', '‹', index - 1)}
      <button onClick={togglePlaying}>{playing ? 'Pause' : 'Play'}</button>
      {button('Step on', '›', index + 1)}
      {button(`${round} after`, '»', turnAfter ?? last)}
    </div>
  );
}
