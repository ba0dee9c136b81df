import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Footprint } from '../../src/geometry/footprint';
import type { Polygon } from '../../src/geometry/polygon';
import type { CameraPixel, Point } from '../../src/geometry/spaces';
import type { Terrain, TerrainKind } from '../../src/geometry/terrain';
import type { Camera } from '../../src/optics/camera';
import { messageOf } from '../../src/protocol/refusal';
import { readPicture } from '../../src/storage/pictures/pictures';
import { calibrateFromFile } from '../../src/storage/rig/setup-file';
import type { Picture } from '../../src/vision/image';

export interface TruePiece extends Pick<Terrain, 'walls' | 'floors'> {
  readonly outline: Polygon;
  readonly height: number;
  /** The app exports one kind. Labels made by eye list each plausible one. */
  readonly kind?: TerrainKind;
  readonly kinds?: readonly TerrainKind[];
  readonly tap?: CameraPixel;
}

/** A photo's truth.json. Nothing counts outside `area`, on `unsure` terrain or on the bases to `ignore`. */
export interface Labels {
  readonly source?: string;
  readonly models: readonly { readonly footprint: Footprint; readonly inView?: number }[];
  readonly terrain?: readonly TruePiece[];
  readonly area?: Polygon;
  readonly unsure?: readonly Polygon[];
  readonly ignore?: readonly { readonly center: Point; readonly radius: number }[];
}

export interface Photo {
  readonly name: string;
  readonly frame: Picture;
  readonly camera: Camera;
  readonly labels: Labels;
}

/** Each folder of `root` holds photo.jpg, setup.json and truth.json. With `sources`, only those people's are read. */
export async function* readPhotos(root: string, sources?: readonly string[]): AsyncIterable<Photo> {
  for (const entry of await readdir(root, { withFileTypes: true })) {
    if (!entry.isDirectory()) continue;
    const path = (file: string): string => join(root, entry.name, file);
    const labels = JSON.parse(await readFile(path('truth.json'), 'utf8')) as Labels;
    if (sources && !sources.includes(labels.source?.split('/')[0] ?? '')) continue;
    const frame = await readPicture(path('photo.jpg'));
    const calibration = await calibrateFromFile(path('setup.json'), frame).catch((error: unknown) =>
      console.error(`Left out: ${messageOf(error)}`),
    );
    if (calibration) yield { name: entry.name, frame, camera: calibration.camera, labels };
  }
}
