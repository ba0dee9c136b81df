import type { Bounds } from '../../geometry/bounds';
import type { BaseSize } from '../../geometry/footprint';
import type { Polygon } from '../../geometry/polygon';
import type { Terrain } from '../../geometry/terrain';
import type { Camera } from '../../optics/camera';
import type { Detection } from '../../tracking/observation';
import type { Crop, Picture, PixelRect } from '../image';
import type { BasePeak } from './base-peaks';
import type { Planes } from './planes';

export interface DetectorOptions {
  /** The folder that holds the ONNX files. */
  readonly modelsFolder: string;
}

export interface Search {
  readonly camera: Camera;
  /** Report the models whose centres appear in this part of the table. */
  readonly region: Bounds;
  /** Terrain that is already known, for the parallax of models on it. Without it, terrain is searched for too. */
  readonly terrain?: readonly Terrain[];
  /** 0.5 unless given. Lower it to also get doubtful bases, which can confirm a model that is already known. */
  readonly minConfidence?: number;
  /** With known terrain: skips hulls and hands, which need a far wider view and most of a small search's time. */
  readonly basesOnly?: boolean;
  /** With `basesOnly`: the region holds each base that matters whole, so less is needed around it. */
  readonly tight?: boolean;
  /** Takes a second look at every base that is in any doubt, and not only at the few that live video has time for. */
  readonly thorough?: boolean;
  /** Takes no second look at all, for a first answer. */
  readonly hasty?: boolean;
  /** The base sizes in the army lists. A base that fits none of them gets a standard size. */
  readonly sizes?: readonly BaseSize[];
  /** The table before deployment, from `learnTable`. Whatever still looks as it did then is not a model. */
  readonly learned?: Picture;
}

export type Scope = Pick<Search, 'basesOnly' | 'tight' | 'terrain'>;

export interface Findings {
  readonly models: Detection[];
  /** Empty when the search came with known terrain. */
  readonly terrain: Terrain[];
  /** Where hands and arms hide the table. */
  readonly hands: Polygon[];
  /** The bases as the network measured them, before they were given standard sizes. */
  readonly peaks: readonly BasePeak[];
}

export interface Detector {
  /** The camera pixels that a search of `region` reads; fewer if it is known to be for bases only. */
  pixelsFor(camera: Camera, region: Bounds, scope?: Scope): PixelRect;
  /** A network's window as seen from straight above, at half the resolution of a search, which halves the noise too. */
  picture(crop: Crop, camera: Camera, window: Bounds): Planes;
  /** `crop` must hold at least `pixelsFor` the search's region. Run one search at a time. */
  find(crop: Crop, search: Search): Promise<Findings>;
}
