import { asTrackId, type TrackId } from '../game/ids';
import { identify, type Claim } from './identify';
import { Identity, type Departure, type Lifting } from './identity';
import { LeaderDoubts } from './leader-doubts';
import type { Sighting } from './observation';
import { earliestLanding, pairingCost } from './pairing-cost';
import type { Stand } from './stand';
import { NO_HINTS, type TrackingHints } from './tracked-model';

/** For this long, who an arrival is may be decided again as the rest of its unit lands. A doubtful one stays open. */
const REVISABLE_MS = 20_000;
/** What stood for less was a model on its way, or a finger. */
const BRIEF_MS = 2000;
const ONE_MOVE_MS = 6000;
/** A model that is not in the game is forgotten after being gone this long. */
const FORGOTTEN_MS = 300_000;
/** In the units of the pairings' costs. */
const FAVOUR = { activeUnit: 1.5, notInGame: -2 };

/** Who is who: the models that own the stands, and those that have left theirs. */
export class Roster {
  hints: TrackingHints = NO_HINTS;
  readonly stands = new Set<Stand>();
  readonly leaderDoubts = new LeaderDoubts();
  claims = new Map<Stand, Claim>();
  departures: Departure[] = [];
  private readonly owners = new Map<Stand, Identity>();
  /** Stands that got a new id for want of a known model, and may yet turn out to be one. */
  private readonly newcomers = new WeakSet<Stand>();
  private lastNumber = 0;

  modelOn(stand: Stand): Identity | undefined {
    return this.claims.get(stand)?.departure.model ?? this.owners.get(stand);
  }

  standOf(id: TrackId): Stand | undefined {
    return [...this.stands].find((stand) => this.modelOn(stand)?.id === id);
  }

  unitOf(id: TrackId): TrackingHints['units'][number] | undefined {
    return this.hints.units.find(({ modelIds }) => modelIds.includes(id));
  }

  isInGame(id: TrackId): boolean {
    return Boolean(this.hints.named?.includes(id) || this.unitOf(id));
  }

  /** Whether a model that has left may yet be found to be the one on this stand. */
  isOpen(stand: Stand): boolean {
    const owner = this.owners.get(stand);
    return !stand.scenery && (!owner || (this.newcomers.has(stand) && !this.isInGame(owner.id)));
  }

  /** The models that have left and not landed. */
  absent(): Departure[] {
    const landed = new Set([...this.claims.values()].map(({ departure }) => departure));
    return this.departures.filter((departure) => !landed.has(departure));
  }

  /** Those that may still land. */
  living(): Departure[] {
    return this.departures.filter(({ model }) => !this.hints.casualties.includes(model.id));
  }

  newId(): TrackId {
    return asTrackId(`m${++this.lastNumber}`);
  }

  /** Makes sure that no new model gets this id. */
  reserve(id: TrackId): void {
    this.lastNumber = Math.max(this.lastNumber, Number(/^m(\d{1,9})$/.exec(id)?.[1] ?? 0));
  }

  /** Puts a model on a stand for good, and takes it from wherever else it was thought to be. */
  place(model: Identity, stand: Stand): void {
    this.release(model.id);
    this.stands.add(stand);
    this.claims.delete(stand);
    this.newcomers.delete(stand);
    this.owners.set(stand, model);
  }

  welcome(stand: Stand): void {
    const model = new Identity(this.newId(), stand.sighting.footprint);
    model.learnLooks(stand.sighting.looks);
    this.owners.set(stand, model);
    this.newcomers.add(stand);
  }

  /** Leaves no trace of a model. Its stand stays, as a thing with no id. */
  release(id: TrackId): void {
    this.departures = this.departures.filter(({ model }) => model.id !== id);
    for (const [stand, { departure }] of this.claims) if (departure.model.id === id) this.claims.delete(stand);
    for (const [stand, model] of this.owners) if (model.id === id) this.owners.delete(stand);
  }

  /** Ends a stand as if it had never been. A model that had only claimed it is absent again. */
  remove(stand: Stand): void {
    for (const keeper of [this.stands, this.claims, this.owners]) keeper.delete(stand);
  }

  lift(lifting: Lifting, leftMs: number): void {
    const { stand } = lifting;
    const claimed = this.claims.get(stand)?.departure;
    if (this.isOpen(stand) && stand.watched && leftMs - stand.arrivedMs < BRIEF_MS) {
      this.departures = this.departures.map((one) => (one === claimed ? { ...one, leftMs } : one));
    } else {
      const wasGuess = this.claims.get(stand)?.doubtful;
      this.settle(stand);
      const model = this.owners.get(stand);
      if (this.newcomers.has(stand)) model?.resize(stand.shown.footprint);
      if (lifting.looks && !wasGuess) model?.learnLooks(lifting.looks);
      if (model) this.departures.push({ ...lifting, model, leftMs });
    }
    this.remove(stand);
  }

  /** What it costs to take a sighting for a model that left, leaving aside where the others landed. */
  pricer(): (departure: Departure, sighting: Sighting, arrivedMs: number) => number {
    const { units, activeUnit } = this.hints;
    const models = [...this.owners.values(), ...this.departures.map(({ model }) => model)];
    const known = new Map(
      this.departures.map(({ model, leftMs }) => {
        const unit = this.unitOf(model.id);
        const mates = models.filter((other) => other !== model && unit?.modelIds.includes(other.id));
        // Once there are units, what is not in the game was more likely a die or a false base than a model.
        const outsider = units.length > 0 && !this.isInGame(model.id);
        const favour = outsider ? FAVOUR.notInGame : unit && unit.id === activeUnit ? FAVOUR.activeUnit : 0;
        const along = this.departures.filter(
          (other) => mates.includes(other.model) && Math.abs(other.leftMs - leftMs) < ONE_MOVE_MS,
        );
        return [
          model,
          {
            favour,
            looks: mates.flatMap(({ gallery }) => gallery.slice(-2)),
            leftMs: along.map((other) => other.leftMs),
          },
        ];
      }),
    );
    return (departure, sighting, arrivedMs) => {
      const { favour, ...mates } = known.get(departure.model)!;
      return pairingCost(departure, sighting, arrivedMs, mates) - favour;
    };
  }

  /** Decides afresh which departed model each open stand is. */
  review(): void {
    const [living, price, earlier] = [this.living(), this.pricer(), this.claims];
    const sinceMs = Math.min(...living.map(earliestLanding));
    const arrivals = [...this.stands].filter((stand) => this.isOpen(stand) && stand.arrivedMs >= sinceMs);
    const standing = new Map([...this.owners].map(([{ center }, { id }]) => [id, center]));
    const costOf = (departure: Departure, { sighting, arrivedMs }: Stand): number =>
      price(departure, sighting, arrivedMs);
    this.claims = identify(living, arrivals, costOf, standing, this.hints);
    for (const stand of new Set([...earlier.keys(), ...this.claims.keys()])) {
      const departure = this.claims.get(stand)?.departure;
      if (departure !== earlier.get(stand)?.departure) stand.wear(departure?.model.base, departure?.stand);
    }
  }

  /** Closes what has stood long enough, and forgets what has been gone long enough. */
  age(timeMs: number): void {
    for (const [stand, { doubtful }] of this.claims) {
      if (!doubtful && timeMs - stand.arrivedMs > REVISABLE_MS) this.settle(stand);
    }
    const forgotten = this.absent().filter(({ model: { id }, leftMs }) => {
      return timeMs - leftMs > FORGOTTEN_MS && !this.isInGame(id) && !this.hints.casualties.includes(id);
    });
    for (const { model } of forgotten) this.release(model.id);
  }

  settle(stand: Stand): void {
    const claim = this.claims.get(stand);
    if (!claim) return;
    // What was over it may still be, and is no part of its looks.
    if (!claim.doubtful && !claim.departure.under) claim.departure.model.learn(stand.sighting);
    this.place(claim.departure.model, stand);
  }
}
