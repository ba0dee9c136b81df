import { computed, signal, type ReadonlySignal } from '@preact/signals-core';
import type { Game, GamePiece } from '../../game/game';
import { asPieceId, type PieceId } from '../../game/ids';
import { steady } from '../../game/steady';
import { isSamePiece, openOffers, relist, type Offer } from '../../game/table/offers';
import { pieceFrom } from '../../geometry/piece';
import type { Terrain } from '../../geometry/terrain';

/** A tap may name an offer that a later survey has withdrawn. */
const MOST_OFFERS_KEPT = 1000;

/** Not a count, which would start again with the app while a phone still showed an old offer. */
const newOfferId = (): PieceId => asPieceId(`offer-${crypto.randomUUID().slice(-12)}`);

/** The terrain's three sources: the live detector, the survey that outranks it, and the players who outrank both. */
export class TableTerrain {
  /** All that the camera sees, dealt with or not. */
  readonly seen = signal<readonly Offer[]>([]);
  readonly accepted = steady(() => this.game.value.terrain);
  private readonly settledOffers = steady(() => this.game.value.settledOffers);
  /** What the players have not dealt with. */
  readonly open = computed(() => this.notDealtWith(this.seen.value));
  /** As they were then, so that one which a player moves or redraws is no longer among them. */
  private readonly takenUp = signal<readonly GamePiece[]>([]);
  /** The accepted pieces that are no longer where the game has them. */
  readonly gone = steady(() =>
    this.takenUp.value.filter((piece) => this.accepted.value.includes(piece)).map(({ id }) => id),
  );
  detected: readonly Terrain[] = [];
  private isSurveyed = false;
  private readonly offered = new Map<PieceId, Offer>();

  constructor(
    private readonly game: ReadonlySignal<Game>,
    gone: readonly PieceId[] = [],
  ) {
    this.takenUp.value = this.accepted.value.filter(({ id }) => gone.includes(id));
  }

  takeDetected(terrain: readonly Terrain[]): void {
    this.detected = terrain;
    if (!this.isSurveyed) this.offer(terrain.map((found) => pieceFrom(found)));
  }

  /** `gone` are the accepted pieces that have been moved or taken up since the survey before. */
  takeSurveyed(pieces: readonly Omit<Offer, 'id'>[], gone: readonly PieceId[] = []): void {
    const isFound = ({ footprint: [outline] }: GamePiece): boolean =>
      pieces.some(({ footprint }) => isSamePiece(footprint[0]!, outline!));
    const earlier = this.takenUp.value;
    this.takenUp.value = this.accepted.value.filter(
      (piece) => gone.includes(piece.id) || (earlier.includes(piece) && !isFound(piece)),
    );
    this.isSurveyed = true;
    this.offer(pieces);
  }

  dropSurvey(): void {
    this.isSurveyed = false;
    this.takeDetected(this.detected);
  }

  /** For other inches, in which nothing has been seen or offered. */
  forget(): void {
    this.detected = [];
    this.offered.clear();
    this.dropSurvey();
  }

  /** Of these offers, the ones that nobody has dealt with, even if the camera has since withdrawn them. */
  stillOpen(ids: readonly PieceId[]): Offer[] {
    return this.notDealtWith([...this.offered.values()].filter(({ id }) => ids.includes(id)));
  }

  private notDealtWith(offers: readonly Offer[]): Offer[] {
    return openOffers({ terrain: this.accepted.value, settledOffers: this.settledOffers.value }, offers);
  }

  private offer(pieces: readonly Omit<Offer, 'id'>[]): void {
    this.seen.value = relist(this.seen.value, pieces, newOfferId);
    for (const offer of this.seen.value) this.offered.set(offer.id, offer);
    for (const id of this.offered.keys()) if (this.offered.size > MOST_OFFERS_KEPT) this.offered.delete(id);
  }
}
