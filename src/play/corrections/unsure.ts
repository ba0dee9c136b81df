import type { Board } from '../../game/board/board';
import { FLAW_WORDS, type Flaw } from '../../game/board/flaw';
import type { PlacedGame, PlacedUnit, Step } from '../../game/game';
import type { UnitId } from '../../game/ids';
import { findUnit, isOnTable, nameOf, unitById } from '../../game/units/units';
import { capitalised } from '../../game/words/wording';
import type { Move, Ruleset, Verdict } from '../../rules/ruleset';
import { guessedIn, guessesUnder } from './guesses';

const flawOn = ({ miniatures }: Board, unit: PlacedUnit): Flaw | undefined =>
  unit.models.map(({ id }) => miniatures.get(id)?.flaw).find(Boolean);

interface Caveat {
  readonly name: string;
  readonly note: string;
}

function aboutPicture(board: Board, units: readonly PlacedUnit[]): Caveat[] {
  const unit = units.find((one) => flawOn(board, one));
  if (!unit) return [];
  const { name, cure } = FLAW_WORDS[flawOn(board, unit)!];
  return [{ name, note: `The picture is ${name} where ${nameOf(unit)} stands, so check by tape. ${cure}` }];
}

const aboutGuesses = (units: readonly PlacedUnit[] | undefined): Caveat[] =>
  units ? [{ name: 'unsure', note: `This rests on a guess about ${units.map(nameOf).join(' and ')}.` }] : [];

/** Marks the verdicts that rest on a model which the camera cannot see well, or on the `guesses` under them. */
export function markUnsure(
  board: Board,
  shooter: PlacedUnit,
  verdicts: readonly Verdict[],
  guesses: ReadonlyMap<UnitId, readonly PlacedUnit[]>,
): readonly Verdict[] {
  return verdicts.map((verdict) => {
    const pair = [shooter, unitById(board.game, verdict.unit)];
    const caveats = [...aboutPicture(board, pair), ...aboutGuesses(guesses.get(verdict.unit))];
    if (!caveats[0]) return verdict;
    return {
      ...verdict,
      headline: `${verdict.headline}? ${capitalised(caveats[0].name)}`,
      caveat: `${caveats[0].name}?`,
      notes: [...verdict.notes, ...caveats.map(({ note }) => note)],
    };
  });
}

/** The log keeps the verdict that a move rested on, and so says when that was unsure. */
export function notingGuesses(game: PlacedGame, ruleset: Ruleset, move: Move, step: Step): Step {
  const [shooter, target] = [findUnit(game, move.unit), findUnit(game, move.target)];
  if (!shooter || !target || !step.detail) return step;
  const pair = [shooter, target];
  if (!pair.every(isOnTable) || pair.flatMap(guessedIn).length === 0) return step;
  const guesses = guessesUnder(game, ruleset, shooter, [ruleset.verdict(game, shooter, target)]);
  const notes = aboutGuesses(guesses.get(target.id)).map(({ note }) => note);
  return { ...step, detail: [step.detail, ...notes].join(' ') };
}
