import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { centerOf, type Footprint } from '../../geometry/footprint';
import type { Piece } from '../../geometry/piece';
import type { Polygon } from '../../geometry/polygon';
import { overlapShare } from '../../geometry/region';
import { isSamePlace } from '../../geometry/same-place';
import type { Match } from '../../play/match';
import type { FoundPiece, Memory, Surveyed } from '../../protocol/survey';
import type { Collection } from '../../storage/survey/collection';
import type { HeldReading } from './held-reading';

/** A recognised piece that is corrected within this overlap is still that piece. Beyond, it was taken for another. */
const STILL_THE_SAME = 0.6;

type Thing = Piece | Footprint;

interface Corrected {
  readonly memory: string;
  readonly base?: Footprint;
  /** Of a piece that was recognised: its memory then, and the piece as the game had it. */
  readonly earlier?: { readonly memory?: Memory; readonly outline: Polygon; readonly piece?: Thing };
  wasRemoved?: boolean;
}

const recognisedAt = (found: readonly FoundPiece[], outline: Polygon): FoundPiece | undefined =>
  found.find(({ memory, footprint }) => memory && overlapShare(footprint[0]!, outline) >= STILL_THE_SAME);

const newMemoryId = (): string => `${Date.now()}-${randomBytes(3).toString('hex')}`;

/** Turns the players' corrections into memories, and takes back those that they undo. */
export class Corrections {
  /** By the piece's id or the false base's place: what was corrected on the table as it now stands. */
  private readonly corrected = new Map<string, Corrected>();
  /** By the memory's id: what it is to hold, or nothing if it is to go. */
  private readonly waiting = new Map<string, Thing | Memory | undefined>();
  /** The memories that have gone or are about to, though the last survey may have offered them. */
  private readonly withdrawn = new Set<string>();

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
    const [before, { settledOffers }] = [thingsOn(), match.game.value];
    return () => {
      const after = thingsOn();
      const isOfferedAgain = match.game.value.settledOffers.length < settledOffers.length;
      for (const key of new Set([...before.keys(), ...after.keys()])) {
        const [was, thing] = [before.get(key), after.get(key)];
        if (isDeepStrictEqual(thing, was)) continue;
        const entry = this.corrected.get(key) ?? (isCorrecting ? this.firstOf(was, thing, found) : undefined);
        if (!entry) continue;
        this.corrected.set(key, entry);
        if (isCorrecting) entry.wasRemoved = !thing;
        const { memory, earlier, wasRemoved } = entry;
        // An undo takes back tonight's corrections, and never what was remembered before them.
        const isAsFound = thing ? isDeepStrictEqual(thing, earlier?.piece) : !wasRemoved || isOfferedAgain;
        this.want(memory, (isAsFound && earlier?.memory) || thing);
      }
    };
  }

  isWithdrawn({ memory }: FoundPiece): boolean {
    return memory !== undefined && this.withdrawn.has(memory);
  }

  /** To remove a piece that has been taken up is no sign that its memory is wrong, even if the player was quicker than the survey. */
  surveyed({ pieces, gone }: Pick<Surveyed, 'pieces' | 'gone'>): void {
    for (const id of gone) this.corrected.delete(id);
    for (const [key, { memory, earlier }] of this.corrected) {
      const isToGo = this.waiting.has(memory) && !this.waiting.get(memory);
      if (!isToGo || !earlier || recognisedAt(pieces, earlier.outline)?.memory === memory) continue;
      this.corrected.delete(key);
      this.want(memory, earlier.memory);
    }
  }

  get areWaiting(): boolean {
    return this.waiting.size > 0;
  }

  /** `held` must show the table as it is. */
  async memorise(held: HeldReading): Promise<void> {
    for (const [id, thing] of this.waiting) {
      const memory = !thing || 'patch' in thing ? thing : await (await held.service()).memorise(id, thing);
      if (!this.waiting.has(id) || this.waiting.get(id) !== thing) continue;
      this.waiting.delete(id);
      await (memory ? this.collection.keep(memory) : this.collection.forget([id]));
    }
  }

  /** For another table, on which nothing has been corrected yet. */
  reset(): void {
    this.corrected.clear();
    this.waiting.clear();
    this.withdrawn.clear();
  }

  private want(memory: string, content: Thing | Memory | undefined): void {
    this.waiting.set(memory, content);
    if (content) this.withdrawn.delete(memory);
    else this.withdrawn.add(memory);
  }

  /** Undefined if the correction has nothing to do with the collection. */
  private firstOf(
    was: Thing | undefined,
    thing: Thing | undefined,
    found: readonly FoundPiece[],
  ): Corrected | undefined {
    const subject = thing ?? was;
    if (!subject || !('kind' in subject)) return thing && { memory: newMemoryId(), base: thing as Footprint };
    const same = recognisedAt(found, subject.footprint[0]!);
    // What is removed may be a wrong guess at a piece, or the piece that stood there before it.
    const isSurelyIt = !same?.doubtful && same?.kind === subject.kind && same.height === subject.height;
    if (!same?.memory || (!thing && !isSurelyIt)) return thing && { memory: newMemoryId() };
    const earlier = { memory: this.collection.get(same.memory), outline: same.footprint[0]!, piece: was };
    return { memory: same.memory, earlier };
  }
}
