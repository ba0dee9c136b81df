import { withFewCorners } from '../../geometry/drawing';
import { clipOutlines } from '../../geometry/offset';
import { girthOf, polygonCentroid, polygonContains, type Polygon } from '../../geometry/polygon';
import { areaOf, overlapShare } from '../../geometry/region';
import type { Point } from '../../geometry/spaces';
import { ROUGH_OUTLINE, type Terrain } from '../../geometry/terrain';
import { apart, average } from '../../geometry/vector';
import { truePlace, type Camera } from '../../optics/camera';
import type { Tapper } from './taps';

/** Inches: a patch that is narrower on average is a wall. */
const WIDEST_WALL = 1.3;
/** What a piece is taken to be when no network says. */
const UNKNOWN = { wall: { kind: 'wall', height: 1.2 }, other: { kind: 'ruin', height: 3 } } as const;
/** Few pieces are at their full height all over, so a silhouette is taken to lean by this share of it. */
const LEANING = 0.5;

/** The middle, or of a bent patch the spot inside it that is nearest to that. */
function spotOn(patch: Polygon): Point {
  const middle = polygonCentroid(patch);
  const inside = patch
    .map((corner, i) => average([corner, patch.at(i - 3)!, patch[(i + 3) % patch.length]!]))
    .concat([middle])
    .filter((point) => polygonContains(patch, point));
  return inside.sort((a, b) => apart(a, middle) - apart(b, middle))[0] ?? middle;
}

/** The ground over which a piece of this height would stay within the silhouette. */
function groundUnder(silhouette: Polygon, height: number, camera: Camera): Polygon {
  const lowered = silhouette.map((corner) => truePlace(camera, corner, LEANING * height));
  const [ground] = clipOutlines([silhouette], lowered).sort((a, b) => areaOf(b) - areaOf(a));
  return ground && areaOf(ground) > 0.4 * areaOf(silhouette) ? ground : silhouette;
}

/** The piece that a changed patch shows. The network's outline is taken if it accounts for the patch. */
export async function pieceUnder(patch: Polygon, camera: Camera, tapper?: Tapper): Promise<Terrain | undefined> {
  const tapped = await tapper?.outline(spotOn(patch));
  if (tapped && overlapShare(tapped.outline, groundUnder(patch, tapped.height, camera)) >= 0.5) return tapped;
  const { kind, height } =
    tapped ?? ((2 * areaOf(patch)) / girthOf(patch) < WIDEST_WALL ? UNKNOWN.wall : UNKNOWN.other);
  const outline = withFewCorners(groundUnder(patch, height, camera));
  return outline && { kind, outline, height, uncertainty: ROUGH_OUTLINE };
}
