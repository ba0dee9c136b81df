import { distanceToBoundary } from '../../geometry/boundary';
import { boundsContain, growBounds } from '../../geometry/bounds';
import { centerOf, spot, type Footprint } from '../../geometry/footprint';
import { boundsOfRegion, regionContains } from '../../geometry/region';
import { isBarrier, type Hindrance } from '../../geometry/route/going';
import { halfWidthOf } from '../../geometry/route/route';

/** Whether a move ends more than `slack` inches into something that cannot be crossed, and that it did not start in. */
export function endsBarred(hindrances: readonly Hindrance[], from: Footprint, to: Footprint, slack: number): boolean {
  const [start, end, clearance] = [centerOf(from), centerOf(to), halfWidthOf(to) - slack];
  return hindrances.filter(isBarrier).some(({ region }) => {
    if (!boundsContain(growBounds(boundsOfRegion(region), Math.max(0, clearance)), end)) return false;
    const room = distanceToBoundary(spot(end), region) * (regionContains(region, end) ? -1 : 1);
    return room < clearance && !regionContains(region, start);
  });
}
