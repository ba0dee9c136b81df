import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { centerOf, type Footprint } from '../../geometry/footprint';
import type { Piece } from '../../geometry/piece';
import { overlapShare } from '../../geometry/region';
import { isSamePlace } from '../../geometry/same-place';
import type { Match } from '../../play/match';
import type { FoundPiece } from '../../protocol/survey';
import type { Collection } from '../../storage/survey/collection';
import type { HeldReading } from './held-reading';

/** A recognised piece that is corrected within this overlap is still that piece. Beyond, it was taken for another. */
const STILL_THE_SAME = 0.6;

type Thing = Piece | Footprint;

const newMemoryId = (): string => `${Date.now()}-${randomBytes(3).toString('hex')}`;

/** Turns the players' corrections into memories, and takes back those that they undo. */
export class Corrections {
  /** By the piece's id or the false base's place: what was corrected on the table as it now stands. */
  private readonly corrected = new Map<string, { memory: string; base?: Footprint }>();
  /** By the memory's id: what it is to hold, or nothing if it is to go. */
  private readonly waiting = new Map<string, Thing | undefined>();

  constructor(readonly collection: Collection) {}

  /** Call before a correction, an undo or a redo, and call the result after it. `found` is what the last survey found. */
  watch(match: Match, isCorrecting: boolean, found: readonly FoundPiece[]): () => void {
    const models = match.models.value;
    const thingsOn = (): Map<string, Thing | undefined> =>
      new Map<string, Thing | undefined>([
        ...match.game.value.terrain.map((piece) => [piece.id, piece] as const),
        ...match.game.value.falseBases.map((at) => {
          const seen = models.find(({ footprint }) => isSamePlace(centerOf(footprint), at));
          return [String(at), this.corrected.get(String(at))?.base ?? seen?.footprint] as const;
        }),
      ]);
    const before = thingsOn();
    return () => {
      const after = thingsOn();
      for (const key of new Set([...before.keys(), ...after.keys()])) {
        const thing = after.get(key);
        if (isDeepStrictEqual(thing, before.get(key))) continue;
        if (thing && isCorrecting && !this.corrected.has(key)) this.corrected.set(key, this.firstOf(thing, found));
        const memory = this.corrected.get(key)?.memory;
        if (memory) this.waiting.set(memory, thing);
      }
    };
  }

  /** These pieces have been taken up. To remove them from the game is then no sign that their memories are wrong. */
  takenUp(pieces: readonly string[]): void {
    for (const id of pieces) this.corrected.delete(id);
  }

  get areWaiting(): boolean {
    return this.waiting.size > 0;
  }

  /** `held` must show the table as it is. */
  async memorise(held: HeldReading): Promise<void> {
    for (const [id, thing] of this.waiting) {
      const memory = thing && (await (await held.service()).memorise(id, thing));
      if (!this.waiting.has(id) || this.waiting.get(id) !== thing) continue;
      this.waiting.delete(id);
      await (memory ? this.collection.keep(memory) : this.collection.forget([id]));
    }
  }

  /** For another table, on which nothing has been corrected yet. */
  reset(): void {
    this.corrected.clear();
    this.waiting.clear();
  }

  private firstOf(thing: Thing, found: readonly FoundPiece[]): { memory: string; base?: Footprint } {
    if (!('kind' in thing)) return { memory: newMemoryId(), base: thing };
    const same = found.find(
      ({ memory, footprint }) => memory && overlapShare(footprint[0]!, thing.footprint[0]!) >= STILL_THE_SAME,
    );
    return { memory: same?.memory ?? newMemoryId() };
  }
}
