import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { distanceToBoundary } from '../../../geometry/boundary';
import { boundsOf, boundsOverlap, growBounds } from '../../../geometry/bounds';
import { RANGE_SLACK } from '../../../geometry/distance';
import { memoised } from '../../../geometry/memoised';
import { boundsOfRegion, regionContains, type Region } from '../../../geometry/region';
import { battlefieldOf, type Fighter } from '../../kit/battlefield';
import { Ruling } from '../../kit/ruling';
import { TERRAIN } from './settings';

export const POSITIONS = ['outside', 'edge', 'deep'] as const;
export type Position = (typeof POSITIONS)[number];

export const POSITION = new Ruling('position', 'Position', POSITIONS);
/** The edge reaches this far to each side of a wood's boundary. */
export const EDGE_BAND = 1;

/** Where a unit stands with respect to the woods. */
export interface Stand {
  readonly position: Position;
  /** The woods that it counts as in. */
  readonly woods: readonly Region[];
}

interface Approach {
  readonly wood: Region;
  /** From the wood's boundary to the nearest model. */
  readonly distance: number;
  readonly allInside: boolean;
}

/** Beyond this, how far a model is from a boundary makes no difference. */
const WELL_CLEAR = 3;

function approachTo(wood: Region, fighters: readonly Fighter[]): Approach {
  const distance = fighters.reduce((least, { footprint }) => distanceToBoundary(footprint, wood, least), WELL_CLEAR);
  return { wood, distance, allInside: fighters.every(({ center }) => regionContains(wood, center)) };
}

const approachesOf = memoised((fighters: readonly Fighter[], woods: readonly Region[]): Approach[] => {
  const margin = WELL_CLEAR + Math.max(...fighters.map(({ radius }) => radius));
  const around = growBounds(boundsOf(fighters.map(({ center }) => center)), margin);
  return woods.filter((wood) => boundsOverlap(around, boundsOfRegion(wood))).map((wood) => approachTo(wood, fighters));
});

const isAtEdge = ({ distance }: Approach): boolean => distance <= EDGE_BAND + RANGE_SLACK;

function standFrom(approaches: readonly Approach[]): Stand {
  const inside = approaches.filter((approach) => isAtEdge(approach) || approach.allInside);
  const position = inside.length === 0 ? 'outside' : inside.some(isAtEdge) ? 'edge' : 'deep';
  return { position, woods: inside.map(({ wood }) => wood) };
}

export function standOf(game: PlacedGame, unit: PlacedUnit): Stand {
  const field = battlefieldOf(game, TERRAIN);
  const approaches = approachesOf(field.fighters(unit), field.scene.regions('area'));
  const stand = standFrom(approaches);

  const position = POSITION.on(game, [unit]);
  if (position) {
    const nearest = approaches.toSorted((a, b) => a.distance - b.distance).slice(0, 1);
    const woods = stand.woods.length > 0 ? stand.woods : nearest.map(({ wood }) => wood);
    return { position, woods: position === 'outside' ? [] : woods };
  }
  return stand;
}
