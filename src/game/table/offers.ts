import { boundsOf, boundsOverlap } from '../../geometry/bounds';
import { bridgeTo } from '../../geometry/drawing';
import { isBlock, reshapePiece, type Piece } from '../../geometry/piece';
import type { Polygon } from '../../geometry/polygon';
import { areaOf, overlapShare, sharedArea } from '../../geometry/region';
import type { Game, GamePiece, Step } from '../game';
import type { PieceId } from '../ids';
import { tapeIn } from '../table-rules';
import { clearOfNeighbours } from './neighbours';
import { describeTerrain, withPiece } from './terrain';
import { plural } from '../words/wording';

/** A piece that the camera has found, for the players to accept or turn down. */
export interface Offer extends Piece {
  /** It lasts while the piece is on offer, stays with it once accepted, and is never given to another. */
  readonly id: PieceId;
  /** It may well be no terrain at all. */
  readonly doubtful?: boolean;
  /** It is one that the players have had on a table before. */
  readonly remembered?: boolean;
}

/** What the camera leaves between solids that really meet. */
const JOIN_WITHIN = 0.15;
/** Two outlines that share this much are the same piece. */
const SAME_PIECE = 0.5;

export const isSamePiece = (a: Polygon, b: Polygon): boolean =>
  boundsOverlap(boundsOf(a), boundsOf(b)) && overlapShare(a, b) >= SAME_PIECE;

/** A survey's pieces as offers. One of the same kind in the same place as an `earlier` offer keeps that one's id. */
export function relist(earlier: readonly Offer[], found: readonly Omit<Offer, 'id'>[], newId: () => PieceId): Offer[] {
  const left = new Set(earlier);
  return found.map((piece) => {
    const same = [...left].find(
      ({ kind, footprint }) => kind === piece.kind && isSamePiece(footprint[0]!, piece.footprint[0]!),
    );
    return { ...piece, id: same && left.delete(same) ? same.id : newId() };
  });
}

/** A survey on a busier machine has fewer views, and may find half of a thing, or the thing with twice as much round it. */
function isMuchTheSame(offer: Polygon, turnedDown: Polygon): boolean {
  if (!boundsOverlap(boundsOf(offer), boundsOf(turnedDown))) return false;
  const shared = sharedArea(offer, turnedDown);
  return shared >= areaOf(offer) / 2 || (shared >= areaOf(turnedDown) / 2 && shared >= areaOf(offer) / 3);
}

/** The offers that the players have not dealt with. */
export function openOffers(game: Pick<Game, 'terrain' | 'settledOffers'>, offers: readonly Offer[]): Offer[] {
  const accepted = game.terrain.map(({ footprint }) => footprint[0]!);
  const turnedDown = game.settledOffers.filter((outline) => !accepted.some((piece) => isSamePiece(piece, outline)));
  const settled = [...game.settledOffers, ...accepted];
  const isSettled = (offer: Polygon): boolean =>
    settled.some((outline) => isSamePiece(outline, offer)) ||
    turnedDown.some((outline) => isMuchTheSame(offer, outline));
  return offers.filter(({ footprint }) => !isSettled(footprint[0]!));
}

/** Closes the gaps between the last piece and the solids beside it. The lower of each two grows. */
function joinLast(terrain: readonly GamePiece[]): GamePiece[] {
  let last = terrain.at(-1)!;
  const grown = (piece: GamePiece, to: Piece): GamePiece => {
    const footprint = bridgeTo(piece.footprint, to.footprint, JOIN_WITHIN);
    return footprint === piece.footprint
      ? piece
      : reshapePiece(piece, { kind: piece.kind, height: piece.height, footprint });
  };
  const others = terrain.slice(0, -1).map((piece) => {
    if (!isBlock(piece) || !isBlock(last)) return piece;
    if (piece.height < last.height) return grown(piece, last);
    last = grown(last, piece);
    return piece;
  });
  return [...others, last];
}

export function settleOffers(before: Game, offers: readonly Offer[], accept: boolean): Step {
  let game = { ...before, settledOffers: [...before.settledOffers, ...offers.map(({ footprint }) => footprint[0]!)] };
  let twins = 0;
  for (const offer of accept ? offers : []) {
    const piece = clearOfNeighbours(offer, game.terrain);
    if (!piece) {
      twins++;
      continue;
    }
    [game] = withPiece(game, piece, offer.id);
    game = { ...game, terrain: joinLast(game.terrain) };
  }
  const what = offers.length === 1 ? describeTerrain(tapeIn(game), offers[0]!) : plural(offers.length, 'piece');
  const leftOut = twins > 0 ? ` Left out, since accepted terrain is there: ${plural(twins, 'piece')}.` : '';
  return { game, text: `Detected terrain is ${accept ? 'accepted' : 'turned down'}: ${what}.${leftOut}` };
}
