import type { GamePiece, PlacedUnit } from '../../game/game';
import { modelsOnTable } from '../../game/units/units';
import { median } from '../../geometry/median';
import { memoised } from '../../geometry/memoised';
import { liesBetween } from '../../geometry/sight';
import { circleOf } from '../referee/nearby';
import type { Doubt } from '../ruleset';
import { blame } from './blame';
import { byEye, minorDoubtAmong } from './choices';
import { gameAt, type Extreme } from './extreme-game';
import { ASPECTS, circleOfPiece, hasGuessedHeight, isGuessedIn, marginOf } from './extremes';
import { FRINGE, isAtEdge, isUnderfoot } from './standing';
import { allowsShot, type Trial } from './trial';

/** Inches. Models' errors are taken in steps of this, so that many verdicts share one prepared terrain. */
const SLACK_STEP = 0.05;

/** How far out a unit's models usually are. One whose place is a guess is a doubt of its own. */
const slackOf = memoised((unit: PlacedUnit): number => {
  const errors = modelsOnTable(unit).flatMap(({ uncertainty = 0, doubt }) => (doubt ? [] : uncertainty));
  return errors.length > 0 ? Math.ceil(median(errors) / SLACK_STEP - 0.25) * SLACK_STEP : 0;
});

/** Those that could give another answer. More terrain only ever hides more, unless a unit may be in or on it. */
function extremesFor({ shooter, target, verdict }: Trial, guessed: readonly GamePiece[], slack: number): Extreme[] {
  const mayHold = (piece: GamePiece): boolean =>
    [shooter, target].some((unit) => {
      if (piece.kind === 'hill' || piece.kind === 'building') return isUnderfoot(unit, piece, slack);
      return isAtEdge(unit, piece, marginOf(piece, slack) + (piece.kind === 'ruin' ? 0 : FRINGE));
    });
  const more: Extreme = { lean: 1, contrary: [], slack };
  const less: Extreme = { ...more, lean: -1 };
  const alike = allowsShot(verdict) || guessed.some(mayHold) ? [more, less] : [less];
  const contrary = guessed.filter((piece) => isUnderfoot(shooter, piece, slack));
  if (contrary.length === 0 || contrary.length === guessed.length) return alike;
  return [...alike, { ...(allowsShot(verdict) ? more : less), contrary }];
}

/** Whether guesses at outlines, walls and heights, or the models' own error among them, could change what is seen. */
export function doubtOnSight(trial: Trial): Doubt[] {
  const { game, shooter, target, verdict } = trial;
  const slack = Math.max(slackOf(shooter), slackOf(target));
  const near = game.terrain.filter((piece) => {
    const { center, radius } = circleOfPiece(piece);
    const fringed = { center, radius: radius + FRINGE + marginOf(piece, slack) };
    return liesBetween(fringed, circleOf(shooter), circleOf(target));
  });
  const guessed = near.filter((piece) => ASPECTS.some((aspect) => isGuessedIn(piece, aspect, slack)));
  if (guessed.length === 0 && ![shooter, target].some(hasGuessedHeight)) return [];

  const tried = extremesFor(trial, guessed, slack).map((extreme) => ({
    extreme,
    other: trial.in(gameAt(game, extreme)),
  }));
  const changed = tried.filter(({ other }) => trial.differsFrom(other));
  const among = (some: typeof tried) => [verdict, ...some.map(({ other }) => other.verdict)];
  if (!changed[0]) return allowsShot(verdict) ? minorDoubtAmong(among(tried)) : [];
  const check = byEye(among(changed));
  const cause = blame(trial, guessed, check.line!, changed[0].extreme);
  return [
    {
      tag: 'check by eye',
      ...check,
      ...cause,
      text: `${cause.text} It could be: ${changed[0].other.verdict.headline}.`,
    },
  ];
}
