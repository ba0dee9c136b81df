import type { Board } from '../../game/board/board';
import { FLAW_WORDS, type Flaw } from '../../game/board/flaw';
import type { PlacedUnit } from '../../game/game';
import { overrideOf, TAPE } from '../../game/overrides';
import { nameOf, unitById } from '../../game/units/units';
import { withDoubts } from '../../rules/doubt/weigh';
import type { Doubt, Verdict } from '../../rules/ruleset';

const flawOn = ({ miniatures }: Board, unit: PlacedUnit): Flaw | undefined =>
  unit.models.map(({ id }) => miniatures.get(id)?.flaw).find(Boolean);

function doubtOnPicture(board: Board, units: readonly PlacedUnit[]): Doubt | undefined {
  const unit = units.find((one) => flawOn(board, one));
  if (!unit || overrideOf(board.game, TAPE, units)) return undefined;
  const { name, cure } = FLAW_WORDS[flawOn(board, unit)!];
  const text = `The picture is ${name} where ${nameOf(unit)} stands, so check by tape. ${cure}`;
  return { tag: `${name}?`, text, cure: { by: 'tape' } };
}

/** A spoiled picture has no extremes to try, so every verdict on a unit that stands in it is in doubt. */
export const withFlaws = (board: Board, shooter: PlacedUnit, verdicts: readonly Verdict[]): Verdict[] =>
  verdicts.map((verdict) => {
    const doubt = doubtOnPicture(board, [shooter, unitById(board.game, verdict.unit)]);
    return doubt ? withDoubts(verdict, [doubt, ...(verdict.doubts ?? [])]) : verdict;
  });
