import { trackOf } from '../../game/board/bindings';
import type { Game } from '../../game/game';
import type { TrackId, UnitId } from '../../game/ids';
import { advance, momentAt, type Entry, type Journal, type Moment, type Standing } from '../../game/history/journal';
import { hasLeft } from '../../game/board/miniature';
import { centerOf } from '../../geometry/footprint';
import { INFERRED, isInferred } from '../following/inferring';

/** An action, an undo, a redo, or one unit's move. The first step is the start of the journal. */
export interface ReplayStep {
  /** How many of the journal's entries lead up to its end. */
  readonly entries: number;
  /** The last of those; absent for the start. For a move it is a `table` entry. */
  readonly entry?: Entry;
  /** For a move: what the app took it to mean. */
  readonly inferred?: string;
  readonly before: Standing;
  readonly after: Standing;
}

/** A model that is set down again within this time is still making the same move. */
const PAUSE_MS = 10_000;

const standing = ({ game, places }: Moment): Standing => ({ game, places });

function unitsByTrack({ units, bindings }: Game): Map<TrackId | undefined, UnitId | undefined> {
  const unitOf = new Map(units.flatMap((unit) => unit.models.map(({ id }) => [id, unit.id] as const)));
  return new Map(bindings.map((binding) => [trackOf(binding), unitOf.get(binding.model)]));
}

/** A journal as the steps that players would count. Each holds its own state, so any can be shown at once. */
export class Timeline {
  readonly steps: ReplayStep[];
  private moment: Moment;
  private units?: ReturnType<typeof unitsByTrack>;
  /** Those that have landed in the last step, while that is a move. */
  private landed = new Map<TrackId, UnitId>();
  private count = 0;

  constructor(start: Journal['start']) {
    this.moment = momentAt({ start, entries: [] });
    this.steps = [{ entries: 0, before: standing(this.moment), after: standing(this.moment) }];
  }

  /** Takes the journal's next entries. */
  add(entries: readonly Entry[]): this {
    for (const entry of entries) this.take(entry);
    return this;
  }

  private take(entry: Entry): void {
    const [earlier, landing] = [this.moment, entry.kind === 'table' ? this.landingIn(entry) : []];
    // Replay needs no undo history, which would be copied at every action.
    this.moment = { ...advance(earlier, entry), past: [], future: [] };
    if (this.moment.game !== earlier.game) this.units = undefined;
    const step = { entries: ++this.count, entry, before: standing(earlier), after: standing(this.moment) };
    const last = this.steps.at(-1)!;
    if (isInferred(entry, INFERRED.move) && this.landed.size > 0) {
      const inferred = entry.kind === 'action' ? entry.text : undefined;
      this.steps[this.steps.length - 1] = { ...last, entries: step.entries, after: step.after, inferred };
      return;
    }
    if (entry.carried || (entry.putBack && landing.length === 0)) this.landed.clear();
    if (entry.kind === 'table' && landing.length === 0 && !entry.carried) return;

    const moving = new Set(this.landed.values());
    const goesOn =
      landing.some(([, unit]) => moving.has(unit)) &&
      (entry.at - last.entry!.at < PAUSE_MS || !landing.some(([track]) => this.landed.has(track)));
    this.landed = new Map([...(goesOn ? this.landed : []), ...landing]);
    if (goesOn) this.steps[this.steps.length - 1] = { ...step, before: last.before, inferred: last.inferred };
    else this.steps.push(step);
  }

  /** The units' miniatures that an entry sets down somewhere else. To be lifted, or put back, is no move. */
  private landingIn({ places = [], carried, putBack }: Entry): [TrackId, UnitId][] {
    return (carried ? [] : places).flatMap(({ id, footprint, missing }): [TrackId, UnitId][] => {
      const was = this.moment.places.get(id);
      if (!was || missing || !hasLeft(footprint, centerOf(was.footprint))) return [];
      const unit = (this.units ??= unitsByTrack(this.moment.game)).get(id);
      return unit && !(putBack && (putBack.unit ?? unit) === unit) ? [[id, unit]] : [];
    });
  }
}

export const timelineOf = ({ start, entries }: Journal): Timeline => new Timeline(start).add(entries);
