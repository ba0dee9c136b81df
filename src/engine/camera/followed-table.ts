import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { asPieceId, type PieceId, type TrackId } from '../../game/ids';
import { byId, recalledTracks, type LastSeen } from '../../game/board/miniature';
import { relist, type Offer } from '../../game/table/offers';
import type { Footprint } from '../../geometry/footprint';
import { pieceFrom } from '../../geometry/piece';
import { polygonContains } from '../../geometry/polygon';
import { isSamePlace } from '../../geometry/same-place';
import type { Terrain } from '../../geometry/terrain';
import { calibrate } from '../../optics/calibrate';
import type { Camera } from '../../optics/camera';
import type { Surveyed } from '../../protocol/survey';
import { trustOf, type Trust } from '../../protocol/trust';
import type { FlawedRegion, ViewStatus, WatchEvent } from '../../protocol/vision';
import type { Looks } from '../../tracking/looks';
import { apparentCenter, type Detection } from '../../tracking/observation';
import type { LeaderDoubt, TrackedModel } from '../../tracking/tracked-model';
import type { TableView } from '../play-session';
import { remember } from '../remember';

export const WAITING: ViewStatus = { state: 'waiting' };
const STALLED: ViewStatus = { state: 'stalled' };

/** Not a count, which would start again with the app while a phone still showed an old offer. */
const newOfferId = (): PieceId => asPieceId(`offer-${randomBytes(6).toString('hex')}`);

/** Gathers vision's events into a view of the table with lasting ids. The app and `tablesight track` share it. */
export class FollowedTable {
  models: readonly TrackedModel[];
  /** Vision's last word on the view, and whether it has since been silent for too long. */
  reported = WAITING;
  silent = false;
  /** As the detector found it. */
  terrain: readonly Terrain[] = [];
  private flawed: readonly FlawedRegion[] = [];
  private readonly judge = remember(trustOf);
  private offers: readonly Offer[] = [];
  private isSurveyed = false;
  private leaderDoubts: readonly LeaderDoubt[] = [];
  private looks: ReadonlyMap<TrackId, Looks> = new Map();
  /** The survey's confidence in each track, which holds until the track moves. */
  private readonly judged = new WeakMap<Footprint, number>();

  constructor(
    public camera: Camera,
    saved: readonly LastSeen[] = [],
  ) {
    this.models = [...recalledTracks(saved).values()];
  }

  take(event: WatchEvent): void {
    if (event.type === 'status') this.reported = event.status;
    else if (event.type === 'flaws') this.flawed = event.regions;
    else if (event.type === 'tracks') this.takeTracks(event);
    else if (event.type === 'moved') this.camera = calibrate(event.setup, event.setup.image!).camera;
    else if (event.type === 'terrain') {
      this.terrain = event.terrain;
      if (!this.isSurveyed) this.useSurvey(undefined);
    }
  }

  get status(): ViewStatus {
    return this.silent && this.reported.state === 'live' ? STALLED : this.reported;
  }

  get trust(): Trust {
    return this.judge(this.camera.table, this.status, this.flawed);
  }

  /**
   * A survey's findings replace the live detector's. Gives the models that turn out to be scenery; those `inGame` are
   * real, whatever it says.
   */
  useSurvey(
    survey: Pick<Surveyed, 'pieces' | 'models' | 'scenery'> | undefined,
    inGame?: ReadonlySet<TrackId>,
  ): TrackId[] {
    this.isSurveyed = survey !== undefined;
    const pieces = survey?.pieces.map(({ memory, ...piece }) => ({ ...piece, ...(memory && { remembered: true }) }));
    this.offers = relist(this.offers, pieces ?? this.terrain.map((found) => pieceFrom(found)), newOfferId);
    const { camera } = this;
    const scenery: TrackId[] = [];
    for (const track of survey ? this.models : []) {
      const isOnIt = (found: Detection): boolean =>
        isSamePlace(apparentCenter(camera, found), apparentCenter(camera, track));
      const model = survey?.models.find(isOnIt);
      if (model) this.judged.set(track.footprint, model.confidence);
      else if (!inGame?.has(track.id) && survey?.scenery.some(isOnIt)) scenery.push(track.id);
    }
    this.models = this.models.filter(({ id }) => !scenery.includes(id));
    return scenery;
  }

  view(): TableView {
    const { camera, models, looks, leaderDoubts } = this;
    return {
      size: camera.table,
      camera,
      models: models.map((model) =>
        this.withFlaw({ ...model, confidence: this.judged.get(model.footprint) ?? model.confidence }),
      ),
      looks,
      terrainOffers: this.offers,
      leaderDoubts,
      live: this.status.state === 'live',
    };
  }

  /** A footprint stays the same object for as long as its model stands still, so that what is derived from it is kept. */
  private takeTracks({ models, leaderDoubts, looks }: Extract<WatchEvent, { type: 'tracks' }>): void {
    const earlier = byId(this.models);
    this.models = models.map((model) => {
      const footprint = earlier.get(model.id)?.footprint;
      return footprint && isDeepStrictEqual(footprint, model.footprint) ? { ...model, footprint } : model;
    });
    this.leaderDoubts = leaderDoubts;
    const present = byId(models);
    if (looks.length > 0) this.looks = new Map([...this.looks, ...looks].filter(([id]) => present.has(id)));
  }

  private withFlaw(model: TrackedModel): TrackedModel {
    const place = apparentCenter(this.camera, model);
    const region = this.flawed.find(({ whole, area }) => whole || area.some((strip) => polygonContains(strip, place)));
    return region ? { ...model, flaw: region.flaw } : model;
  }
}
