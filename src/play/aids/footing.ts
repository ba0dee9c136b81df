import { climbBetween } from '../../game/board/climbs';
import type { PlacedGame, PlacedModel, PlacedUnit } from '../../game/game';
import type { Standing } from '../../game/table/levels';
import { distanceToBoundary } from '../../geometry/boundary';
import { boundsContain, growBounds } from '../../geometry/bounds';
import { centerOf, spot, type Footprint } from '../../geometry/footprint';
import { boundsOfRegion, regionContains } from '../../geometry/region';
import { isBarrier, type Hindrance } from '../../geometry/route/going';
import { halfWidthOf } from '../../geometry/route/route';
import type { Planning } from '../../rules/ruleset';

/** What a move from one level to another spends on a ruin's floors, and what stands in its way along the table. */
export interface Passage {
  readonly climb: number;
  readonly hindrances: readonly Hindrance[];
}

/** Reach, the ghost and the check of a real move all go by this, so that they agree. */
export function passagesFor(
  game: PlacedGame,
  planning: Planning,
  unit: PlacedUnit,
): (from: Standing, to: Standing) => Passage {
  const [all, isFree] = [planning.hindrances(game, unit), planning.climbsFreely(unit)];
  return (from, to) => {
    const { inches, ruins } = climbBetween(game.terrain, from, to);
    const climbed = new Set(ruins.flatMap(({ parts }) => parts.map(({ region }) => region)));
    return { climb: isFree ? 0 : inches, hindrances: all.filter(({ region }) => !climbed.has(region)) };
  };
}

export const standingOf = ({ footprint, elevation = 0 }: PlacedModel): Standing => ({ footprint, elevation });

/** Whether a move ends more than `slack` inches into something that cannot be crossed, and that it did not start in. */
export function endsBarred(hindrances: readonly Hindrance[], from: Footprint, to: Footprint, slack: number): boolean {
  const [start, end, clearance] = [centerOf(from), centerOf(to), halfWidthOf(to) - slack];
  return hindrances.filter(isBarrier).some(({ region }) => {
    if (!boundsContain(growBounds(boundsOfRegion(region), Math.max(0, clearance)), end)) return false;
    const room = distanceToBoundary(spot(end), region) * (regionContains(region, end) ? -1 : 1);
    return room < clearance && !regionContains(region, start);
  });
}
