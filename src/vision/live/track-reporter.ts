import { isDeepStrictEqual } from 'node:util';
import type { TrackId } from '../../game/ids';
import type { WatchEvent } from '../../protocol/vision';
import type { Looks } from '../../tracking/looks';
import type { Tracker } from '../../tracking/tracker';

/** The engine takes a longer silence for a hang. */
const PULSE_MS = 2000;

type Tracks = Extract<WatchEvent, { type: 'tracks' }>;

/** Says what the tracker knows, when that is news. */
export class TrackReporter {
  private last?: Tracks;
  private lastMs = -Infinity;
  private looks = new Map<TrackId, Looks>();

  report(tracker: Tracker, timeMs: number): Tracks | undefined {
    const earlier = this.looks;
    this.looks = tracker.looks();
    const looks = [...this.looks].filter(([id, now]) => earlier.get(id) !== now);
    const tracks: Tracks = { type: 'tracks', models: tracker.models(), leaderDoubts: tracker.leaderDoubts(), looks };
    if (timeMs - this.lastMs < PULSE_MS && isDeepStrictEqual(tracks, this.last)) return undefined;
    [this.last, this.lastMs] = [{ ...tracks, looks: [] }, timeMs];
    return tracks;
  }
}
