import type { PlacedGame, PlacedUnit, Step } from '../../../game/game';
import { refuse } from '../../../game/refusal';
import { nameOf, unitById } from '../../../game/units/units';
import { lengthWords } from '../../../game/words/lengths';
import { capitalised } from '../../../game/words/wording';
import type { Control, Move, Ruleset, Verdict } from '../../ruleset';
import { arrive } from '../arrival';
import { SCORE_MOVES } from '../objectives';
import { groundsOf, opponents } from '../shooting';
import { withUnitState } from '../unit-state';
import { COVER, SIGHT, tapeOf } from './encounter';

const rule = (ruling: typeof SIGHT) => (game: PlacedGame, move: Move) => {
  const units = opponents(game, move);
  return ruling.take(game, move, units, (value) => {
    const said = value ? `the players say ${ruling.labelOf(value).toLowerCase()}` : 'the camera decides again';
    return `${ruling.group}, from ${units.map(nameOf).join(' to ')}: ${said}.`;
  });
};

/** What the log keeps of a verdict, with each weapon's count. */
const detailedGrounds = (verdict: Verdict): Pick<Step, 'detail' | 'inputs'> => ({
  ...groundsOf(verdict),
  detail: [verdict.reason, ...(verdict.details ?? []).map(({ label, text }) => `${label}: ${text}.`)].join(' '),
});

type Deed = 'firedAt' | 'charging';

const targetsOf = (unit: PlacedUnit, deed: Deed): readonly string[] =>
  (unit.state?.[deed] as string[] | undefined) ?? [];

/** A second tap changes nothing, and so is not logged again. */
const withTarget = (game: PlacedGame, unit: PlacedUnit, deed: Deed, target: PlacedUnit): PlacedGame =>
  withUnitState(game, unit, { [deed]: [...new Set([...targetsOf(unit, deed), target.id])] });

/** Where one game's moves differ from another's. */
interface OwnMoves<Facts extends object> {
  readonly verdictOn: Ruleset<Facts>['verdict'];
  /** More for the state of a unit that has shot. */
  readonly afterShot?: object;
  /** Refuses a charge, or gives the end of its line in the log. */
  judgeCharge(game: PlacedGame, charger: PlacedUnit, distance: string, facts: Facts): string;
}

export const commonMoves = <Facts extends object>(own: OwnMoves<Facts>): Ruleset['moves'] => ({
  [SIGHT.name]: rule(SIGHT),
  [COVER.name]: rule(COVER),
  ...SCORE_MOVES,
  arrive,

  shoot(game, move) {
    const [shooter, target] = opponents(game, move);
    const verdict = own.verdictOn(game, shooter, target);
    if (verdict.modelsInRange.length === 0) refuse(verdict.outcome, verdict.reason);
    return {
      game: withTarget(withUnitState(game, shooter, own.afterShot ?? {}), shooter, 'firedAt', target),
      text: `${nameOf(shooter)} shoots at ${nameOf(target)}.`,
      ...detailedGrounds(verdict),
    };
  },

  charge(game, move) {
    const [charger, target] = opponents(game, move);
    const verdict = own.verdictOn(game, charger, target);
    const told = own.judgeCharge(game, charger, lengthWords(tapeOf(game), verdict.gap), verdict.facts);
    return {
      game: withTarget(game, charger, 'charging', target),
      text: `${nameOf(charger)} charges ${nameOf(target)}${told}.`,
      ...detailedGrounds(verdict),
    };
  },
});

interface OwnControls {
  /** The Charge button's label once it is pressed. */
  readonly charged: string;
  /** Of a button that is not yet pressed. */
  weightOf(move: 'shoot' | 'charge'): Control['weight'];
  readonly more?: readonly Control[];
}

/** Shoot and Charge, where the verdict allows them, and the players' rulings. */
export function commonControls(game: PlacedGame, shooter: PlacedUnit, verdict: Verdict, own: OwnControls): Control[] {
  const control = (name: 'shoot' | 'charge', deed: Deed, doneLabel: string): Control => {
    const [isDone, weight] = [targetsOf(shooter, deed).includes(verdict.unit), own.weightOf(name)];
    return {
      label: isDone ? doneLabel : capitalised(name),
      move: { name, unit: shooter.id, target: verdict.unit },
      weight: isDone && weight === 'main' ? undefined : weight,
    };
  };
  return [
    ...(verdict.modelsInRange.length > 0 ? [control('shoot', 'firedAt', 'Shot')] : []),
    ...(verdict.offersCharge ? [control('charge', 'charging', own.charged)] : []),
    ...(own.more ?? []),
    ...[SIGHT, COVER].flatMap((ruling) => ruling.controls(game, [shooter, unitById(game, verdict.unit)])),
  ];
}
