import { useEffect, useState } from 'react';
import type { PartReading } from '../../optics/rig-report';
import { framesDelivered, type Feed } from '../capture/feed';
import { client } from '../connection/engine';
import { poll } from '../widgets/poll';

const REST_MS = 700;
const RATE_MS = 2000;

/** The light and blur in each part of the table, read over and over, so that a turn of the focus ring shows. */
export function usePartReadings(): { readings?: readonly PartReading[]; problem?: string } {
  const [answer, setAnswer] = useState<ReturnType<typeof usePartReadings>>({});
  useEffect(() => {
    const ask = () => client.request({ type: 'read-parts' });
    return poll(REST_MS, ask, ({ result, refusal }) => {
      setAnswer({ readings: result, problem: refusal?.message });
      return true;
    });
  }, []);
  return answer;
}

/** Frames a second that a camera really delivers. Undefined until they have been counted, and for files. */
export function useFrameRate({ element, source }: Feed): number | undefined {
  const [rate, setRate] = useState<number>();
  useEffect(() => {
    if (source.kind !== 'camera' || !(element instanceof HTMLVideoElement)) return;
    let last = { frames: framesDelivered(element), timeMs: performance.now() };
    const timer = setInterval(() => {
      const now = { frames: framesDelivered(element), timeMs: performance.now() };
      // The count starts again when the camera is reopened.
      if (now.frames >= last.frames) setRate((1000 * (now.frames - last.frames)) / (now.timeMs - last.timeMs));
      last = now;
    }, RATE_MS);
    return () => clearInterval(timer);
  }, [element, source]);
  return rate;
}
