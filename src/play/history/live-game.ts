import { computed, signal, type Signal } from '@preact/signals-core';
import { adoptionsIn, boundTracks, withAdoptions, withoutRetracted, type Adoption } from '../../game/board/bindings';
import { layOut, type Board } from '../../game/board/board';
import { withoutGoneAgain } from '../../game/board/keeping';
import { hasLeft, placeOf, recalledTracks, type LastSeen, type Tracks } from '../../game/board/miniature';
import { decisionsIn, gameSchema, type Game } from '../../game/game';
import {
  advance,
  carriedStanding,
  gameOf,
  momentAt,
  type Entry,
  type Journal,
  type Moment,
  type Turning,
} from '../../game/history/journal';
import { diff, isSame } from '../../game/history/patch';
import { standsOnTable } from '../../game/history/restart';
import type { Journalled } from '../../game/history/saved-game';
import type { TrackId } from '../../game/ids';
import { refuse } from '../../game/refusal';
import type { Carry } from '../../game/table/carry';
import { centerOf } from '../../geometry/footprint';
import type { TableSize } from '../../geometry/spaces';
import type { Camera } from '../../optics/camera';

/** A save holds the game and its log beside the journal, and all of it must stay within what can be opened. */
const MOST_JOURNAL_BYTES = 40 * 2 ** 20;

const bytesIn = (value: unknown): number => new TextEncoder().encode(JSON.stringify(value)).length;

type Change = Omit<Entry, 'at' | 'revision'>;
export type Replacing = Pick<Entry, 'kind' | 'action' | 'text' | 'kept'>;

/** A hand over a doubtful model changes the kind of doubt, which is not worth an entry. */
const hasSettled = (was: LastSeen, now: LastSeen): boolean =>
  !was.missing !== !now.missing ||
  !was.doubt !== !now.doubt ||
  !isSame(was.likelySpots, now.likelySpots) ||
  hasLeft(now.footprint, centerOf(was.footprint));

const differs = (was: LastSeen, now: LastSeen): boolean => !isSame(was, now);

/** A game in progress: its journal, where that leads, and the board that this makes with what the camera sees. */
export class LiveGame {
  readonly journal: Signal<Journal>;
  readonly moment: Signal<Moment>;
  readonly tracks: Signal<Tracks>;
  private readonly camera = signal<Camera | undefined>(undefined);
  private readonly game = computed(() => this.moment.value.game);
  private lastBoard?: Board;
  readonly board = computed((): Board => {
    const game = this.game.value;
    const tracks = withoutRetracted(game, this.tracks.value, this.adoptions);
    // Places change only with the game or the tracks, and a board need not be laid out again for that.
    const lastSeen = this.moment.peek().places;
    return (this.lastBoard = layOut(game, { tracks, camera: this.camera.value, lastSeen }, this.lastBoard));
  });
  private table?: TableSize;
  private journalBytes: number;
  private readonly adoptions: Adoption[];

  /** `mark` gives what each new entry says of when it was made. */
  constructor(
    journal: Journal,
    private readonly mark: () => Pick<Entry, 'at' | 'putBack'>,
    private readonly mostBytes = MOST_JOURNAL_BYTES,
  ) {
    [this.journal, this.moment] = [signal(journal), signal(momentAt(journal))];
    this.tracks = signal(recalledTracks(this.moment.value.places.values()));
    this.journalBytes = bytesIn(journal);
    this.adoptions = journal.entries.flatMap(({ adopted = [] }) => adopted);
  }

  /** Jitter adds nothing to the journal, and nor do places that may be out of date. */
  see(tracks: Tracks, table: TableSize, camera: Camera | undefined, live: boolean): void {
    const before = this.tracks.value;
    [this.tracks.value, this.table, this.camera.value] = [tracks, table, camera];
    if (live && !this.isFull) this.notePlaces(this.game.value, hasSettled);
    this.settle(live ? withoutGoneAgain(this.game.value, before, tracks) : this.game.value);
  }

  /** Records an action that leads to `game`, after the very places that it was judged by. */
  take(change: Pick<Entry, 'action' | 'text' | 'lesson'>, game: Game): void {
    this.checkRoom();
    this.notePlaces(game, differs);
    this.add({ kind: 'action', ...change, patch: diff(this.game.value, decisionsIn(game)) });
    this.settle();
  }

  /** Takes the game, and all that can be undone, into the inches of the table's next calibration. */
  carry(carried: Carry): void {
    const { game, places } = carriedStanding(this.moment.value, carried);
    this.add({ kind: 'table', carried, patch: diff(this.game.value, game), places: [...places.values()] });
  }

  /** For another table, on which the camera has seen nothing yet. */
  lookAway(): void {
    this.see(recalledTracks(this.moment.value.places.values()), this.game.value.table, undefined, false);
  }

  /**
   * Goes on with another game, whose `journal` leads up to this change. `absent` places those of its models that are not
   * here.
   */
  replace(change: Replacing, journal: Journal, game: Game, absent: readonly LastSeen[] = []): void {
    this.notePlaces(game, differs);
    const { game: replaced, places, revision } = this.moment.value;
    const earlier = momentAt(journal);
    [this.journal.value, this.journalBytes] = [journal, bytesIn(journal)];
    this.moment.value = { ...earlier, revision: Math.max(revision, earlier.revision) };
    const patch = diff(earlier.game, decisionsIn(game));
    this.add({ ...change, patch, replaced, places: [...places.values(), ...absent] });
    this.settle();
  }

  /** Where an undo or a redo would lead. Refuses if that is nowhere. */
  turningFor(kind: 'undo' | 'redo'): Turning {
    const turning = this.moment.value[kind === 'undo' ? 'past' : 'future'].at(-1);
    if (!turning) refuse('no-history', `There is nothing to ${kind}.`);
    if (!gameSchema.safeParse(turning.game).success) refuse('no-history', 'That step was damaged in the saved game.');
    return { ...turning, game: gameOf(turning), carries: undefined };
  }

  /** Undo and redo change what was decided. They never move a model. */
  travel(kind: 'undo' | 'redo', action?: Entry['action']): void {
    this.checkRoom();
    const { game, text } = this.turningFor(kind);
    this.add({ kind, text, ...(action && { action }), patch: diff(this.game.value, game) });
    this.settle();
  }

  saved(): Journalled {
    return { ...this.board.value.game, lastSeen: [...this.moment.value.places.values()], journal: this.journal.value };
  }

  private get isFull(): boolean {
    return this.journalBytes > this.mostBytes;
  }

  private checkRoom(): void {
    if (!this.isFull) return;
    const size = `${Math.round(this.mostBytes / 2 ** 20)} MB`;
    refuse('limit', `This game’s history has reached ${size}. Start a new game on the same table; this one is kept.`);
  }

  private add(change: Change): void {
    const entry = { ...this.mark(), revision: this.moment.value.revision, ...change };
    const journal = { ...this.journal.value, entries: [...this.journal.value.entries, entry] };
    this.journalBytes += bytesIn(entry);
    [this.moment.value, this.journal.value] = [advance(this.moment.value, entry), journal];
  }

  private notePlaces(game: Game, isNews: (was: LastSeen, now: LastSeen) => boolean): void {
    const known = this.moment.value.places;
    const places = [...new Set<TrackId>([...known.keys(), ...boundTracks(game)])].flatMap((id) => {
      const [was, track] = [known.get(id), this.tracks.value.get(id)];
      const now = track
        ? { id, ...placeOf(track), ...(track.leaning && { leaning: track.leaning }) }
        : was && { ...was, missing: true };
      return now && (!was || isNews(was, now)) ? now : [];
    });
    if (places.length > 0) this.add({ kind: 'table', places });
  }

  /** What the table does to the game: it may have another size or camera, hold a model that was added by hand, or end a correction. */
  private settle(decided = this.game.value): void {
    const adopted = adoptionsIn(decided, this.tracks.value);
    let game = adopted.length > 0 ? withAdoptions(decided, adopted) : decided;
    if (this.table && !isSame(this.table, game.table)) game = { ...game, table: this.table };
    const eye = this.camera.value?.position;
    if (eye && standsOnTable(game) && !isSame(eye, game.eye)) game = { ...game, eye };
    if (adopted.length > 0) this.notePlaces(game, () => false);
    this.adoptions.push(...adopted);
    this.note(game, adopted);
    this.note(this.board.value.decided);
  }

  private note(game: Game, adopted: Adoption[] = []): void {
    if (game === this.game.value) return;
    this.add({ kind: 'table', patch: diff(this.game.value, game), ...(adopted.length > 0 && { adopted }) });
  }
}
