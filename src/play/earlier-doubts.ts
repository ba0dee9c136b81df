import type { Game } from '../game/game';
import type { TrackId } from '../game/ids';
import { byId, hasLeft, type LastSeen, type Miniature, type Tracks } from '../game/miniature';
import { centerOf } from '../geometry/footprint';

/** What the camera was unsure of before a restart. A new tracker knows nothing of it, so it holds until the model moves. */
export class EarlierDoubts {
  private readonly open: Map<TrackId, LastSeen>;
  private readonly sighted = new Set<TrackId>();
  /** To see one of these may be only to take the players' word, which they can take back. */
  private readonly told = new Set<TrackId>();

  constructor(places: Iterable<LastSeen>) {
    this.open = byId([...places].filter(({ doubt, likelySpots }) => doubt ?? likelySpots));
  }

  laidOver(tracks: Tracks, { bindings }: Game): Tracks {
    if (this.open.size === 0) return tracks;
    for (const binding of bindings) if ('track' in binding && binding.fix?.present) this.told.add(binding.track);
    return byId([...tracks.values()].map((track) => this.recall(track)));
  }

  private recall(track: Miniature<TrackId>): Miniature<TrackId> {
    const earlier = this.open.get(track.id);
    if (earlier && track.state === 'seen') this.sighted.add(track.id);
    if (!earlier || (this.isOver(earlier, track) && this.open.delete(track.id))) return track;
    const { doubt, uncertainty = 0 } = earlier;
    const likelySpots = track.likelySpots ?? earlier.likelySpots;
    if (!doubt) return track.state === 'missing' ? { ...track, likelySpots } : track;
    const state = doubt === 'hidden' ? 'covered' : 'seen';
    return { ...track, state, doubtful: true, likelySpots, uncertainty: Math.max(uncertainty, track.uncertainty) };
  }

  private isOver({ footprint, doubt }: LastSeen, track: Miniature<TrackId>): boolean {
    if (hasLeft(track.footprint, centerOf(footprint))) return true;
    if (!doubt) return track.state === 'seen' && !this.told.has(track.id);
    // It is no news that a hidden model cannot be found.
    return track.state === 'missing' && (doubt !== 'hidden' || this.sighted.has(track.id));
  }
}
