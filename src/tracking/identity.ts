import type { Leaning } from '../game/board/miniature';
import type { TrackId } from '../game/ids';
import { describeFootprint, type Footprint } from '../geometry/footprint';
import type { Point } from '../geometry/spaces';
import type { Looks } from './looks';
import { SURE, type Sighting } from './observation';
import type { Stand } from './stand';
import type { TrackedModel } from './tracked-model';

const MOST_LOOKS = 8;
const MOST_SIZES = 9;
/** A size from a saved game or a player outweighs this many of the detector's. */
const TOLD_SIZE = 4;

const BETTER_LEAN = 1.15;

/** What lasts of a model from move to move: its id, its base, and how it has looked from several sides. */
export class Identity {
  gallery: Looks[] = [];
  leaning?: Leaning;
  private sizes: Footprint[];

  constructor(
    readonly id: TrackId,
    base: Footprint,
    told = false,
  ) {
    this.sizes = Array.from({ length: told ? TOLD_SIZE : 1 }, () => base);
  }

  /** The size that it has most often been found with; the earliest, of equals. */
  get base(): Footprint {
    const names = this.sizes.map(describeFootprint);
    const votes = names.map((name) => names.filter((other) => other === name).length);
    return this.sizes[votes.indexOf(Math.max(...votes))]!;
  }

  learnLooks(looks: Looks): void {
    if (looks.length > 0) this.gallery = [...this.gallery.slice(1 - MOST_LOOKS), looks];
  }

  learn({ looks, footprint, confidence }: Sighting): void {
    this.learnLooks(looks);
    if (confidence >= SURE) this.sizes = [...this.sizes.slice(1 - MOST_SIZES), footprint];
  }

  /** The look that tells most of its height is kept, so that the height does not change with every move. */
  learnLeaning(leaning: Leaning | undefined): void {
    if (leaning && leaning.perInch > BETTER_LEAN * (this.leaning?.perInch ?? 0)) this.leaning = leaning;
  }

  resize(base: Footprint): void {
    this.sizes = [base];
  }
}

/** A stand whose spot has changed. */
export interface Lifting {
  readonly stand: Stand;
  /** When its spot was first touched. It cannot have landed anywhere before. */
  readonly sinceMs: number;
  /** The share of its base that changed: little, for a clear base or a model that is coloured like the mat. */
  readonly solidity: number;
  readonly looks?: Looks;
  /** Its spot shows this, and not the ground, so it may still be there. */
  readonly under?: 'hand' | 'thing';
}

/** A place that the camera cannot see. */
export interface Refuge {
  readonly center: Point;
  readonly uncertainty: number;
}

/** A model that has left its place and is not yet known for good to have landed anywhere. */
export interface Departure extends Lifting {
  readonly model: Identity;
  readonly leftMs: number;
  /** Where it was put out of view. */
  refuge?: Refuge;
  likelySpots?: readonly Point[];
  /** The hand that took it was at work somewhere else on the table too. */
  mayHaveLanded?: boolean;
  lifted?: TrackedModel['lifted'];
}
