import type { Terrain } from '../geometry/terrain';
import { calibrate } from '../optics/calibrate';
import type { Camera } from '../optics/camera';
import type { ViewStatus, WatchEvent } from '../protocol/vision';
import type { KnownModel } from '../tracking/tracked-model';
import { Tracker } from '../tracking/tracker';
import type { TableView } from './play-session';

export const WAITING: ViewStatus = { state: 'waiting' };

/** Gathers vision's events into a view of the table with lasting ids. The app and `tablesight track` share it. */
export class FollowedTable {
  readonly tracker: Tracker;
  status = WAITING;
  private terrain: readonly Terrain[] = [];

  constructor(camera: Camera, saved: readonly KnownModel[] = []) {
    this.tracker = new Tracker(camera, saved);
  }

  take(event: WatchEvent): void {
    if (event.type === 'status') this.status = event.status;
    else if (event.type === 'observation') this.tracker.observe(event.observation);
    else if (event.type === 'moved') this.tracker.camera = calibrate(event.setup, event.setup.image!).camera;
    else if (event.type === 'terrain') {
      this.terrain = event.terrain;
      this.tracker.setDetectedTerrain(event.terrain);
    }
  }

  view(): TableView {
    const { tracker } = this;
    return {
      size: tracker.camera.table,
      camera: tracker.camera,
      models: tracker.models(),
      terrainOffers: this.terrain,
      leaderDoubts: tracker.leaderDoubts(),
      live: this.status.state === 'live',
    };
  }
}
