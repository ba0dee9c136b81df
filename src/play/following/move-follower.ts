import { layOut } from '../../game/board/board';
import { movedBetween, originsIn, type Origins } from '../../game/board/movement';
import type { PlacedGame, PlacedUnit } from '../../game/game';
import { gameOf } from '../../game/history/journal';
import type { ModelId, UnitId } from '../../game/ids';
import { findUnit, modelsOnTable, sameSide } from '../../game/units/units';
import { turnOf } from '../../rules/referee/look-ahead';
import { activeSide } from '../../rules/referee/turn-flow';
import { selecting } from '../screens/attention';
import { INFERRED, type Inferring } from './inferring';
import { readLeg, type Before, type Leg, type Reading } from './reading';

/** A leg is over after such a pause before a model is moved again, or before the next of the unit is. */
const PAUSE_MS = { again: 5000, next: 30_000 };

interface OpenLeg extends Leg {
  readonly landed: ReadonlySet<ModelId>;
  readonly landedMs: number;
  /** The turn and phase that it left the game in. */
  readonly occasion: string;
  readonly before: Before;
  /** What was inferred of it: the state that this led to, and how many steps could then be undone. */
  readonly step?: { readonly text: string; readonly revision: number; readonly depth: number };
}

/** Reads a unit's move afresh as each of its models lands, so that all of it comes to one step. */
export class MoveFollower {
  private leg?: OpenLeg;
  /** The rest of a move whose phase the players have taken back is left unread. */
  private overruled?: { readonly unit: UnitId; readonly untilMs: number };
  /** What has been said of each unit's present move. The players may have overruled it, so it is not said twice. */
  private readonly told = new Map<UnitId, string | undefined>();

  constructor(private readonly match: Inferring) {}

  /** When a model of this unit, or of any, last landed. */
  landedMs(unit?: UnitId): number {
    return this.leg && (unit ?? this.leg.unit) === this.leg.unit ? this.leg.landedMs : -Infinity;
  }

  /** `before` is the last look at the table, and `standing` what was then known of the moves. */
  see(before: PlacedGame, standing: Before): void {
    const { game, ruleset } = this.match.situation;
    const isActive = (unit: PlacedUnit): number => Number(sameSide(unit, { side: activeSide(ruleset, game) ?? '' }));
    let known = standing;
    for (const unit of game.units.toSorted((a, b) => isActive(b) - isActive(a))) {
      const was = findUnit(before, unit.id);
      const isOverruled = this.overruled?.unit === unit.id && this.match.now() < this.overruled.untilMs;
      if (!was || was === unit || isOverruled) continue;
      const origins = originsIn(was);
      const landed = modelsOnTable(unit).filter((model) => !model.doubt && movedBetween(origins.get(model.id), model));
      if (landed.length === 0) continue;
      this.follow(this.legFor(unit.id, origins, new Set(landed.map(({ id }) => id)), known));
      known = this.match.situation.attention;
    }
  }

  /** A phase that the players take back takes its moves with it. */
  heedUndo(): void {
    const { leg, occasion } = this;
    if (!leg || !this.wasUndone(leg) || leg.occasion === occasion) return;
    this.match.attend({ moved: leg.before.moved });
    this.leg = undefined;
    this.overruled = { unit: leg.unit, untilMs: this.match.now() + PAUSE_MS.next };
  }

  private get occasion(): string {
    const { game, ruleset } = this.match.situation;
    return `${turnOf(ruleset, game)} ${game.phase}`;
  }

  private legFor(unit: UnitId, origins: Origins, landed: ReadonlySet<ModelId>, before: Before): OpenLeg {
    const [last, landedMs, { occasion }] = [this.leg?.unit === unit ? this.leg : undefined, this.match.now(), this];
    const pause = landedMs - (last?.landedMs ?? -Infinity);
    const isAgain = [...landed].some((id) => last?.landed.has(id));
    const isOpen = last?.occasion === occasion;
    const goesOn = isOpen && pause < (isAgain ? PAUSE_MS.again : PAUSE_MS.next);
    const isAmendable = !last?.step || last.step.revision === this.match.history.moment.value.revision;
    if (goesOn && (isAmendable || this.wasUndone(last)))
      return { ...last, landed: new Set([...last.landed, ...landed]), landedMs };
    return { unit, origins, pauseMs: isOpen ? pause : Infinity, landed, landedMs, occasion, before };
  }

  private wasUndone({ step }: OpenLeg): boolean {
    return !!step && this.match.history.moment.value.past.length < step.depth;
  }

  private follow(leg: OpenLeg): void {
    const { match } = this;
    const { attention, ruleset, game } = match.situation;
    match.attend({ ...(attention.unit !== leg.unit && selecting(attention, leg.unit)), isMoving: true });
    if (this.wasUndone(leg)) return void (this.leg = leg);

    const reading = readLeg(ruleset, leg.step ? this.withoutLastStep() : game, leg, leg.before);
    const { text, deed, departures, moved, isJoined } = reading;
    let { step } = leg;
    if (step && step.text !== text) {
      match.retract(INFERRED.move);
      this.told.delete(leg.unit);
      step = undefined;
    }
    if (text && !step && !(isJoined && this.told.get(leg.unit) === deed)) step = this.take(leg.unit, reading);
    match.attend({ departures, moved });
    this.leg = { ...leg, step, occasion: this.occasion };
  }

  private take(unit: UnitId, { game, text, deed }: Reading): OpenLeg['step'] {
    const { match } = this;
    match.infer(INFERRED.move, { game, text, isNews: true });
    this.told.set(unit, deed);
    const { revision, past } = match.history.moment.value;
    return { text, revision, depth: past.length };
  }

  private withoutLastStep(): PlacedGame {
    const { moment, tracks, board } = this.match.history;
    const sightings = { tracks: tracks.value, lastSeen: moment.value.places, camera: board.value.camera };
    return layOut(gameOf(moment.value.past.at(-1)!), sightings).game;
  }
}
