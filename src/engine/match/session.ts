import { randomInt } from 'node:crypto';
import { handle } from '../../game/actions';
import { checkAddedCorners } from '../../game/table/corners';
import { newGame, type Game, type GamePiece, type Step } from '../../game/game';
import type { PieceId } from '../../game/ids';
import { bookmarkIn, momentAt, newsIn, startJournal, type Entry, type Journal } from '../../game/history/journal';
import { fitted, layoutOf, layOutTable, type Layout } from '../../game/table/layout';
import { factsFrom } from '../../rules/lists/known';
import { logAsText } from '../../game/words/log-text';
import { byId, type LastSeen, type Miniature, type Miniatures } from '../../game/board/miniature';
import { NO_DEPARTURES, noteDepartures } from '../../game/board/movement';
import { muster } from '../../game/army/muster';
import { openOffers, type Offer } from '../../game/table/offers';
import { isSame } from '../../game/history/patch';
import { refuse } from '../../game/refusal';
import { reopen, restart } from '../../game/history/restart';
import { journalOf, type Journalled } from '../../game/history/saved-game';
import { unitOfModel } from '../../game/units/units';
import type { Point } from '../../geometry/spaces';
import { playOverlay, type PlayScene } from '../../overlay/play/play-overlay';
import type { Shape } from '../../overlay/shapes';
import { admit, idOfGame, stamped, wasTaken } from '../../play/history/admission';
import { ATTENTION_COMMANDS, NO_ATTENTION, type Attention } from '../../play/screens/attention';
import { noteDoubts } from '../../play/units/doubts';
import { hintsFor, tracksToFind } from '../../play/units/hints';
import { likenessesToSave, misfitOn, noteLikenesses, type Likenesses } from '../../play/units/likeness';
import { passOver, releasedBy, stillPassedOver } from '../../play/units/passed-over';
import { Patience } from '../../play/units/patience';
import { mindingPrompts } from '../../play/turns/prompts';
import { LiveGame, type Replacing } from '../../play/history/live-game';
import { afterPuttingBack, finishPuttingBack, startPuttingBack } from '../../play/replay/put-back';
import { peek, show } from '../../play/screens/show';
import { stepFor, type Action } from '../../play/steps';
import type { AttentionCommand, PlayCommand, PlayState } from '../../protocol/play';
import { messageOf } from '../../protocol/refusal';
import type { Reading } from '../../protocol/replay';
import type { Tap } from '../../protocol/taps';
import { verdictsNear } from '../../rules/referee/nearby';
import type { Ruleset } from '../../rules/ruleset';
import { RULESETS } from '../../rules/rulesets';
import { statisticsOf } from '../../rules/referee/statistics';
import { changeSetting, logged } from '../../rules/referee/turns';
import { parseArmyList } from '../../storage/armies/army-file';
import { rulesetOf } from '../../storage/games/game-file';
import { layoutText, parseLayout } from '../../storage/games/layout-file';
import { parseOpenedGame } from '../../storage/games/opened-game';
import type { TrackingHints } from '../../tracking/tracked-model';
import type { PlayHost, PlaySession, TableView } from '../play-session';
import { remember } from '../remember';
import { ArmyShelf } from '../library/army-shelf';
import { GameKeeper } from './game-keeper';
import { GameShelf } from '../library/game-shelf';
import { ListDesk } from '../library/list-desk';
import { LayoutShelf } from '../library/layout-shelf';

/** Until the camera says how large the table is. */
const USUAL_TABLE = { width: 72, depth: 48 };
const NONE: readonly never[] = [];
/** A tap may name an offer that a later survey has withdrawn. */
const MOST_OFFERS_KEPT = 1000;

function readUpload<T>({ name, data }: { name: string; data: string }, parse: (bytes: Uint8Array) => T): T {
  try {
    return parse(Buffer.from(data, 'base64'));
  } catch (error) {
    return refuse('bad-file', `${name}: ${messageOf(error)}`);
  }
}

const isAttention = (command: PlayCommand): command is AttentionCommand =>
  Object.hasOwn(ATTENTION_COMMANDS, command.type);

/** Worked out when first asked for, and kept until something changes. */
interface Shown {
  readonly scene: PlayScene;
  readonly state: PlayState;
  overlay?: Shape[];
}

/** Joins a live game to the camera, the screens and the disk. */
class Session implements PlaySession {
  private view?: TableView;
  private shown?: Shown;
  private readonly patience = new Patience();
  private readonly desk: ListDesk;
  private readonly offered = new Map<PieceId, Offer>();
  private readonly verdicts = remember(verdictsNear);
  private readonly hints = remember(hintsFor);
  private readonly listModels = remember((miniatures: Miniatures) => [...miniatures.values()]);
  private readonly listOffers = remember(
    (offers: readonly Offer[], terrain: Game['terrain'], settledOffers: Game['settledOffers']) =>
      openOffers({ terrain, settledOffers }, offers),
  );

  constructor(
    private readonly rulesets: readonly Ruleset[],
    private readonly keeper: GameKeeper,
    private readonly games: GameShelf,
    private readonly shelf: ArmyShelf,
    private readonly layouts: LayoutShelf,
    private readonly running: LiveGame,
    private attention: Attention,
    private likenesses: Likenesses,
    private readonly now: () => number,
  ) {
    this.desk = new ListDesk(shelf, rulesets);
  }

  observe(view: TableView): void {
    const [{ running, attention }, earlier, before] = [this, this.view, this.running.board.game];
    this.view = view;
    for (const offer of view.terrainOffers) this.offered.set(offer.id, offer);
    for (const id of this.offered.keys()) if (this.offered.size > MOST_OFFERS_KEPT) this.offered.delete(id);
    const { tracks } = running;
    const settled = running.see(byId(view.models), view.size, view.camera, view.live);
    const { game, sighted } = running.board;
    if (earlier) this.patience.see(tracks, running.tracks, this.now());
    this.likenesses = noteLikenesses(this.likenesses, running.board, view.looks);
    const doubts = noteDoubts(attention.doubts, earlier?.leaderDoubts ?? NONE, view.leaderDoubts, game);
    const passedOver = stillPassedOver(attention.passedOver, sighted);
    this.attend({
      doubts,
      passedOver,
      ...(earlier && { departures: noteDepartures(attention.departures, before, game) }),
    });
    if ((settled && game.bindings.length > 0) || doubts !== attention.doubts) this.keeper.save(this.saved());
  }

  async execute(command: PlayCommand, tap?: Tap): Promise<string | void> {
    if (command.type === 'read-journal') return JSON.stringify(newsIn(this.running.journal, command.after));
    if (command.type === 'read-list') return JSON.stringify(this.desk.read(command));
    if (command.type === 'read-kept') return JSON.stringify(await this.games.journal(command.name));
    if (command.type === 'list-kept') return JSON.stringify(await this.games.list(command.from));
    if (command.type === 'read-aid') {
      const { ruleset, offers, live, running } = this;
      return JSON.stringify(peek({ board: running.board, ruleset, offers, live }, command.aid) ?? null);
    }
    const kept = await this.keptFor(command);
    if (!isAttention(command)) await this.keeper.caughtUp();
    if (tap && wasTaken(this.running.journal, tap)) return;
    if (tap) admit(this.running, this.ruleset, command, tap);
    const [{ moment }, { doubts }] = [this.running, this.attention];
    try {
      return this.carryOut(stamped(command, tap), kept, tap);
    } finally {
      this.shown = undefined;
      this.likenesses = noteLikenesses(this.likenesses, this.running.board, this.view?.looks);
      if (moment !== this.running.moment || doubts !== this.attention.doubts) this.keeper.save(this.saved());
    }
  }

  state(): PlayState {
    return this.show().state;
  }

  overlay(): Shape[] {
    const shown = this.show();
    return (shown.overlay ??= playOverlay(shown.scene));
  }

  models(): readonly Miniature[] {
    return this.listModels(this.running.board.miniatures);
  }

  pieces(): readonly GamePiece[] {
    return this.running.board.game.terrain;
  }

  falseBases(): readonly Point[] {
    return this.running.board.game.falseBases;
  }

  trackingHints(): TrackingHints {
    return this.hints(this.ruleset, this.running.moment.game, this.places, this.attention.unit);
  }

  savedModels(): readonly LastSeen[] {
    return tracksToFind(this.running.moment.game, this.places);
  }

  async close(): Promise<void> {
    await Promise.all([this.keeper.close(this.saved()), this.shelf.close()]);
  }

  private get ruleset(): Ruleset {
    return rulesetOf(this.running.board.game, this.rulesets);
  }

  private get live(): boolean {
    return this.view?.live ?? false;
  }

  private get places(): LastSeen[] {
    return [...this.running.moment.places.values()];
  }

  private get offers(): Offer[] {
    const { terrain, settledOffers } = this.running.board.game;
    return this.listOffers(this.view?.terrainOffers ?? NONE, terrain, settledOffers);
  }

  private saved(): Journalled {
    const likenesses = likenessesToSave(this.likenesses, this.running.board.game);
    return { ...this.running.saved(), doubts: [...this.attention.doubts], ...(likenesses[0] && { likenesses }) };
  }

  private carryOut(
    command: Exclude<PlayCommand, Reading | { type: 'read-aid' | 'read-list' }>,
    kept?: Journal,
    tap?: Tap,
  ): string | void | Promise<string | void> {
    const { board, moment, journal } = this.running;
    const { game, sighted } = board;
    const layoutCalled = (name: string): Layout => fitted(this.layouts.get(name), game);
    if (isAttention(command))
      return this.attend(
        handle(ATTENTION_COMMANDS, { attention: this.attention, game, sighted, layoutCalled }, command),
      );
    switch (command.type) {
      case 'undo':
      case 'redo':
        if ((command.revision ?? moment.revision) !== moment.revision) {
          refuse('stale', `The game has just changed. Look again before you ${command.type}.`);
        }
        return this.travel(command.type, kept);
      case 'export':
        return command.what === 'log' ? logAsText(game.log) : `${JSON.stringify(this.saved())}\n`;
      case 'set-rule':
        return this.take(command, changeSetting(this.ruleset, game, command.key, command.value));
      case 'muster':
        return this.take(command, muster(game, this.shelf.get(command.army), command.side));
      case 'new-game': {
        const ruleset = this.rulesets.find(({ id }) => id === command.ruleset);
        if (!ruleset) refuse('no-such-ruleset', `There is no ruleset called ${command.ruleset}.`);
        const next = restart(moment.game, ruleset.id, command.keepTable);
        return this.replace(command, startJournal(next, this.places), {
          game: next,
          text: `A game of ${ruleset.name} begins.`,
        });
      }
      case 'open-game': {
        const saved = readUpload(command, (bytes) => parseOpenedGame(bytes, command.name, this.rulesets));
        return this.open(command, journalOf(saved));
      }
      case 'open-kept':
        return this.open(command, kept!);
      case 'put-back': {
        const puttingBack = startPuttingBack(journal, board, command.to, command.unit);
        return this.attend({ puttingBack, unit: undefined, from: undefined, to: undefined, layout: undefined });
      }
      case 'end-put-back':
        return this.endPuttingBack(command);
      case 'import-army':
        return this.shelf.import(
          readUpload(command, (bytes) => parseArmyList(bytes, command.name, statisticsOf(this.rulesets))),
          command.name,
        );
      case 'take-list':
      case 'teach': {
        const step = this.desk.carryOut(game, command);
        // The list may have brought its own rules.
        return step && this.running.take(command, logged(rulesetOf(step.game, this.rulesets), step), step.text);
      }
      case 'open-army':
        return this.shelf.open(command.army);
      case 'save-army':
        return this.shelf.save(command.army, command.replaces);
      case 'delete-army':
        return this.shelf.delete(command.army);
      case 'use-layout': {
        const step = layOutTable(game, layoutCalled(command.layout), command.terrain);
        if (!isSame(step.game, game)) this.take(command, step);
        return this.attend({ layout: undefined });
      }
      case 'save-layout':
        return this.layouts.add(layoutOf(game, command.name)).finally(() => this.attend({}));
      case 'import-layout':
        return this.layouts.add(readUpload(command, parseLayout)).finally(() => this.attend({}));
      case 'export-layout':
        return layoutText(this.layouts.get(command.layout));
      case 'delete-layout':
        return this.layouts.delete(command.layout).finally(() => this.attend({ layout: undefined }));
      default:
        return this.act(command, tap);
    }
  }

  private act(action: Action, tap?: Tap): string | undefined {
    const { ruleset, offers, live } = this;
    const { board } = this.running;
    const offered = [...this.offered.values()];
    const rules = { ruleset, statistics: ruleset.statistics, coherency: ruleset.coherency.gap(board.game) };
    const step = stepFor(
      { ...board, ...rules, misfit: misfitOn(board, this.likenesses), offers, offered, live },
      action,
    );
    // Two players who tap the same switch at once make one entry in the log, and one step to undo.
    if (!isSame(step.game, board.game)) this.take(action, mindingPrompts(ruleset, this.running, action, step, tap));
    this.attend({ passedOver: passOver(this.attention.passedOver, board.sighted, releasedBy(board.game, action)) });
    if (action.type === 'next-phase') this.attend({ departures: NO_DEPARTURES, picked: [], aid: undefined });
    if (action.type === 'move' && action.move.models) this.attend({ picked: [] });
    if (action.type === 'edit-unit') this.shelf.learn(factsFrom([action.profile]));
    if (action.type === 'set-leader') {
      const answered = unitOfModel(board.game, action.model)?.id;
      this.attend({ doubts: this.attention.doubts.filter(({ unit }) => unit !== answered) });
    }
    return step.made;
  }

  private endPuttingBack(command: { type: string; keep: boolean }): void {
    const [{ attention }, { board }] = [this, this.running];
    if (!attention.puttingBack) return;
    if (command.keep) this.take(command, finishPuttingBack(board, attention.puttingBack, this.live));
    this.attend({ puttingBack: undefined, ...(command.keep && afterPuttingBack(board, attention)) });
  }

  /** The journal of the kept game that a command leads to, if it does. */
  private keptFor(command: PlayCommand): Promise<Journal | undefined> | undefined {
    if (command.type === 'open-kept') return this.games.journal(command.name);
    if (command.type !== 'undo' && command.type !== 'redo') return undefined;
    const { past, future } = this.running.moment;
    const name = (command.type === 'undo' ? past : future).at(-1)?.kept;
    // Without its copy, the game still comes back; only its earlier steps do not.
    return name === undefined ? undefined : this.games.journal(name).catch(() => undefined);
  }

  private travel(kind: 'undo' | 'redo', journal: Journal | undefined): void | Promise<void> {
    const { game, text, kept } = this.running.turningFor(kind);
    if (kept === undefined) return this.running.travel(kind);
    return this.switchTo({ kind, text }, journal ?? startJournal(game, this.places), game);
  }

  private open({ type, name }: { type: string; name: string }, journal: Journal): Promise<void> {
    const { game, absent } = reopen(momentAt(journal), this.running.tracks, this.running.moment.revision);
    return this.replace({ type, name }, journal, { game, text: `The game is opened from ${name}.` }, absent);
  }

  private replace(action: Entry['action'], journal: Journal, step: Step, absent?: LastSeen[]): Promise<void> {
    const game = logged(rulesetOf(step.game, this.rulesets), step);
    return this.switchTo({ kind: 'action', action, text: step.text }, journal, game, absent);
  }

  private switchTo(change: Replacing, journal: Journal, game: Game, absent?: LastSeen[]): Promise<void> {
    const { name, written } = this.games.keep(this.saved());
    this.running.replace({ ...change, kept: name }, journal, game, absent);
    this.attention = NO_ATTENTION;
    return written;
  }

  private take(action: Entry['action'], step: Step): void {
    checkAddedCorners(this.running.board.game, step.game);
    this.running.take(action, logged(this.ruleset, step), step.text);
  }

  private attend(change: Partial<Attention>): void {
    this.attention = { ...this.attention, ...change };
    this.shown = undefined;
  }

  private show(): Shown {
    const isDue = this.patience.expire(this.now());
    if (this.shown && !isDue) return this.shown;
    const { ruleset, rulesets, live, offers, attention, verdicts, likenesses } = this;
    const { board, moment } = this.running;
    const surveyed = this.view?.terrainOffers ?? NONE;
    const asking = { board, moment, ruleset, live, attention, likenesses, unsettled: this.patience.unsettledOn(board) };
    const { scene, state } = show({ ...asking, rulesets, offers, surveyed, verdicts });
    const journalEnd = bookmarkIn(this.running.journal);
    return (this.shown = {
      scene,
      state: {
        ...state,
        ...this.shelf.state(),
        layouts: this.layouts.list(),
        journalEnd,
        game: idOfGame(this.running.journal),
      },
    });
  }
}

/** Resumes the saved game, or starts one of the first ruleset. */
export async function openPlaySession(host: PlayHost, rulesets = RULESETS): Promise<PlaySession> {
  const [keeper, shelf, layouts] = [new GameKeeper(host, rulesets), new ArmyShelf(host), new LayoutShelf(host)];
  const [saved] = await Promise.all([keeper.load(), shelf.load(), layouts.load()]);
  const journal = saved ? journalOf(saved) : startJournal(newGame(rulesets[0]!.id, USUAL_TABLE, randomInt(2 ** 31)));
  const attention = { ...NO_ATTENTION, doubts: saved?.doubts ?? NONE };
  return new Session(
    rulesets,
    keeper,
    new GameShelf(host, rulesets),
    shelf,
    layouts,
    new LiveGame(journal, Date.now),
    attention,
    byId(saved?.likenesses ?? NONE),
    host.now ?? Date.now,
  );
}
