import { describeBase, onBase, roundBase, type Base } from '../../game/army/base';
import type { PlacedGame, PlacedUnit } from '../../game/game';
import { enemiesOf, modelsOnTable, sameSide } from '../../game/units/units';
import { distanceToBoundary } from '../../geometry/boundary';
import { boundsContain, growBounds, tableBounds } from '../../geometry/bounds';
import { outerRadius, spot } from '../../geometry/footprint';
import { clearOfAll } from '../../geometry/near-spot';
import { boundsOfRegion, regionContains, type Region } from '../../geometry/region';
import type { Point } from '../../geometry/spaces';
import { limitText } from '../../geometry/tape';
import { traceGround, type SpotTest } from '../../geometry/trace';
import { shading } from '../../overlay/play/shading';
import { isInReserve } from '../../rules/kit/arrival';
import { obstructionsOf, ruledOn } from '../../rules/kit/hindrances';
import { planningOf } from '../../rules/kit/usual-planning';
import type { Arrival } from '../../rules/planning';
import type { Ruleset } from '../../rules/ruleset';
import { chosenOf, footprintsOf, type Answer, type Asking } from './answer';

const STEP = 0.33;
const USUAL_BASE = roundBase(32);

/** The base of a unit that may be off the table. */
export function baseOf(unit: PlacedUnit): Base {
  const footprint = unit.models[0]?.footprint;
  const seen = footprint && (footprint.shape === 'polygon' ? { shape: 'hull' as const } : footprint);
  return seen ?? unit.waiting?.[0]?.base ?? unit.base ?? USUAL_BASE;
}

/** In the first round a unit that is not on the table is only waiting, unless it may deploy anywhere. */
export function mayArrive(game: PlacedGame, ruleset: Ruleset, unit: PlacedUnit): boolean {
  if (!isInReserve(unit)) return false;
  const { arrivals, deploysAnywhere } = planningOf(ruleset);
  return (game.turn > 1 || deploysAnywhere(unit)) && arrivals(game, unit).some(({ barred }) => !barred);
}

function outsideAll(regions: readonly Region[], by: number): SpotTest {
  const boxed = regions.map((region) => ({ region, box: growBounds(boundsOfRegion(region), by) }));
  return (at) =>
    boxed.every(
      ({ region, box }) =>
        !boundsContain(box, at) || (!regionContains(region, at) && distanceToBoundary(spot(at), region) > by),
    );
}

/** Tests whether a base of this radius may be set down with its centre on a spot. */
export function mayLandOn(game: PlacedGame, unit: PlacedUnit, arrival: Arrival, radius: number): SpotTest {
  const { width, depth } = game.table;
  const { nearEdge = Infinity, outside } = arrival;
  const fromEdge = ([x, y]: Point): number => Math.min(x, y, width - x, depth - y);
  const friends = game.units.filter((other) => other.id !== unit.id && sameSide(other, unit));
  const walls = game.terrain.flatMap((piece) => obstructionsOf(game, piece)).filter(({ standable }) => !standable);
  const impassable = game.terrain.flatMap((piece) => ruledOn(piece) ?? []);
  const tests: SpotTest[] = [
    (at) => fromEdge(at) >= radius - 1e-6 && fromEdge(at) + radius <= nearEdge,
    clearOfAll([
      ...enemiesOf(game, unit).flatMap((enemy) =>
        modelsOnTable(enemy).map((model) => ({ ...model, distance: radius + arrival.keepsOff(enemy, model) })),
      ),
      ...footprintsOf(...friends).map((footprint) => ({ footprint, distance: radius })),
    ]),
    outsideAll(outside?.regions ?? [], radius + (outside?.by ?? 0)),
    outsideAll(
      [...walls, ...impassable].map(({ region }) => region),
      radius,
    ),
  ];
  return (at) => tests.every((test) => test(at));
}

export function arrival({ aid, game, planning, tape, unit }: Asking): Answer {
  const ways = planning.arrivals(game, unit);
  const way = chosenOf(ways, aid);
  if (!way) return { notes: [{ text: 'This unit has no way to arrive from reserve.' }] };
  const base = baseOf(unit);
  const radius = outerRadius(onBase(spot([0, 0]), base));
  const ground = traceGround(growBounds(tableBounds(game.table), -radius), STEP, mayLandOn(game, unit, way, radius));
  const key =
    base.shape === 'hull'
      ? 'All of the hull must lie on the shaded ground'
      : `Where the centre of a ${describeBase(base)} base may land${base.shape === 'round' ? '' : ', at any facing'}`;
  const kept = enemiesOf(game, unit).flatMap((enemy) => enemy.models.map((model) => way.keepsOff(enemy, model)));
  const gaps = [...new Set(kept)].sort((a, b) => a - b);
  const limits = [
    gaps.length > 0 && `More than ${gaps.map((gap) => limitText(tape, gap)).join(' or ')} from enemies.`,
    way.nearEdge && `Wholly within ${limitText(tape, way.nearEdge)} of a table edge.`,
    way.outside?.regions.length &&
      (way.outside.by > 0 ? `More than ${limitText(tape, way.outside.by)} from their zone.` : 'Not in their zone.'),
    ground.length === 0 && 'There is no room anywhere.',
  ];
  const tone = way.barred ? 'grey' : 'sky';
  return {
    choices: ways.map(({ name }) => name),
    lines: shading(ground, tone, footprintsOf(...game.units)),
    notes: [
      ...(way.barred ? [{ text: way.barred, tone: 'vermilion' } as const] : []),
      { text: key, tone },
      { text: limits.filter(Boolean).join(' ') },
    ],
  };
}
