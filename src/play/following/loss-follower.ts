import { signal } from '@preact/signals-core';
import type { Game, PlacedGame, PlacedModel, PlacedUnit } from '../../game/game';
import { gameOf } from '../../game/history/journal';
import { isSame } from '../../game/history/patch';
import type { ModelId, UnitId } from '../../game/ids';
import { findUnit, isOnTable, sameSide, sidesOf } from '../../game/units/units';
import { activeSide } from '../../rules/referee/turn-flow';
import type { Situation } from '../playing';
import { casualties } from '../units/casualties';
import type { Newcomers } from '../units/newcomers';
import { INFERRED, type Inferring } from './inferring';

/** A model that has been in a hand for longer than this is seldom set down again. */
const STAYS_OFF_MS = 8000;
/** One that goes missing while its unit moves is likelier to have been put somewhere. */
const AFTER_MOVE_MS = 15_000;

/** Whether the model is a casualty beyond reasonable doubt, rather than hidden, aboard or in reserve. */
function isPlainLoss(
  { game, ruleset, miniatures, attention }: Situation,
  unit: PlacedUnit,
  model: PlacedModel,
): boolean {
  const { lifted } = miniatures.get(model.id)!;
  const mayMove = ruleset.flow.order !== 'side-by-side' || sameSide(unit, { side: activeSide(ruleset, game)! });
  if (!lifted || !mayMove) return !!lifted;
  const selected = findUnit(game, attention.unit);
  const isAttacked = !!selected && !sameSide(selected, unit);
  if (!isOnTable(unit)) return lifted === 'plainly' && (!ruleset.regroups || !!unit.losses);
  return lifted === 'plainly' || isAttacked;
}

/** Whether more than half of the models, and some of each side, have left since `then`. */
function isBeingCleared(then: Game, now: PlacedGame): boolean {
  const counts = sidesOf(now).map((side) => ({
    had: then.units.filter((unit) => sameSide(unit, { side })).flatMap(({ models }) => models).length,
    has: now.units
      .filter((unit) => sameSide(unit, { side }))
      .flatMap(({ models }) => models.filter(({ missing }) => !missing)).length,
  }));
  const surplus = counts.reduce((sum, { had, has }) => sum + 2 * has - had, 0);
  return surplus < 0 && counts.every(({ had, has }) => has < had);
}

/** Takes the models that are lifted off the table, and stay off, as casualties. */
export class LossFollower {
  /** Those that will be unless they come back. Nobody is asked about them meanwhile. */
  readonly pending = signal<readonly ModelId[]>([]);
  private sinceMs = 0;
  /** These are asked about while they stay missing: they went as their unit moved, or were taken once and given back. */
  private readonly spared = new Set<ModelId>();

  constructor(private readonly match: Inferring) {}

  /** `landedMs` says when a unit last moved. */
  see(newcomers: () => readonly Newcomers[], landedMs: (unit: UnitId) => number): void {
    const { match, spared } = this;
    this.takeBack(newcomers);
    const { situation } = match;
    const { game, miniatures } = situation;
    for (const id of spared) if ((miniatures.get(id)?.state ?? 'missing') !== 'missing') spared.delete(id);
    const lost = game.units.flatMap((unit) => {
      if (match.now() - landedMs(unit.id) < AFTER_MOVE_MS)
        for (const { id, missing } of unit.models) if (missing) spared.add(id);
      const gone = unit.models.filter(({ id, missing }) => missing && !spared.has(id));
      const isUnclear = gone.length === 0 || newcomers().some(({ units }) => units.includes(unit));
      return isUnclear ? [] : gone.filter((model) => isPlainLoss(situation, unit, model)).map(({ id }) => id);
    });
    if (lost.some((id) => !this.pending.value.includes(id))) this.sinceMs = match.now();
    const isDue = lost.length > 0 && match.now() - this.sinceMs >= STAYS_OFF_MS;
    this.hold(isDue ? [] : lost);
    if (!isDue) return;
    for (const id of lost) spared.add(id);
    // The players are packing up, and the last of the casualties were the first of that.
    const earlier = this.beforeLosses();
    if (isBeingCleared(earlier.game, game)) this.retract(earlier.steps);
    else match.infer(INFERRED.casualties, casualties(game, lost));
  }

  hold(models: readonly ModelId[]): void {
    if (!isSame(models, this.pending.value)) this.pending.value = models;
  }

  /** The game before the casualties that were the last steps, and how many steps those were. */
  private beforeLosses(): { game: Game; steps: number } {
    const { past, game } = this.match.history.moment.value;
    const steps = past.length - 1 - past.findLastIndex(({ type }) => type !== INFERRED.casualties);
    return { game: steps > 0 ? gameOf(past.at(-steps)!) : game, steps };
  }

  private retract(steps: number): void {
    for (let i = 0; i < steps; i++) this.match.retract(INFERRED.casualties);
  }

  /** A model that is set down again beside its unit was only being held. */
  private takeBack(newcomers: () => readonly Newcomers[]): void {
    const last = this.match.history.moment.value.past.at(-1);
    if (last?.type !== INFERRED.casualties) return;
    const hasLost = ({ id, losses = 0 }: PlacedUnit): boolean => losses > (findUnit(last.game, id)?.losses ?? 0);
    if (newcomers().some(({ units }) => hasLost(units[0]!))) this.retract(1);
  }
}
