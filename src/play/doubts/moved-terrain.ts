import type { GamePiece } from '../../game/game';
import type { PieceId } from '../../game/ids';
import type { Offer } from '../../game/table/offers';
import { middleOf, placements } from '../../geometry/placement';
import { isSamePlace } from '../../geometry/same-place';
import type { Moved } from '../../rules/doubt/moved';

/** The pieces that are `gone` from their places, each with the offer that is most like it. */
export function movedIn(terrain: readonly GamePiece[], gone: readonly PieceId[], offers: readonly Offer[]): Moved[] {
  const pieces = terrain.filter(({ id }) => gone.includes(id));
  return placements(pieces, pieces.length > 0 ? offers : []).places.map(({ from }, i) => ({
    piece: pieces[i]!,
    now: from && offers.find((offer) => isSamePlace(middleOf(offer), from)),
  }));
}
