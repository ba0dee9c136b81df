import { statOf } from '../../../game/army/loadout';
import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { settingOf } from '../../../game/settings';
import { leaderOf, unitById } from '../../../game/units/units';
import { isNear } from '../../../geometry/near-spot';
import { circled } from '../../../geometry/nearest';
import { isOver, TOUCHED_AREA_DEPTH, viewshed } from '../../../geometry/sight';
import { edgeOf, WHOLE_INCHES } from '../../../geometry/tape';
import { battlefieldOf } from '../../kit/battlefield';
import type { Pace, Seen } from '../../planning';
import type { Planning } from '../../ruleset';
import { RULES, TERRAIN } from './settings';
import { stateOf } from './state';

function paces(game: PlacedGame, unit: PlacedUnit): Pace[] {
  if (!unit.move) return [];
  const state = { atTheDouble: true, goneToGround: undefined };
  const double = { name: 'At The Double', inches: unit.move * settingOf(game, RULES.doubleMove), state };
  return stateOf(unit).atTheDouble ? [double] : [{ name: 'Move', inches: unit.move }, double];
}

function sight(game: PlacedGame, unit: PlacedUnit): Seen[] {
  const field = battlefieldOf(game, TERRAIN);
  const [fighters, { prisms, obstacles }] = [field.fighters(unit), field.scene];
  const areas = obstacles.filter(({ effect }) => effect === 'area');
  const hasClearLine = viewshed(fighters, {
    floors: prisms,
    obstacles,
    depthThrough: (area, { within, touches }) =>
      within.includes(area) ? Infinity : touches.includes(area) ? TOUCHED_AREA_DEPTH : 0,
  });
  const plain: Seen = {
    name: 'Visible or Obscured to some model',
    sees: (at) => !areas.some((area) => isOver(area, at)) && hasClearLine(at),
  };
  const awareness = statOf(unit, 'awareness');
  if (!awareness) return [plain];
  const [from, limit] = [settingOf(game, RULES.awarenessFrom), edgeOf(WHOLE_INCHES, awareness)];
  const leader = from === 'closest' ? undefined : leaderOf(unitById(game, unit.id));
  const [leaderBase, solids] = [
    leader && circled(leader.footprint),
    obstacles.filter(({ effect }) => effect === 'solid'),
  ];
  const linesPastSolids = fighters.map((fighter) => viewshed([fighter], { floors: prisms, obstacles: solids }));
  const sensed: Seen = {
    name: 'Concealed or Hidden, but within Awareness',
    measured: true,
    sees(at) {
      if (leaderBase && isNear(leaderBase, at, limit)) return true;
      if (!fighters.some((fighter) => isNear(fighter, at, limit))) return false;
      // Only what is Hidden is measured from the closest model.
      return !leaderBase || (from === 'mixed' && linesPastSolids.some((hasLine) => !hasLine(at)));
    },
  };
  return [plain, sensed];
}

export const PLANNING: Partial<Planning> = { paces, sight };
