import { armouryOf, bearersOf, firersIn, talliesOf, type Stock, type Tally } from '../../game/army/armoury';
import { isSettledBy, readingBetween, type Reading } from '../../game/board/readings';
import type { PlacedGame, PlacedUnit } from '../../game/game';
import type { ModelId } from '../../game/ids';
import { tapeIn } from '../../game/table-rules';
import { reachFigure } from '../../game/words/lengths';
import { gapBetween, type Gap } from '../../geometry/distance';
import { closestBy, reaches, type Tape } from '../../geometry/tape';
import { apart } from '../../geometry/vector';
import { errorBetween, idsOf, type Battlefield, type Fighter } from './battlefield';
import type { CloseCall } from '../ruleset';

/** The distance from a firing model to a target model. */
export interface Span {
  readonly from: Fighter;
  readonly to: Fighter;
  readonly distance: number;
  /** How far out the camera may be; 0 where a tape has settled it. */
  readonly error: number;
}

/** Measures between two units, and notices when the camera's error could change an answer. */
export class Ruler {
  readonly firers: readonly Fighter[];
  readonly targets: readonly Fighter[];
  readonly closest: Span;
  /** The game's tape, marked as the players want it. */
  readonly measure: Tape;
  private readonly reading?: Reading;
  /** The most by which the camera or a tape could change any distance between the two units. */
  private readonly leeway: number;
  private readonly nearest = new Map<Fighter, Span>();
  /** Errors are added to every distance at +1 and taken off at -1. */
  private lean = 0;
  private doubts: { span: Span; limit: string }[] = [];

  constructor(
    game: PlacedGame,
    field: Battlefield,
    readonly shooter: PlacedUnit,
    target: PlacedUnit,
    measure: Tape,
  ) {
    this.measure = tapeIn(game, measure);
    this.firers = field.fighters(shooter);
    this.targets = field.fighters(target);
    this.reading = readingBetween(game, measure, [shooter, target], [this.firers, this.targets]);
    this.closest = this.between(this.firers, this.targets);
    const worst = (fighters: readonly Fighter[]): number =>
      fighters.reduce((most, { model }) => Math.max(most, model.uncertainty ?? 0), 0);
    this.leeway = worst(this.firers) + worst(this.targets) + Math.abs(this.reading?.shift ?? 0);
  }

  between(firers: readonly Fighter[], targets: readonly Fighter[], measure = this.measure): Span {
    const { from, to, distance } = closestBy(measure, firers, targets);
    const settled = isSettledBy(this.reading, distance);
    const error = settled ? 0 : errorBetween(from, to);
    return { from, to, distance: Math.max(0, distance + (this.reading?.shift ?? 0)), error };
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
    if (doubtful) this.doubts.push({ span, limit: `${name} ${reachFigure(this.measure, limit)}` });
    return answer;
  }

  /** True when not even the closest models could be within `limit`, which spares measuring the others. */
  isWellBeyond(limit: number): boolean {
    return !reaches(this.measure, this.closest.distance - this.leeway, limit);
  }

  /** For each weapon of known range, the firing models that have some target model within it. */
  tallies(): Tally[] {
    const { to } = this.closest;
    const reachesTarget = (firer: Fighter, range: number): boolean => {
      const rise = this.measure.countsHeight ? Math.abs(firer.bottom - to.bottom) : 0;
      const atMost = apart(firer.center, to.center) + firer.radius + to.radius + rise + this.leeway;
      return reaches(this.measure, atMost, range) || this.within(this.nearestTo(firer), range, 'weapon range');
    };
    return talliesOf(armouryOf(this.shooter), (stock) => {
      const { range } = stock.weapon;
      if (range === undefined || this.isWellBeyond(range)) return [];
      return idsOf(this.bearersOf(stock).filter((firer) => reachesTarget(firer, range)));
    });
  }

  /** The models that fire by these tallies, in the unit's order. */
  firersOf(tallies: readonly Tally[]): ModelId[] {
    const firing = firersIn(tallies);
    return idsOf(this.firers).filter((id) => firing.includes(id));
  }

  /** The firing models that carry a weapon or may. */
  bearersOf(stock: Stock): Fighter[] {
    const bearers = bearersOf(stock);
    return this.firers.filter(({ model }) => bearers.includes(model));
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
    const models = [span.from.model.id, span.to.model.id] as const;
    return { answer, closeCall: { ...lineOf(span), error: span.error, limit, models } };
  }
}

export const lineOf = ({ from, to, distance, error }: Span): Gap => ({
  ...gapBetween(from.footprint, to.footprint),
  distance,
  error,
});
