import type { TrackId } from '../game/ids';
import { centerOf, outerRadius } from '../geometry/footprint';
import { apart } from '../geometry/vector';
import { Identity, type Departure } from './identity';
import type { Detection } from './observation';
import type { Roster } from './roster';
import { Stand } from './stand';
import type { TrackingHints } from './tracked-model';

type Word = NonNullable<TrackingHints['pointedOut']>[number];

/** Inches: how well a fingertip points. */
const POINTING_ERROR = 0.15;

interface Pin {
  readonly model: Identity;
  readonly stand: Stand;
  /** What to go back to if the players take their word back. Nothing, for a model that they added. */
  readonly before?: { readonly shown: Detection; readonly stand?: Stand; readonly departure?: Departure };
}

/** Carries out the players' word on where models stand, and undoes it when they take it back. */
export class Pins {
  private readonly pins = new Map<string, Pin | undefined>();

  constructor(
    private readonly roster: Roster,
    private readonly isOutOfView: (model: Detection) => boolean,
  ) {}

  /** The game keeps a correction for as long as the model is reported where it was when corrected. */
  reportedFor(stand: Stand): Detection | undefined {
    return this.list().find((pin) => pin.stand === stand)?.before?.shown;
  }

  has(stand: Stand): boolean {
    return this.list().some((pin) => pin.stand === stand);
  }

  /** `shownOf` gives a model as it is now reported. */
  update(words: readonly Word[], shownOf: (id: TrackId) => Detection | undefined, timeMs: number): void {
    const told = new Map(words.map((word) => [JSON.stringify(word), word]));
    for (const [key, pin] of this.pins) {
      if (told.has(key)) continue;
      this.pins.delete(key);
      if (pin) this.takeBack(pin);
    }
    for (const [key, word] of told) {
      if (!this.pins.has(key)) this.pins.set(key, this.pin(word, word.track && shownOf(word.track), timeMs));
    }
  }

  private list(): Pin[] {
    return [...this.pins.values()].filter((pin) => pin !== undefined);
  }

  private pin({ track, footprint, elevation }: Word, shown: Detection | undefined, timeMs: number): Pin | undefined {
    const { roster } = this;
    const near = [...roster.stands].filter(
      ({ center, shown }) =>
        apart(center, centerOf(footprint)) < outerRadius(footprint) && shown.elevation < elevation + 1,
    );
    const [was, departure] = [track && roster.standOf(track), roster.absent().find(({ model }) => model.id === track)];
    const known = was ? roster.modelOn(was) : departure?.model;
    if (track && !known) return undefined;
    const model = known ?? new Identity(roster.newId(), footprint, true);
    const stand = Stand.unseen({ footprint, elevation, uncertainty: POINTING_ERROR });
    for (const other of near) if (other === was || roster.isOpen(other) || other.scenery) roster.remove(other);
    if (was) roster.remove(was);
    roster.place(model, stand);
    // Its spot will not change when it leaves, so it must stay free to be found elsewhere.
    if (near.length === 0 && this.isOutOfView(stand.shown)) {
      roster.lift({ stand, sinceMs: timeMs, solidity: 1, under: 'thing' }, timeMs);
    }
    return { model, stand, before: shown && { shown, stand: was, departure } };
  }

  private takeBack({ model, stand, before }: Pin): void {
    const { roster } = this;
    const hasMoved = !roster.stands.has(stand) && !roster.absent().some((one) => one.stand === stand && one.under);
    if (hasMoved || (!before && roster.isInGame(model.id))) return;
    roster.remove(stand);
    roster.release(model.id);
    if (before?.stand) roster.place(model, before.stand);
    else if (before?.departure) roster.departures.push(before.departure);
  }
}
