import { floorsSeenAt } from '../../game/table/levels';
import { boundsContain, boundsHold, type Bounds } from '../../geometry/bounds';
import { polygonContains, type Polygon } from '../../geometry/polygon';
import type { Point } from '../../geometry/spaces';
import type { Terrain } from '../../geometry/terrain';
import { truePlace, type Camera } from '../../optics/camera';
import { apparentCenter, FAINT, SURE, type Detection } from '../../tracking/observation';
import { BASE_NETWORK } from '../detector/base-peaks';
import { windowFor } from '../detector/network';
import { hasLevels } from '../detector/place-base';
import type { Planes } from '../detector/planes';
import { pixelsUnder } from '../detector/rectify';
import type { Detector, Scope, Search } from '../detector/types';
import type { Crop, PixelRect } from '../image';
import type { Frame } from '../frame';
import { halvedIfFine } from './half-size';

/** What the players know about the table, beyond the picture. */
export type Knowledge = Pick<Search, 'learned' | 'sizes'> & { readonly terrain?: readonly Terrain[] };

export interface Found {
  readonly models: Detection[];
  readonly hands: Polygon[];
}

/** Inches round a change from which the light is judged. It also holds what a tight search needs. */
const SURROUNDINGS = 2;

const boundsOfRect = ({ x, y, width, height }: PixelRect): Bounds => ({
  minX: x,
  minY: y,
  maxX: x + width,
  maxY: y + height,
});

/** Reads parts of a frame: their colours, and what the detector finds in them. Each part is fetched once. */
export class Finder {
  knowledge: Knowledge = {};
  /** As of the last `survey`. */
  terrain: Terrain[] = [];
  /** The camera of the pixels that are searched. */
  private readonly searched: Camera;
  private readonly fetched = new WeakMap<Frame, Crop[]>();

  constructor(
    readonly camera: Camera,
    private readonly detector: Detector,
  ) {
    this.searched = halvedIfFine(camera);
  }

  /** Terrain that the players have accepted has the true heights, so it goes first. */
  get knownTerrain(): Terrain[] {
    return [...(this.knowledge.terrain ?? []), ...this.terrain];
  }

  /** A region and its surroundings, on the grid that all pictures of the table share. */
  windowFor(region: Bounds): Bounds {
    return windowFor({ ...BASE_NETWORK, context: SURROUNDINGS }, this.camera, region);
  }

  async pictures(frame: Frame, windows: readonly Bounds[]): Promise<Planes[]> {
    const crops = await this.crops(
      frame,
      windows.map((window) => pixelsUnder(this.searched, window)),
    );
    return windows.map((window, i) => this.detector.picture(crops[i]!, this.searched, window));
  }

  /** Models, hands and terrain. */
  survey(frame: Frame, region: Bounds): Promise<Found> {
    return this.find(frame, [region], {});
  }

  /** Bases, hulls and hands. With `hasty`, a doubtful base is left as doubtful as it first looks. */
  everything(frame: Frame, regions: readonly Bounds[], hasty = false): Promise<Found> {
    return this.find(frame, regions, { terrain: this.knownTerrain, hasty });
  }

  /** At a fraction of the cost, unless a base may be on a hill or a floor: only the wider view can tell its level. */
  async bases(frame: Frame, regions: readonly Bounds[], hasty = false): Promise<Found> {
    const { camera, knownTerrain: terrain } = this;
    const scope = { basesOnly: true, tight: true, hasty };
    const flat = await this.find(frame, regions, { ...scope, terrain: terrain.filter((piece) => !hasLevels(piece)) });
    const mayBeRaised = (place: Point): boolean =>
      terrain
        .filter(hasLevels)
        .some(({ outline, height }) =>
          [0, height / 2, height].some((level) => polygonContains(outline, truePlace(camera, place, level))),
        ) || floorsSeenAt(camera, place, terrain).length > 0;
    const places = flat.models
      .filter(({ confidence }) => confidence >= SURE || !hasty)
      .map((model) => apparentCenter(camera, model));
    const uneven = regions.filter((region) =>
      places.some((place) => boundsContain(region, place) && mayBeRaised(place)),
    );
    const { models, hands } = await this.find(frame, uneven, { ...scope, terrain });
    const isRedone = (model: Detection): boolean =>
      uneven.some((region) => boundsContain(region, apparentCenter(camera, model)));
    return { models: [...flat.models.filter((model) => !isRedone(model)), ...models], hands };
  }

  private async crops(frame: Frame, rects: readonly PixelRect[]): Promise<Crop[]> {
    const kept = this.fetched.get(frame) ?? [];
    const fetch = (rect: PixelRect): Promise<Crop> => frame.crop(rect, this.searched !== this.camera);
    const crops = await Promise.all(
      rects.map(async (rect) => kept.find((crop) => boundsHold(boundsOfRect(crop), boundsOfRect(rect))) ?? fetch(rect)),
    );
    this.fetched.set(frame, [...kept, ...crops]);
    return crops;
  }

  private async find(frame: Frame, regions: readonly Bounds[], scope: Scope & Pick<Search, 'hasty'>): Promise<Found> {
    const { searched: camera, detector } = this;
    const { learned, sizes } = this.knowledge;
    const crops = await this.crops(
      frame,
      regions.map((region) => detector.pixelsFor(camera, region, scope)),
    );
    const all: Found = { models: [], hands: [] };
    for (const [i, region] of regions.entries()) {
      const found = await detector.find(crops[i]!, { ...scope, learned, sizes, camera, region, minConfidence: FAINT });
      all.models.push(...found.models);
      all.hands.push(...found.hands);
      if (!scope.terrain) this.terrain = found.terrain;
    }
    return all;
  }
}
