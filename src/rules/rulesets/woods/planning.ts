import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { distanceToBoundary } from '../../../geometry/boundary';
import { boundsContain, growBounds } from '../../../geometry/bounds';
import { spot } from '../../../geometry/footprint';
import { boundsOfRegion, regionContains } from '../../../geometry/region';
import { viewshed } from '../../../geometry/sight';
import type { SpotTest } from '../../../geometry/trace';
import { battlefieldOf } from '../../kit/battlefield';
import type { Pace, Seen } from '../../planning';
import type { Planning } from '../../ruleset';
import { EDGE_BAND } from './position';
import { TERRAIN } from './settings';
import { orderOf } from './state';

function sight(game: PlacedGame, unit: PlacedUnit): Seen[] {
  const field = battlefieldOf(game, TERRAIN);
  const { scene } = field;
  const solids = scene.obstacles.filter(({ effect }) => effect === 'solid');
  const sees = viewshed(field.fighters(unit), { floors: scene.prisms, obstacles: solids });
  const woods = scene.regions('area').map((wood) => ({ wood, box: growBounds(boundsOfRegion(wood), EDGE_BAND) }));
  const isWooded: SpotTest = (at) =>
    woods.some(
      ({ wood, box }) =>
        boundsContain(box, at) && (regionContains(wood, at) || distanceToBoundary(spot(at), wood) <= EDGE_BAND),
    );
  return [
    { name: 'Outside the woods, in sight', sees: (at) => !isWooded(at) && sees(at) },
    { name: 'In or at the edge of woods: it depends on what the target does', sees: (at) => isWooded(at) && sees(at) },
  ];
}

/** A unit that moves acts, and so gives itself away at the edge of a wood. */
const paces = (_game: PlacedGame, unit: PlacedUnit): Pace[] =>
  unit.move ? [{ name: 'Move', inches: unit.move, ...(orderOf(unit) === 'hold' && { state: { order: 'move' } }) }] : [];

export const PLANNING: Partial<Planning> = { paces, sight };
