import { sizeRatio } from '../game/army/base';
import type { TrackId } from '../game/ids';
import { HAND_PLACED_UNCERTAINTY, type LastSeen } from '../game/board/miniature';
import { centerOf, outerRadius } from '../geometry/footprint';
import { isOnTopFloor, isOutOfView, type Scenery } from './hiding-places';
import { Identity, type Departure, type Lifting } from './identity';
import type { Looks } from './looks';
import { overlap, SURE, type Detection, type Sighting } from './observation';
import { Pins } from './pins';
import { isBuried, reportModels, type Moment } from './reporting';
import { Roster } from './roster';
import { Stand } from './stand';
import type { LeaderDoubt, TrackedModel, TrackingHints } from './tracked-model';
import { followTrail, type HandStop } from './trail';

/** For this long after a model left, the hand's stops, its mates' landings and new terrain can tell where it went. */
const TRAIL_MS = 15_000;
/** The detector's confidence. */
const PLAINLY_NEW = 0.85;
/** Neighbouring base sizes differ by less than this factor. */
const NEXT_SIZE = 1.3;

/** Keeps the models' ids from episode to episode. Vision says which stands have ended and what it finds instead. */
export class Tracker {
  /** Saved models whose size is to be taken from the first look at them. */
  private readonly rescaled = new WeakSet<Stand>();
  /** The camera, and the terrain as the live detector found it. */
  view?: Pick<Scenery, 'camera' | 'terrain'>;
  private readonly roster = new Roster();
  private readonly pins = new Pins(this.roster, (model) => this.isOutOfView(model));
  private moment: Moment = { timeMs: 0, isBusy: false };

  /** `saved` models keep their ids if they are found again, in place or moved. */
  constructor(saved: readonly LastSeen[] = []) {
    for (const place of saved) this.recall(place);
  }

  get hints(): TrackingHints {
    return this.roster.hints;
  }

  setHints(hints: TrackingHints): void {
    const { roster } = this;
    // A casualty that is left lying keeps its place, unless that was a guess.
    for (const [stand, { departure, doubtful }] of roster.claims) {
      if (!doubtful && hints.casualties.includes(departure.model.id)) roster.settle(stand);
    }
    roster.hints = hints;
    for (const id of [...hints.usedIds, ...hints.casualties, ...hints.units.flatMap(({ modelIds }) => modelIds)])
      roster.reserve(id);
    this.pins.update(
      hints.pointedOut ?? [],
      (id) => this.models().find((model) => model.id === id),
      this.moment.timeMs,
    );
    roster.review();
  }

  /** Drops models that have turned out to be scenery. They are not missed, and stay away until their spots change. */
  disown(ids: readonly TrackId[]): void {
    for (const id of ids) {
      const stand = this.roster.standOf(id);
      if (stand) stand.scenery = true;
      if (!stand || !this.roster.claims.has(stand)) this.roster.release(id);
    }
    this.roster.review();
  }

  stands(): Stand[] {
    return [...this.roster.stands];
  }

  modelOn(stand: Stand): Identity | undefined {
    return this.roster.modelOn(stand);
  }

  isOutOfView(model: Detection): boolean {
    const scenery = this.scenery();
    if (!scenery || isOnTopFloor(scenery, model)) return false;
    return isOutOfView(scenery, centerOf(model.footprint), outerRadius(model.footprint));
  }

  isPointedOut(stand: Stand): boolean {
    return this.pins.has(stand);
  }

  /** Takes a better informed sighting of a model that has not moved, with its size if that is only a step away. */
  remeasure(stand: Stand, sighting: Sighting): void {
    const model = this.modelOn(stand);
    if (model && sizeRatio(model.base, sighting.footprint) < NEXT_SIZE) model.resize(sighting.footprint);
    stand.measure(sighting, model?.base);
  }

  /** Notes how a model looks where it stands. One that the camera had not looked at is followed from now on. */
  learnLooks(stand: Stand, looks: Looks, timeMs: number): void {
    if (stand.arrivedMs === -Infinity) stand.arrivedMs = timeMs;
    if (this.rescaled.delete(stand)) this.modelOn(stand)?.resize(stand.shown.footprint);
    stand.sighting = { ...stand.sighting, looks };
    this.modelOn(stand)?.learnLooks(looks);
  }

  /** Call at every frame. */
  tick(timeMs: number, isHidden: (stand: Stand) => boolean, isBusy: boolean): void {
    this.moment = { timeMs, isBusy };
    for (const stand of this.roster.stands) {
      stand.hiddenSinceMs = isHidden(stand) ? (stand.hiddenSinceMs ?? timeMs) : undefined;
    }
    this.roster.age(timeMs);
  }

  lift(liftings: readonly Lifting[], timeMs: number): void {
    for (const lifting of liftings) this.roster.lift(lifting, timeMs);
  }

  /** A model that was taken to be under something has left, if its spot turns out to be bare. */
  uncover(isBared: (model: Detection, sinceMs: number) => boolean, timeMs: number): void {
    for (const departure of this.roster.absent()) {
      const { stand, under, leftMs } = departure;
      if (under && isBared(stand.shown, leftMs)) Object.assign(departure, { under: undefined, leftMs: timeMs });
    }
  }

  land(stands: readonly Stand[]): void {
    for (const stand of stands) this.roster.stands.add(stand);
    this.roster.review();
  }

  /** The models for which vision should search the changed spots: those with no place, or one that fits poorly. */
  wanted(): Departure[] {
    const placed = [...this.roster.claims.values()].filter(({ fitsPoorly }) => !fitsPoorly);
    const matters = ({ model }: Departure): boolean => this.hints.units.length === 0 || this.roster.isInGame(model.id);
    return this.roster.living().filter((one) => matters(one) && !placed.some(({ departure }) => departure === one));
  }

  /** Whether a stand keeps its ground against something that only the change of pixels shows. */
  holdsItsGround(stand: Stand): boolean {
    const claim = this.roster.claims.get(stand);
    return claim ? !claim.fitsPoorly : !this.roster.isOpen(stand);
  }

  /** Prices stands as the wanted models that they fit best. */
  pricer(): (stand: Stand) => number {
    const [price, wanted] = [this.roster.pricer(), this.wanted()];
    return ({ sighting, arrivedMs }) => Math.min(...wanted.map((one) => price(one, sighting, arrivedMs)));
  }

  /** Keeps a stand, in place of those that it overlaps, only if that finds a model or finds it more surely. */
  offer(stand: Stand): void {
    const { roster } = this;
    const rivals = this.stands().filter(({ shown }) => overlap(shown, stand.shown));
    const wanted = this.wanted().length;
    const before = roster.claims.size;
    for (const rival of rivals) roster.stands.delete(rival);
    this.land([stand]);
    const { size } = roster.claims;
    const isBetter =
      roster.claims.has(stand) && (size > before || rivals.length === 0 || this.wanted().length < wanted);
    for (const loser of isBetter ? rivals : [stand]) roster.remove(loser);
    if (!isBetter) this.land(rivals);
  }

  /** Ends an episode, after `land`: what the detector is sure of and nobody claims is a new model. */
  conclude(): void {
    const { roster } = this;
    const absent = roster.absent();
    for (const stand of roster.stands) {
      const model = roster.modelOn(stand);
      const isSure = stand.sighting.confidence >= SURE;
      // The figure that leans over a model looks to the detector like a new one on that base.
      const isOverOne = ({ under, stand: { shown } }: Departure): boolean =>
        under !== undefined && stand.sighting.confidence < PLAINLY_NEW && overlap(shown, stand.shown);
      if (!model && isSure && !stand.scenery && !absent.some(isOverOne)) roster.welcome(stand);
      else if (model && !isSure && roster.isOpen(stand) && !roster.claims.has(stand)) roster.release(model.id);
    }
    roster.leaderDoubts.update(roster.claims, roster.hints);
  }

  /** Call when the hands have gone: a model of the game that has not landed may be out of view. */
  trace(stops: readonly HandStop[], timeMs: number): void {
    const [{ roster }, scenery] = [this, this.scenery()];
    for (const departure of roster.absent()) {
      const isWarm = timeMs - departure.leftMs < TRAIL_MS && roster.isInGame(departure.model.id);
      if (scenery && isWarm && !isBuried(departure, roster, this.pins)) followTrail(departure, roster, scenery, stops);
    }
  }

  models(): TrackedModel[] {
    return reportModels(this.roster, this.pins, this.moment);
  }

  /** How each model last looked. */
  looks(): Map<TrackId, Looks> {
    const standing = this.stands().map((stand) => ({ stand, model: this.modelOn(stand) }));
    const known = [...this.roster.absent(), ...standing].filter(({ stand }) => stand.sighting.looks.length > 0);
    return new Map(known.flatMap(({ model, stand }) => (model ? [[model.id, stand.sighting.looks]] : [])));
  }

  leaderDoubts(): LeaderDoubt[] {
    return this.roster.leaderDoubts.list();
  }

  private recall({ id, footprint, elevation = 0, uncertainty = HAND_PLACED_UNCERTAINTY, ...more }: LastSeen): void {
    const { roster } = this;
    const stand = Stand.unseen({ footprint, elevation, uncertainty });
    const model = new Identity(id, footprint, !more.rescaled);
    model.learnLeaning(more.leaning);
    if (more.rescaled) {
      this.rescaled.add(stand);
      stand.wear(undefined);
    }
    stand.unconfirmed = more.doubt === 'unsure';
    roster.reserve(id);
    if (!more.missing && more.doubt !== 'hidden') return roster.place(model, stand);
    const refuge = more.missing ? undefined : { center: stand.center, uncertainty };
    const [sinceMs, leftMs] = [-Infinity, -Infinity];
    roster.departures.push({ model, stand, sinceMs, leftMs, solidity: 1, refuge, likelySpots: more.likelySpots });
  }

  private scenery(): Scenery | undefined {
    const { view, hints } = this;
    const models = this.stands().flatMap((stand) => (this.modelOn(stand) ? [stand.shown] : []));
    return view && { camera: view.camera, terrain: hints.terrain.length > 0 ? hints.terrain : view.terrain, models };
  }
}
