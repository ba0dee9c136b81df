import type { PlacedGame, PlacedUnit } from '../../game/game';
import type { ModelId } from '../../game/ids';
import { overrideOf, TAPE } from '../../game/overrides';
import { gapBetween, type Gap } from '../../geometry/distance';
import { closestBy, reaches, type Tape } from '../../geometry/tape';
import { apart } from '../../geometry/vector';
import type { Battlefield, Fighter } from './battlefield';
import type { CloseCall } from '../ruleset';
import { rangesOf } from './shooting';

/** The distance from a firing model to a target model. */
export interface Span {
  readonly from: Fighter;
  readonly to: Fighter;
  readonly distance: number;
  /** How far out the camera may be; 0 where a tape has settled it. */
  readonly error: number;
}

/** A tape's reading also settles the models that the camera put within this of the ones measured. */
const SETTLED_BY_TAPE = 0.5;

/** Measures between two units, and notices when the camera's error could change an answer. */
export class Ruler {
  readonly firers: readonly Fighter[];
  readonly targets: readonly Fighter[];
  readonly closest: Span;
  private readonly tape?: { readonly measured: number; readonly shift: number };
  /** The most by which the camera or a tape could change any distance between the two units. */
  private readonly leeway: number;
  private readonly nearest = new Map<Fighter, Span>();
  /** Errors are added to every distance at +1 and taken off at -1. */
  private lean = 0;
  private doubts: { span: Span; limit: string }[] = [];

  constructor(
    game: PlacedGame,
    field: Battlefield,
    private readonly shooter: PlacedUnit,
    target: PlacedUnit,
    private readonly measure: Tape,
  ) {
    const { value, measured } = overrideOf(game, TAPE, [shooter, target]) ?? {};
    if (typeof value === 'number' && measured !== undefined) this.tape = { measured, shift: value - measured };
    this.firers = field.fighters(shooter);
    this.targets = field.fighters(target);
    this.closest = this.between(this.firers, this.targets);
    const worst = (fighters: readonly Fighter[]): number =>
      fighters.reduce((most, { model }) => Math.max(most, model.uncertainty ?? 0), 0);
    this.leeway = worst(this.firers) + worst(this.targets) + Math.abs(this.tape?.shift ?? 0);
  }

  between(firers: readonly Fighter[], targets: readonly Fighter[], measure = this.measure): Span {
    const { from, to, distance } = closestBy(measure, firers, targets);
    const settled = this.tape && Math.abs(distance - this.tape.measured) <= SETTLED_BY_TAPE;
    const error = settled ? 0 : Math.hypot(from.model.uncertainty ?? 0, to.model.uncertainty ?? 0);
    return { from, to, distance: Math.max(0, distance + (this.tape?.shift ?? 0)), error };
  }

  /** From a model of either unit to the nearest model of the other. */
  nearestTo(fighter: Fighter): Span {
    let span = this.nearest.get(fighter);
    if (!span) {
      const fires = this.firers.includes(fighter);
      span = fires ? this.between([fighter], this.targets) : this.between(this.firers, [fighter]);
      this.nearest.set(fighter, span);
    }
    return span;
  }

  within(span: Span, limit: number, name: string): boolean {
    const { distance, error } = span;
    const answer = reaches(this.measure, distance + this.lean * error, limit);
    const doubtful =
      this.lean === 0
        ? reaches(this.measure, distance - error, limit) !== reaches(this.measure, distance + error, limit)
        : reaches(this.measure, distance, limit) !== answer;
    if (doubtful) this.doubts.push({ span, limit: `${name} ${limit}` });
    return answer;
  }

  /** True when not even the closest models could be within `limit`, which spares measuring the others. */
  isWellBeyond(limit: number): boolean {
    return !reaches(this.measure, this.closest.distance - this.leeway, limit);
  }

  /** The firing models that have some target model within their weapon's range. */
  modelsInRange(): ModelId[] {
    const ranges = rangesOf(this.shooter);
    const reachesTarget = (firer: Fighter, i: number): boolean => {
      const range = ranges[i];
      if (range === undefined || this.isWellBeyond(range)) return false;
      const { to } = this.closest;
      const rise = this.measure.countsHeight ? Math.abs(firer.bottom - to.bottom) : 0;
      const atMost = apart(firer.center, to.center) + firer.radius + to.radius + rise + this.leeway;
      return reaches(this.measure, atMost, range) || this.within(this.nearestTo(firer), range, 'weapon range');
    };
    return this.firers.filter(reachesTarget).map((firer) => firer.model.id);
  }

  /**
   * Runs `decide`, and if it compared any distance that lies near its limit, again with the errors leaning each way.
   * It is a close call if `gist` of the answer then changes.
   */
  judge<T>(decide: () => T, gist: (answer: T) => string): { answer: T; closeCall?: CloseCall } {
    const run = (lean: number): T => {
      [this.lean, this.doubts] = [lean, []];
      return decide();
    };
    const answer = run(0);
    const changes = this.doubts.length > 0 && [1, -1].some((lean) => gist(run(lean)) !== gist(answer));
    this.lean = 0;
    if (!changes) return { answer };
    const { span, limit } = this.doubts.reduce((a, b) => (b.span.distance < a.span.distance ? b : a));
    return { answer, closeCall: { ...lineOf(span), error: span.error, limit } };
  }
}

export const lineOf = ({ from, to, distance }: Span): Gap => ({
  ...gapBetween(from.footprint, to.footprint),
  distance,
});
