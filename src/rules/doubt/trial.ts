import type { PlacedGame, PlacedUnit } from '../../game/game';
import { unitById } from '../../game/units/units';
import type { Doubt, Ruleset, Verdict } from '../ruleset';

export const allowsShot = ({ outcome }: Pick<Verdict, 'outcome'>): boolean =>
  outcome === 'target' || outcome === 'check';

/** Those that could change whether the shot is allowed. A verdict with one is never shown in its outcome's colour. */
export const graveDoubts = <D extends Pick<Doubt, 'minor'>>({ doubts = [] }: { doubts?: readonly D[] }): D[] =>
  doubts.filter(({ minor }) => !minor);

/** All that forbids a shot is alike: nobody is asked whether a unit is out of sight or only out of range. */
const gistOf = (verdict: Verdict): string => (allowsShot(verdict) ? `${verdict.outcome} ${verdict.gist}` : '');

/** One verdict, to be worked out again with something other than as the game has it. */
export class Trial {
  readonly shooter: PlacedUnit;
  readonly target: PlacedUnit;
  readonly verdict: Verdict;

  constructor(
    readonly ruleset: Ruleset,
    readonly game: PlacedGame,
    [shooter, target]: readonly [PlacedUnit, PlacedUnit],
    verdict?: Verdict,
  ) {
    [this.shooter, this.target] = [unitById(game, shooter.id), unitById(game, target.id)];
    this.verdict = verdict ?? ruleset.verdict(game, this.shooter, this.target);
  }

  in(game: PlacedGame): Trial {
    return new Trial(this.ruleset, game, [this.shooter, this.target]);
  }

  with(changed: PlacedUnit): Trial {
    return this.in({ ...this.game, units: this.game.units.map((unit) => (unit.id === changed.id ? changed : unit)) });
  }

  /** Whether the other has another answer, or may have by a hair of range where this has none. */
  differsFrom({ verdict }: Trial): boolean {
    const isOpen = ({ outcome, closeCall }: Verdict): boolean => outcome === 'out-of-range' && closeCall !== undefined;
    return gistOf(verdict) !== gistOf(this.verdict) || (isOpen(verdict) && this.verdict.outcome === 'unseen');
  }
}
