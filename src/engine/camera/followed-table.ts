import { computed, signal, type Signal } from '@preact/signals-core';
import { byId, recalledTracks, type LastSeen } from '../../game/board/miniature';
import { isSame } from '../../game/history/patch';
import type { TrackId } from '../../game/ids';
import { steady } from '../../game/steady';
import type { Footprint } from '../../geometry/footprint';
import { polygonContains } from '../../geometry/polygon';
import { isSamePlace } from '../../geometry/same-place';
import { calibrate } from '../../optics/calibrate';
import type { Camera } from '../../optics/camera';
import type { TableView } from '../../play/match';
import type { Surveyed } from '../../protocol/survey';
import { trustOf } from '../../protocol/trust';
import type { FlawedRegion, ViewStatus, WatchEvent } from '../../protocol/vision';
import type { Looks } from '../../tracking/looks';
import { apparentCenter, type Detection } from '../../tracking/observation';
import type { LeaderDoubt, TrackedModel } from '../../tracking/tracked-model';

export const WAITING: ViewStatus = { state: 'waiting' };
const STALLED: ViewStatus = { state: 'stalled' };

/** Gathers vision's events into a view of the table with lasting ids. The app and `tablesight track` share it. */
export class FollowedTable {
  readonly camera: Signal<Camera>;
  readonly models: Signal<readonly TrackedModel[]>;
  /** Vision has been silent for too long. */
  readonly silent = signal(false);
  private readonly reported = signal(WAITING);
  private readonly flawed = signal<readonly FlawedRegion[]>([]);
  private readonly leaderDoubts = signal<readonly LeaderDoubt[]>([]);
  private readonly looks = signal<ReadonlyMap<TrackId, Looks>>(new Map());
  /** The survey's confidence in each track, which holds until the track moves. */
  private readonly judged = new WeakMap<Footprint, number>();

  readonly status = steady(() =>
    this.silent.value && this.reported.value.state === 'live' ? STALLED : this.reported.value,
  );
  readonly trust = computed(() => trustOf(this.camera.value.table, this.status.value, this.flawed.value));
  readonly view = steady((): TableView => ({
    size: this.camera.value.table,
    camera: this.camera.value,
    models: this.models.value.map((model) =>
      this.withFlaw({ ...model, confidence: this.judged.get(model.footprint) ?? model.confidence }),
    ),
    looks: this.looks.value,
    leaderDoubts: this.leaderDoubts.value,
    live: this.status.value.state === 'live',
  }));

  constructor(camera: Camera, saved: readonly LastSeen[] = []) {
    [this.camera, this.models] = [signal(camera), signal([...recalledTracks(saved).values()])];
  }

  take(event: WatchEvent): void {
    this.silent.value = false;
    if (event.type === 'status') this.reported.value = event.status;
    else if (event.type === 'flaws') this.flawed.value = event.regions;
    else if (event.type === 'tracks') this.takeTracks(event);
    else if (event.type === 'moved') this.camera.value = calibrate(event.setup, event.setup.image!).camera;
  }

  /** Gives the models that a survey shows to be scenery. Those `inGame` are real, whatever it says. */
  judgeBy({ models, scenery }: Pick<Surveyed, 'models' | 'scenery'>, inGame: ReadonlySet<TrackId>): TrackId[] {
    const camera = this.camera.value;
    const disowned: TrackId[] = [];
    for (const track of this.models.value) {
      const isOnIt = (found: Detection): boolean =>
        isSamePlace(apparentCenter(camera, found), apparentCenter(camera, track));
      const model = models.find(isOnIt);
      if (model) this.judged.set(track.footprint, model.confidence);
      else if (!inGame.has(track.id) && scenery.some(isOnIt)) disowned.push(track.id);
    }
    this.models.value = this.models.value.filter(({ id }) => !disowned.includes(id));
    return disowned;
  }

  /** A footprint stays the same object for as long as its model stands still, so that what is derived from it is kept. */
  private takeTracks({ models, leaderDoubts, looks }: Extract<WatchEvent, { type: 'tracks' }>): void {
    const earlier = byId(this.models.value);
    this.models.value = models.map((model) => {
      const footprint = earlier.get(model.id)?.footprint;
      return footprint && isSame(footprint, model.footprint) ? { ...model, footprint } : model;
    });
    this.leaderDoubts.value = leaderDoubts;
    const present = byId(models);
    if (looks.length > 0) this.looks.value = new Map([...this.looks.value, ...looks].filter(([id]) => present.has(id)));
  }

  private withFlaw(model: TrackedModel): TrackedModel {
    const place = apparentCenter(this.camera.value, model);
    const region = this.flawed.value.find(
      ({ whole, area }) => whole || area.some((strip) => polygonContains(strip, place)),
    );
    return region ? { ...model, flaw: region.flaw } : model;
  }
}
