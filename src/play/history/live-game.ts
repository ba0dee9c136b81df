import { adoptionsIn, boundTracks, withAdoptions, withoutRetracted, type Adoption } from '../../game/board/bindings';
import { layOut, type Board } from '../../game/board/board';
import { decisionsIn, gameSchema, type Game } from '../../game/game';
import type { TrackId } from '../../game/ids';
import {
  advance,
  momentAt,
  shortened,
  type Entry,
  type Journal,
  type Moment,
  type Turning,
} from '../../game/history/journal';
import { withoutGoneAgain } from '../../game/board/keeping';
import { hasLeft, placeOf, recalledTracks, type LastSeen, type Tracks } from '../../game/board/miniature';
import { diff, isSame } from '../../game/history/patch';
import { refuse } from '../../game/refusal';
import type { Journalled } from '../../game/history/saved-game';
import { centerOf } from '../../geometry/footprint';
import type { TableSize } from '../../geometry/spaces';
import type { Camera } from '../../optics/camera';

/** Characters of JSON. Past this, the older half of a journal goes, so that a save stays within what can be opened. */
const LONGEST_JOURNAL = 8_000_000;

type Change = Omit<Entry, 'at' | 'revision'>;
export type Replacing = Pick<Entry, 'kind' | 'action' | 'text' | 'kept'>;

/** A hand over a doubtful model changes the kind of doubt, which is not worth an entry. */
const hasSettled = (was: LastSeen, now: LastSeen): boolean =>
  !was.missing !== !now.missing ||
  !was.doubt !== !now.doubt ||
  !isSame(was.likelySpots, now.likelySpots) ||
  hasLeft(now.footprint, centerOf(was.footprint));

/** A game in progress: its journal, where that leads, and the board that this makes with what the camera sees. */
export class LiveGame {
  moment: Moment;
  board: Board;
  tracks: Tracks;
  private camera?: Camera;
  private table?: TableSize;
  private journalLength: number;
  private readonly adoptions: Adoption[];

  constructor(
    public journal: Journal,
    private readonly now: () => number,
    private readonly longestJournal = LONGEST_JOURNAL,
  ) {
    this.moment = momentAt(journal);
    this.journalLength = JSON.stringify(journal).length;
    this.adoptions = journal.entries.flatMap(({ adopted = [] }) => adopted);
    this.tracks = recalledTracks(this.moment.places.values());
    this.board = layOut(this.moment.game, { tracks: this.tracks });
  }

  /** Returns whether the journal has grown. Jitter adds nothing, and nor do places that may be out of date. */
  see(tracks: Tracks, table: TableSize, camera: Camera | undefined, live: boolean): boolean {
    const { journal, tracks: before } = this;
    [this.tracks, this.table, this.camera] = [tracks, table, camera];
    if (live) this.notePlaces(this.moment.game, hasSettled);
    this.layOutAgain(live ? withoutGoneAgain(this.moment.game, before, this.tracks) : this.moment.game);
    return this.journal !== journal;
  }

  /** Records an action that leads to `game`, after the very places that it was judged by. */
  take(action: Entry['action'], game: Game, text: string): void {
    this.notePlaces(game, (was, now) => !isSame(was, now));
    this.add({ kind: 'action', action, text, patch: diff(this.moment.game, decisionsIn(game)) });
    this.layOutAgain();
  }

  /**
   * Goes on with another game, whose `journal` leads up to this change. `absent` places those of its models that are not
   * here.
   */
  replace(change: Replacing, journal: Journal, game: Game, absent: readonly LastSeen[] = []): void {
    this.notePlaces(game, (was, now) => !isSame(was, now));
    const { game: replaced, places, revision } = this.moment;
    const earlier = momentAt(journal);
    [this.journal, this.journalLength] = [journal, JSON.stringify(journal).length];
    this.moment = { ...earlier, revision: Math.max(revision, earlier.revision) };
    const patch = diff(earlier.game, decisionsIn(game));
    this.add({ ...change, patch, replaced, places: [...places.values(), ...absent] });
    this.layOutAgain();
  }

  /** Where an undo or a redo would lead. Refuses if that is nowhere. */
  turningFor(kind: 'undo' | 'redo'): Turning {
    const turning = (kind === 'undo' ? this.moment.past : this.moment.future).at(-1);
    if (!turning) refuse('no-history', `There is nothing to ${kind}.`);
    if (!gameSchema.safeParse(turning.game).success) refuse('no-history', 'That step was damaged in the saved game.');
    return turning;
  }

  /** Undo and redo change what was decided. They never move a model. */
  travel(kind: 'undo' | 'redo'): void {
    const { game, text } = this.turningFor(kind);
    this.add({ kind, text, patch: diff(this.moment.game, game) });
    this.layOutAgain();
  }

  saved(): Journalled {
    return { ...this.board.game, lastSeen: [...this.moment.places.values()], journal: this.journal };
  }

  private add(change: Change): void {
    const entry = { at: this.now(), revision: this.moment.revision, ...change };
    this.moment = advance(this.moment, entry);
    this.journal = { ...this.journal, entries: [...this.journal.entries, entry] };
    this.journalLength += JSON.stringify(entry).length;
    if (this.journalLength <= this.longestJournal) return;
    this.journal = shortened(this.journal, Math.ceil(this.journal.entries.length / 2));
    this.journalLength = JSON.stringify(this.journal).length;
  }

  private notePlaces(game: Game, differs: (was: LastSeen, now: LastSeen) => boolean): void {
    const known = this.moment.places;
    const places = [...new Set<TrackId>([...known.keys(), ...boundTracks(game)])].flatMap((id) => {
      const [was, track] = [known.get(id), this.tracks.get(id)];
      const now = track ? { id, ...placeOf(track) } : was && { ...was, missing: true };
      return now && (!was || differs(was, now)) ? now : [];
    });
    if (places.length > 0) this.add({ kind: 'table', places });
  }

  /** What the table does to the game: it may have another size, hold a model that was added by hand, or end a correction. */
  private layOutAgain(decided = this.moment.game): void {
    const { tracks, camera, moment } = this;
    const adopted = adoptionsIn(decided, tracks);
    let game = adopted.length > 0 ? withAdoptions(decided, adopted) : decided;
    if (this.table && !isSame(this.table, game.table)) game = { ...game, table: this.table };
    if (adopted.length > 0) this.notePlaces(game, () => false);
    this.adoptions.push(...adopted);
    const real = withoutRetracted(game, tracks, this.adoptions);
    this.board = layOut(game, { tracks: real, camera, lastSeen: this.moment.places }, this.board);
    if (this.board.decided === moment.game) return;
    this.add({ kind: 'table', patch: diff(moment.game, this.board.decided), ...(adopted.length > 0 && { adopted }) });
  }
}
