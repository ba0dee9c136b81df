import type { Board } from '../../game/board/board';
import { FLAW_WORDS, type Flaw } from '../../game/board/flaw';
import type { GamePiece, PlacedUnit, Step } from '../../game/game';
import type { PieceId } from '../../game/ids';
import { overrideOf, TAPE } from '../../game/overrides';
import type { Offer } from '../../game/table/offers';
import { findUnit, isOnTable, nameOf, unitById } from '../../game/units/units';
import { middleOf, placements } from '../../geometry/placement';
import { isSamePlace } from '../../geometry/same-place';
import type { Moved } from '../../rules/doubt/moved';
import { weighed, withDoubts } from '../../rules/doubt/weigh';
import type { Doubt, Move, Verdict } from '../../rules/ruleset';
import type { Situation } from '../playing';

/** The pieces that are `gone` from their places, each with the offer that is most like it. */
export function movedIn(terrain: readonly GamePiece[], gone: readonly PieceId[], offers: readonly Offer[]): Moved[] {
  const pieces = terrain.filter(({ id }) => gone.includes(id));
  return placements(pieces, pieces.length > 0 ? offers : []).places.map(({ from }, i) => ({
    piece: pieces[i]!,
    now: from && offers.find((offer) => isSamePlace(middleOf(offer), from)),
  }));
}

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

/** The log keeps the verdict that a move rested on, and so says what was unsure about it. */
export function notingDoubts(situation: Situation, move: Move, step: Step): Step {
  const { game, ruleset, terrain } = situation;
  const [shooter, target] = [findUnit(game, move.unit), findUnit(game, move.target)];
  if (!shooter || !target || !step.detail || ![shooter, target].every(isOnTable)) return step;
  const moved = movedIn(game.terrain, terrain.gone.value, terrain.open.value);
  const [verdict] = withFlaws(
    situation,
    shooter,
    weighed(ruleset, game, shooter, [ruleset.verdict(game, shooter, target)], moved),
  );
  const doubts = verdict!.doubts?.map(({ text }) => text) ?? [];
  if (doubts.length === 0) return step;
  return { ...step, detail: [step.detail, 'In doubt:', ...doubts].join(' '), inputs: { ...step.inputs, doubts } };
}
