import { enemiesOf, modelsOnTable, nameOf } from '../../game/units/units';
import { upstairsIn, type Standing } from '../../game/table/levels';
import { centerOf, spot } from '../../geometry/footprint';
import { clearOfAll } from '../../geometry/near-spot';
import { isFloor, type Part } from '../../geometry/piece';
import { regionContains, swell, type Region } from '../../geometry/region';
import { halfWidthOf, reachFrom } from '../../geometry/route/route';
import { limitText } from '../../geometry/tape';
import { traceGround } from '../../geometry/trace';
import { apart } from '../../geometry/vector';
import { circleRound } from '../../geometry/nearest';
import { shading } from '../../overlay/play/shading';
import type { Pace } from '../../rules/planning';
import type { AidNote } from './aid';
import { chosenOf, footprintsOf, type Answer, type Asking } from './answer';
import { passagesFor, standingOf } from './footing';

const STEP = 0.3;
/** Inches. Bases that differ by less share one search, as the smaller of them. */
const SIZE_STEP = 0.05;

/** The chosen models, in groups that are of one size and start from one level. */
function alikeIn({ game, chosen }: Asking): Standing[][] {
  const groups = new Map<string, Standing[]>();
  for (const model of modelsOnTable(chosen).map(standingOf)) {
    const upstairs = upstairsIn(game.terrain, model);
    const level = upstairs && [game.terrain.findIndex((piece) => piece === upstairs.piece), upstairs.rise.toFixed(1)];
    const key = [Math.floor(halfWidthOf(model.footprint) / SIZE_STEP + 1e-6), level].join();
    groups.set(key, [...(groups.get(key) ?? []), model]);
  }
  return [...groups.values()];
}

/** What the chosen bases can cover at the end of a move: on the ground, and on ruins' upper floors. */
function reached(asking: Asking, { inches, keepsOff }: Pace): Record<'ground' | 'floors', Region[]> {
  const { game, planning, unit } = asking;
  const [groups, passage] = [alikeIn(asking), passagesFor(game, planning, unit)];
  const enemies = keepsOff === undefined ? [] : footprintsOf(...enemiesOf(game, unit));
  const coveredBy = (group: readonly Standing[], floor?: Part): Region[] => {
    const footprints = group.map(({ footprint }) => footprint);
    const [starts, radius] = [footprints.map(centerOf), Math.min(...footprints.map(halfWidthOf))];
    const end = { footprint: spot(floor?.region[0]![0] ?? starts[0]!), elevation: floor?.top ?? 0 };
    const { climb, hindrances } = passage(group[0]!, end);
    const round = floor && circleRound(floor.region[0]!);
    const isTooFar = round && starts.every((start) => apart(start, round.center) - round.radius > inches - climb);
    if (climb >= inches || isTooFar) return [];
    const { bounds, reaches } = reachFrom(game.table, hindrances, starts, radius, inches - climb);
    const isClear = clearOfAll(enemies.map((footprint) => ({ footprint, distance: radius + keepsOff! })));
    const centers = traceGround(
      bounds,
      STEP,
      (at) => (!floor || regionContains(floor.region, at)) && reaches(at) && isClear(at),
    );
    return swell(centers, radius, 0.02);
  };
  const joined = (parts: Region[][]): Region[] => (parts.length > 1 ? swell(parts.flat(), 0.001, 0.02) : parts.flat());
  const floors = game.terrain.flatMap(({ parts }) => parts.filter(isFloor));
  return {
    ground: joined(groups.map((group) => coveredBy(group))),
    floors: joined(groups.flatMap((group) => floors.map((floor) => coveredBy(group, floor)))),
  };
}

const UPSTAIRS: AidNote = { text: 'On an upper floor, counting the climb', tone: 'pink' };

export function reach(asking: Asking): Answer {
  const { aid, game, planning, tape, unit } = asking;
  const paces = planning.paces(game, unit).filter(({ inches }) => inches > 0);
  const pace = aid.radius ? { name: 'Move', inches: aid.radius } : chosenOf(paces, aid);
  if (!pace) return { notes: [{ text: `${nameOf(unit)} has no move now, or none in its profile. Type a distance.` }] };
  const [{ ground, floors }, bases] = [reached(asking, pace), footprintsOf(...game.units)];
  const keepsOff = pace.keepsOff ? `, more than ${limitText(tape, pace.keepsOff)} from enemies` : '';
  return {
    choices: paces.map(({ name, inches }) => `${name} ${limitText(tape, inches)}`),
    lines: [...shading(ground, 'sky', bases), ...shading(floors, 'pink', bases)],
    notes: [
      { text: `Where a base can end a move of ${limitText(tape, pace.inches)}${keepsOff}`, tone: 'sky' },
      ...(floors.length > 0 ? [UPSTAIRS] : []),
    ],
  };
}
