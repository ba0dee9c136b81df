import { statOf } from '../../../game/army/loadout';
import type { PlacedGame, PlacedUnit } from '../../../game/game';
import type { UnitId } from '../../../game/ids';
import { settingOf } from '../../../game/settings';
import { findUnit, hasRule, sameSide } from '../../../game/units/units';
import { circleGap } from '../../../geometry/nearest';
import { Lookout } from '../../../geometry/sight';
import { WHOLE_INCHES } from '../../../geometry/tape';
import { battlefieldOf, type Fighter } from '../../kit/battlefield';
import { Ruler, type Span } from '../../kit/ruler';
import { RULES, TERRAIN } from './settings';
import { stateOf } from './state';
import {
  bestPossibleLevel,
  glimpse,
  isExposed,
  LEVELS,
  VISIBILITY,
  type Glimpse,
  type Level,
  type Visibility,
} from './visibility';

const rank = ({ level }: { level: Level }): number => LEVELS.indexOf(level);

/** What the models of one unit can make out of another. Sight lines are traced only as they are needed, and once. */
export class Spotting {
  readonly ruler: Ruler;
  readonly leader?: Fighter;
  /** The level that the players set for this pair of units. */
  readonly override?: Visibility;
  readonly exposed: boolean;
  readonly tacCom: boolean;
  /** After doubling. */
  readonly awareness: number;
  private readonly lookout: Lookout;
  /** Nearest first, so that the line shown is the one that a player would look along. */
  private readonly targets: readonly Fighter[];
  private readonly glimpses = new Map<Fighter, Glimpse[]>();

  constructor(
    private readonly game: PlacedGame,
    readonly shooter: PlacedUnit,
    readonly target: PlacedUnit,
  ) {
    const field = battlefieldOf(game, TERRAIN);
    this.ruler = new Ruler(game, field, shooter, target, WHOLE_INCHES);
    const { firers, targets, closest } = this.ruler;
    this.leader = firers.find(({ model }) => model.id === shooter.leader);
    const viewpoint = this.leader ?? closest.from;
    this.targets = targets.toSorted((a, b) => circleGap(viewpoint, a) - circleGap(viewpoint, b));
    this.lookout = new Lookout(field.scene.obstacles, firers, targets);

    this.override = VISIBILITY.on(game, [shooter, target]);
    this.exposed = this.override === 'exposed' || isExposed(field, target);
    const isOtherFriend = (id: UnitId): boolean =>
      id !== shooter.id && sameSide(findUnit(game, id) ?? shooter, shooter);
    this.tacCom = hasRule(shooter, 'taccom') && (stateOf(target).markedBy ?? []).some(isOtherFriend);
    const factor = (this.exposed ? 2 : 1) * (this.tacCom ? 2 : 1);
    this.awareness =
      (statOf(shooter, 'awareness') ?? 0) * (settingOf(game, RULES.capDoubling) ? Math.min(2, factor) : factor);
  }

  /** The best level that any of the firers has of any target model. */
  bestGlimpse(firers: readonly Fighter[]): Glimpse {
    let best = this.glimpse(firers[0]!, 0);
    this.targets.forEach((target, i) => {
      const possible = rank({ level: bestPossibleLevel(target) });
      for (const firer of firers) {
        if (this.override || rank(best) <= possible) return;
        const next = this.glimpse(firer, i);
        if (rank(next) < rank(best)) best = next;
      }
    });
    return best;
  }

  /** A target model that one of the firers sees, if there is one. */
  spot(firers: readonly Fighter[]): Glimpse | undefined {
    for (const [i, target] of this.targets.entries()) {
      const possible = this.override ? LEVELS : LEVELS.slice(rank({ level: bestPossibleLevel(target) }));
      if (!possible.some((level) => this.sees(level, target))) continue;
      for (const firer of firers) {
        const candidate = this.glimpse(firer, i);
        if (this.sees(candidate.level, target)) return candidate;
      }
    }
    return undefined;
  }

  /** Where Awareness decides, the model to quote a distance to is the closest one, if it is seen no differently. */
  closestLike(glimpse: Glimpse): Glimpse {
    if (!this.needsAwareness(glimpse.level) || this.measuresFromLeader(glimpse.level)) return glimpse;
    const closest = this.glimpse(glimpse.firer, this.targets.indexOf(this.ruler.closest.to));
    return closest.level === glimpse.level ? closest : glimpse;
  }

  /** The distance that must be within Awareness for a model to be seen at this level; undefined if none need be. */
  awarenessSpan(level: Level, target: Fighter): Span | undefined {
    if (!this.needsAwareness(level)) return undefined;
    return this.measuresFromLeader(level) ? this.ruler.between([this.leader!], [target]) : this.ruler.nearestTo(target);
  }

  measuresFromLeader(level: Level): boolean {
    const from = settingOf(this.game, RULES.awarenessFrom);
    return this.leader !== undefined && (from === 'leader' || (from === 'mixed' && level === 'concealed'));
  }

  private needsAwareness(level: Level): boolean {
    const { goneToGround = false, atTheDouble } = stateOf(this.target);
    if (level === 'obscured') return goneToGround && !this.exposed;
    if (level === 'concealed') return !atTheDouble && !(this.exposed && settingOf(this.game, RULES.exposedReveals));
    return level === 'hidden';
  }

  private sees(level: Level, target: Fighter): boolean {
    if (!this.needsAwareness(level)) return true;
    if (this.ruler.isWellBeyond(this.awareness)) return false;
    return this.ruler.within(this.awarenessSpan(level, target)!, this.awareness, 'Awareness');
  }

  private glimpse(firer: Fighter, index: number): Glimpse {
    const target = this.targets[index]!;
    if (this.override) {
      const isRuledOut =
        VISIBILITY.modelsIn(this.game, [this.shooter, this.target])?.includes(firer.model.id) === false;
      const level = isRuledOut ? 'hidden' : this.override === 'exposed' ? 'visible' : this.override;
      return { level, firer, target, line: [firer.eye, target.center] };
    }
    let known = this.glimpses.get(firer);
    if (!known) this.glimpses.set(firer, (known = []));
    return (known[index] ??= glimpse(firer, target, this.lookout));
  }
}
