import type { ReadonlySignal } from '@preact/signals-core';
import type { PlacedGame } from '../../game/game';
import type { ModelId } from '../../game/ids';
import { settingOf } from '../../game/settings';
import { FOLLOW } from '../../game/table-rules';
import { isOnTable, isWipedOut, sameSide } from '../../game/units/units';
import type { Point } from '../../geometry/spaces';
import { once } from '../../rules/kit/shoot-and-charge/encounter';
import { isCleared } from '../replay/put-back';
import { isDeploying } from '../table/setting-up';
import type { Newcomers } from '../units/newcomers';
import { HandFollower } from './hand-follower';
import type { Inferring } from './inferring';
import { LossFollower } from './loss-follower';
import { MoveFollower } from './move-follower';
import { movedIn } from './moved';
import type { Before } from './reading';

/** Units that have not come onto the table for this long are in reserve. */
const DEPLOYING_MS = 120_000;
/** The projector keeps to a move until no model has landed for this long. */
const MOVING_MS = 3000;

/** Follows a game by what the camera sees: who moves and how, who falls, and where a hand rests. */
export class Following {
  private moves: MoveFollower;
  private readonly losses: LossFollower;
  private readonly hands: HandFollower;
  private deployed = { units: 0, atMs: -Infinity };
  /** When the players last took back the game's beginning. */
  private setBackMs = -Infinity;

  constructor(
    private readonly match: Inferring,
    private readonly newcomers: () => readonly Newcomers[],
  ) {
    [this.moves, this.losses, this.hands] = [new MoveFollower(match), new LossFollower(match), new HandFollower(match)];
  }

  /** The models that are about to be taken as casualties. */
  get pending(): ReadonlySignal<readonly ModelId[]> {
    return this.losses.pending;
  }

  /** Call when the camera, live, has seen the table change from `before`. */
  seeMoves(before: PlacedGame, standing: Before): void {
    if (this.isOn && (this.hasBegun || this.isDeployed)) this.moves.see(before, standing);
  }

  /** Call first at every word from the camera. */
  heedUndo(): void {
    const hadBegun = this.hasBegun;
    this.moves.heedUndo();
    if (hadBegun && !this.hasBegun) this.setBackMs = this.match.now();
  }

  /** Call last at every word from the camera, since time passes. */
  tick(isLive: boolean): void {
    const { match, moves } = this;
    const { game, ruleset, attention } = match.situation;
    const units = game.units.filter(({ models }) => models.length > 0).length;
    this.deployed = { units, atMs: units > this.deployed.units ? match.now() : this.deployed.atMs };
    if (attention.moved && movedIn(ruleset, game, attention.moved) !== attention.moved)
      match.attend({ moved: undefined });
    if (attention.isMoving && match.now() - moves.landedMs() >= MOVING_MS) match.attend({ isMoving: false });
    this.hands.see();
    if (isLive && this.isOn && this.hasBegun) this.losses.see(once(this.newcomers), (unit) => moves.landedMs(unit));
    else this.losses.hold([]);
  }

  /** For another game, or other inches. */
  forget(): void {
    this.moves = new MoveFollower(this.match);
  }

  rest(place: Point): void {
    if (this.isOn && (this.hasBegun || this.isDeployed)) this.hands.rest(place);
  }

  private get isOn(): boolean {
    const { game, attention } = this.match.situation;
    const isSettingUp = attention.puttingBack ?? attention.layout ?? isCleared(this.match.history.moment.value);
    return settingOf(game, FOLLOW) && !isSettingUp;
  }

  private get hasBegun(): boolean {
    const { game, ruleset, attention } = this.match.situation;
    return !isDeploying(ruleset, game) || !!attention.moved?.moves.length;
  }

  private get isDeployed(): boolean {
    const { units } = this.match.situation.game;
    const fielded = units.filter(isOnTable);
    const isAwaited = units.some(
      (unit) => unit.models.length === 0 && !unit.waiting && !unit.aboard && !isWipedOut(unit),
    );
    return (
      fielded.some((unit) => !sameSide(unit, fielded[0]!)) &&
      this.match.now() - Math.max(this.setBackMs, isAwaited ? this.deployed.atMs : -Infinity) > DEPLOYING_MS
    );
  }
}
