import { batch, computed, signal, type Signal } from '@preact/signals-core';
import type { Lesson } from '../game/army/facts';
import { byId, type LastSeen } from '../game/board/miniature';
import { noteDepartures } from '../game/board/movement';
import type { Game, Step } from '../game/game';
import type { Entry, Journal } from '../game/history/journal';
import { isSame } from '../game/history/patch';
import type { Journalled, Notes } from '../game/history/saved-game';
import type { TrackId } from '../game/ids';
import { steady } from '../game/steady';
import type { Carry } from '../game/table/carry';
import { checkAddedCorners } from '../game/table/corners';
import type { Point, TableSize } from '../geometry/spaces';
import type { Camera } from '../optics/camera';
import { logged } from '../rules/referee/turns';
import { moveSchema, type Ruleset } from '../rules/ruleset';
import type { Looks } from '../tracking/looks';
import type { LeaderDoubt, TrackedModel } from '../tracking/tracked-model';
import { Following } from './following/following';
import type { Inference, Inferring } from './following/inferring';
import { LiveGame, type Replacing } from './history/live-game';
import type { Deed, Situation } from './playing';
import { attentionFrom, carriedAttention, NO_ATTENTION, notesOn, type Attention } from './screens/attention';
import { show, type Screens } from './screens/show';
import { TableTerrain } from './table/table-terrain';
import {
  boardingFaults,
  doubtsOnObjectives,
  lapsedPrompts,
  NO_LOOSE_ENDS,
  warnOf,
  withLooseEnds,
  type LooseEnds,
} from './turns/loose-ends';
import { outOfTurn } from './turns/out-of-turn';
import { noteDoubts } from './units/doubts';
import { hintsFor, tracksToFind } from './units/hints';
import { likenessesToSave, misfitOn, noteLikenesses, type Likenesses } from './units/likeness';
import { newcomersOn, type Newcomers } from './units/newcomers';
import { noteArrivals, stillTaken } from './units/noted-spots';
import { Patience } from './units/patience';

/** What the camera says of the table now. */
export interface TableView {
  readonly size: TableSize;
  readonly camera?: Camera;
  readonly models: readonly TrackedModel[];
  /** How each miniature looked when it was last seen. */
  readonly looks?: ReadonlyMap<TrackId, Looks>;
  readonly leaderDoubts: readonly LeaderDoubt[];
  /** False while positions may be out of date (camera bumped, frozen or unplugged): verdicts must pause. */
  readonly live: boolean;
}

/** The command that a step is taken for. */
export interface Cause {
  /** As the journal keeps it. */
  readonly action: NonNullable<Entry['action']>;
  /** Its player is at a screen, and is to be asked before it leaves a question behind. */
  readonly mayAsk?: boolean;
  readonly lesson?: Lesson;
  /** Nobody sent it: it follows from what the camera saw. */
  readonly isInferred?: boolean;
}

/** How long a step that the app took by itself is on show. */
const SHOWN_MS = 6000;

/** One game on one table: what the players have decided, what they are looking at, and all that follows from it. */
export class Match implements Inferring {
  readonly history: LiveGame;
  readonly terrain: TableTerrain;
  readonly screens: Screens;
  /** The table whose inches the game is in; undefined for a game that has not been on one yet. */
  readonly tableId: Signal<string | undefined>;
  readonly game = computed(() => this.history.board.value.game);
  readonly ruleset = computed(() => this.rulesetOf(this.game.value));
  readonly live = computed(() => this.view.value?.live ?? false);
  /** The miniatures, with the players' corrections. */
  readonly models = steady(() => [...this.history.board.value.miniatures.values()]);
  private readonly selected = computed(() => this.attention.value.unit);
  readonly hints = steady(() =>
    hintsFor(this.ruleset.value, this.history.moment.value.game, this.places, this.selected.value),
  );
  readonly notes = steady((): Notes => ({
    ...notesOn(this.attention.value),
    ...(this.terrain.gone.value.length > 0 && { takenUp: this.terrain.gone.value }),
    tableId: this.tableId.value,
  }));
  private readonly attention: Signal<Attention>;
  private readonly view = signal<TableView | undefined>(undefined);
  private readonly likenesses: Signal<Likenesses>;
  private readonly patience = new Patience();
  private readonly following = new Following(this, () => this.newcomers());

  constructor(
    journal: Journal,
    notes: Notes,
    readonly rulesets: readonly Ruleset[],
    readonly now: () => number = () => Date.now(),
  ) {
    [this.attention, this.tableId] = [signal(attentionFrom(notes)), signal(notes.tableId)];
    this.likenesses = signal<Likenesses>(byId(notes.likenesses ?? []));
    this.history = new LiveGame(journal, () => {
      const { puttingBack } = this.attention.value;
      return { at: Date.now(), ...(puttingBack && { putBack: { unit: puttingBack.unit, to: puttingBack.to } }) };
    });
    this.terrain = new TableTerrain(this.game, notes.takenUp);
    const { history, ruleset, attention, live, likenesses, terrain } = this;
    const unsettled = steady(
      () => new Set([...this.patience.unsettledOn(history.board.value), ...this.following.pending.value]),
    );
    const known = { journal: history.journal, moment: history.moment, board: history.board, likenesses, unsettled };
    const seen = { offers: terrain.open, surveyed: terrain.seen, gone: terrain.gone };
    this.screens = show({ ...known, ...seen, ruleset, attention, live }, rulesets);
  }

  get places(): LastSeen[] {
    return [...this.history.moment.value.places.values()];
  }

  /** Where the game's models stood, so that a new tracker can give them their ids again. */
  get tracksToFind(): LastSeen[] {
    return tracksToFind(this.history.moment.value.game, this.places);
  }

  get situation(): Situation {
    const [board, journal] = [this.history.board.value, this.history.journal.value];
    const [ruleset, attention] = [this.ruleset.value, this.attention.value];
    return {
      ...board,
      misfit: misfitOn(board, this.likenesses.value),
      ruleset,
      attention,
      journal,
      terrain: this.terrain,
    };
  }

  saved(): Journalled {
    const likenesses = likenessesToSave(this.likenesses.value, this.game.value);
    return { ...this.history.saved(), ...this.notes.value, ...(likenesses[0] && { likenesses }) };
  }

  /** Call for every word from the camera: even the same view again shows that time has passed. */
  observe(view: TableView): void {
    batch(() => {
      const { inferred } = this.attention.value;
      if (inferred && this.now() - inferred.atMs >= SHOWN_MS) this.attend({ inferred: undefined });
      this.patience.expire(this.now());
      this.following.heedUndo();
      if (view !== this.view.value) this.see(view);
      this.following.tick(view.live);
    });
  }

  /** A hand has rested at this place in the picture. */
  seeRest(place: Point): void {
    if (this.live.value) this.following.rest(place);
  }

  infer(what: Inference, deed: Deed): void {
    const { moment } = this.history;
    this.take({ action: { type: what }, isInferred: true }, deed);
    const { revision, past } = moment.value;
    this.attend({ inferred: { text: past.at(-1)!.text, revision, atMs: this.now() } });
  }

  retract(what: Inference): void {
    this.history.travel('undo', { type: what });
  }

  attend(change: Partial<Attention>): void {
    this.attention.value = { ...this.attention.value, ...change };
  }

  /** Two players who tap the same switch at once make one entry in the log, and one step to undo. */
  take({ action, mayAsk, lesson, isInferred }: Cause, deed: Deed): void {
    const [{ history }, game] = [this, this.game.value];
    if (deed.isNews ?? !isSame(deed.game, game)) {
      checkAddedCorners(game, deed.game);
      const ends = deed.game.ruleset === game.ruleset ? this.looseEnds(deed, action.move, isInferred) : NO_LOOSE_ENDS;
      if (mayAsk) warnOf(ends);
      const text = withLooseEnds(deed.text, ends);
      history.take({ action, text, lesson }, this.logged({ ...deed, text }));
      this.noteLikenesses();
    }
    this.attend(deed.attend ?? {});
  }

  /** Goes on with another game. */
  replace(change: Replacing, journal: Journal, game: Game, absent?: LastSeen[]): void {
    this.attention.value = NO_ATTENTION;
    this.following.forget();
    this.history.replace(change, journal, game, absent);
    this.noteLikenesses();
  }

  /** Into the inches of the table's next calibration. */
  carry(carry: Carry): void {
    this.attention.value = carriedAttention(this.attention.value, carry);
    this.history.carry(carry);
    this.lookAway();
  }

  /** The camera has turned to another table, or to other inches. */
  lookAway(): void {
    this.view.value = undefined;
    this.following.forget();
    this.history.lookAway();
    this.terrain.forget();
  }

  /** The game after a step, with the step in its log. */
  logged(step: Step): Game {
    return logged(this.rulesetOf(step.game), step);
  }

  private see(view: TableView): void {
    const [{ history }, earlier, before] = [this, this.view.value, this.history.board.value];
    const tracks = history.tracks.value;
    this.view.value = view;
    history.see(byId(view.models), view.size, view.camera, view.live);
    if (earlier) this.patience.see(tracks, history.tracks.value, this.now());
    this.noteLikenesses();
    const [{ game, sighted }, { doubts, passedOver, arrivals, departures, moved }] = [
      history.board.value,
      this.attention.value,
    ];
    this.attend({
      doubts: noteDoubts(doubts, earlier?.leaderDoubts ?? [], view.leaderDoubts, game),
      passedOver: stillTaken(passedOver, before.sighted, sighted),
      arrivals: noteArrivals(arrivals, before.sighted, history.board.value),
      departures: earlier ? noteDepartures(departures, before.game, game) : departures,
    });
    if (earlier?.live && view.live) this.following.seeMoves(before.game, { departures, moved });
  }

  private rulesetOf({ ruleset }: Game): Ruleset {
    return this.rulesets.find(({ id }) => id === ruleset)!;
  }

  private looseEnds({ game: after, inputs }: Deed, made: unknown, isInferred = false): LooseEnds {
    const move = moveSchema.safeParse(made).data;
    const { moment, tracks } = this.history;
    const before = { ruleset: this.ruleset.value, game: this.game.value, moment: moment.value, tracks: tracks.value };
    const broken = [
      // A unit that holds and shoots is not seen to play.
      ...(isInferred ? [] : outOfTurn(before.ruleset, before.game, after, move, inputs !== undefined)),
      ...boardingFaults(before, after),
    ];
    const open = [
      ...lapsedPrompts(before, after, move),
      ...doubtsOnObjectives(before, after, this.live.value, () => this.screens.state.value.questions),
    ];
    return { broken, open };
  }

  private newcomers(): Newcomers[] {
    const { unit: selected, passedOver, arrivals } = this.attention.value;
    const known = { ruleset: this.ruleset.value, likenesses: this.likenesses.value };
    return newcomersOn(this.history.board.value, { ...known, selected, passedOver, arrivals });
  }

  private noteLikenesses(): void {
    this.likenesses.value = noteLikenesses(this.likenesses.value, this.history.board.value, this.view.value?.looks);
  }
}
