import type { Board } from '../../game/board/board';
import { clusterAround, groupsWithin } from '../../game/units/clusters';
import type { PlacedGame, PlacedUnit } from '../../game/game';
import type { ModelId, UnitId } from '../../game/ids';
import { hasLeft, type Miniature } from '../../game/board/miniature';
import { findUnit, isLost, isOnTable, isWipedOut, modelsOnTable, sameSide } from '../../game/units/units';
import { centerOf, outerRadius, type Footprint } from '../../geometry/footprint';
import { circleAround, circled, closestPair, type Circled } from '../../geometry/nearest';
import type { Point } from '../../geometry/spaces';
import { apart, clamp } from '../../geometry/vector';
import type { Ruleset } from '../../rules/ruleset';
import { activeSide } from '../../rules/referee/turn-flow';
import { ALIKE, UNLIKE } from '../../tracking/looks';
import { looksFrom, looksMisfit, sizeMisfit, sizeRatioTo, type Likenesses } from './likeness';
import { isDeploying } from '../table/setting-up';

/** Miniatures in no unit, and the units that they could belong to, the likeliest first. */
export interface Newcomers {
  readonly models: readonly ModelId[];
  readonly units: readonly PlacedUnit[];
}

export interface Clues {
  readonly ruleset: Ruleset;
  readonly likenesses: Likenesses;
  readonly selected?: UnitId;
  /** Where miniatures stand that the players have said are in no unit. */
  readonly passedOver: readonly Point[];
  readonly arrivals: readonly Point[];
}

interface Match {
  readonly unit: PlacedUnit;
  readonly members: readonly Miniature[];
  /** By what can be seen, which may rule a unit out. */
  readonly misfit: number;
  /** That and what is merely usual, which only orders the units. */
  readonly rank: number;
}

/** The camera may be a size or two out. */
const MOST_SIZE_RATIO = 1.5;
/** Seen from another side, a model may look unlike itself, but not so much as this. */
const FOREIGN = 0.75;
/** Inches. Dice and tokens are smaller. */
const TOKEN_RADIUS = 0.75;
/** Inches from a transport: where its passengers get out, and where they may have run on to. */
const [DISEMBARKING, FARTHEST_FROM_TRANSPORT] = [7, 20];
/** Inches. Models are often set down more loosely than the rules allow, and closed up after. */
const LEAST_GAP = 2;
/** A unit that fits this much worse than the best is not offered. */
const CLEARLY_WORSE = 0.75;
const MISFITS = { looksUnknown: 0.4, wrongCount: 1, offTheTable: 0.3 };
const LEANINGS = { selected: -1, activeSide: -0.3, nearEnemy: 0.2 };
const MOST_UNITS_OFFERED = 4;

type Group = readonly { readonly footprint: Footprint }[];

const circlesOf = (group: Group): Circled[] => group.map(({ footprint }) => circled(footprint));
const gapOf = (a: Group, b: Group): number => closestPair(circlesOf(a), circlesOf(b)).distance;

/** How many models the unit could take; Infinity if its list does not say. */
export function roomIn(unit: PlacedUnit): number {
  const { models, waiting = [], losses = 0, size } = unit;
  if (models.length === 0) return isWipedOut(unit) ? 0 : waiting.length || (size ?? Infinity);
  const strength = models.length + waiting.length;
  return Math.max(size ?? strength + losses, strength) - models.filter((model) => !isLost(model)).length;
}

/** Units that have never been on the table are set up under Armies, until the game begins. */
const mayArrive = (game: PlacedGame, unit: PlacedUnit, { ruleset, selected }: Clues): boolean =>
  unit.models.length > 0 ||
  unit.waiting !== undefined ||
  unit.aboard !== undefined ||
  unit.id === selected ||
  !isDeploying(ruleset, game);

/** For a unit that the camera has never seen, the other units of each side stand in. */
function misfitBySide(game: PlacedGame, unit: PlacedUnit, { id, footprint }: Miniature, clues: Clues): number {
  const [own, enemy] = [true, false].map((friendly) => {
    const models = game.units.flatMap((other) => (sameSide(other, unit) === friendly ? other.models : []));
    return looksFrom(clues.likenesses, id, models);
  });
  if (own === undefined) return MISFITS.looksUnknown;
  const couldBeToken = roomIn(unit) === 1 && outerRadius(footprint) < TOKEN_RADIUS;
  const isForeign = own > UNLIKE && (couldBeToken || (enemy ?? Infinity) < ALIKE);
  if (isForeign && unit.id !== clues.selected) return Infinity;
  return MISFITS.looksUnknown + clamp(4 * (own - (enemy ?? own)), -0.2, 1);
}

const looksFromUnit = ({ models, waiting = [] }: PlacedUnit, { id }: Miniature, clues: Clues): number | undefined =>
  looksFrom(clues.likenesses, id, [...models, ...waiting]);

/** Infinity if the miniature cannot be one of the unit's. */
function misfitIn(game: PlacedGame, unit: PlacedUnit, miniature: Miniature, clues: Clues): number {
  const ratio = sizeRatioTo(clues.likenesses, miniature.footprint, unit) ?? 1;
  const looks = looksFromUnit(unit, miniature, clues);
  if (ratio > MOST_SIZE_RATIO || (looks ?? 0) > (isOnTable(unit) ? UNLIKE : FOREIGN)) return Infinity;
  return sizeMisfit(ratio) + (looks === undefined ? misfitBySide(game, unit, miniature, clues) : looksMisfit(looks));
}

/** Of a group that is too large for a unit: the members that fit best, or else those at one end of it. */
function partOf(group: readonly Miniature[], room: number, misfits: Map<Miniature, number>, gap: number): Miniature[] {
  const byFit = group.toSorted((a, b) => misfits.get(a)! - misfits.get(b)!);
  if (misfits.get(byFit[room]!)! - misfits.get(byFit[room - 1]!)! > CLEARLY_WORSE / 2) return byFit.slice(0, room);
  if (group.length > 2 * room) return [];
  const { center } = circleAround(circlesOf(group));
  const out = ({ footprint }: Miniature): number => apart(centerOf(footprint), center);
  const part = clusterAround(group, group.reduce((a, b) => (out(b) > out(a) ? b : a)).id, gap, room);
  return group.filter(({ id }) => part.includes(id));
}

/** Infinity if the unit's models cannot be there, or not so few of them. */
function misfitOfPlace(game: PlacedGame, unit: PlacedUnit, members: readonly Miniature[], gap: number): number {
  if (isOnTable(unit)) return gapOf(members, unit.models) <= gap ? 0 : Infinity;
  const room = roomIn(unit);
  if (members.length <= room / 2 && room < Infinity) return Infinity;
  const byCount = members.length === room ? 0 : MISFITS.wrongCount;
  const transport = findUnit(game, unit.aboard);
  if (!transport?.models.length) return byCount + MISFITS.offTheTable;
  const away = gapOf(members, transport.models);
  return away > FARTHEST_FROM_TRANSPORT ? Infinity : byCount + (away > DISEMBARKING ? 1 : 0);
}

function leaningTo(game: PlacedGame, unit: PlacedUnit, members: readonly Miniature[], clues: Clues): number {
  const [nearest] = game.units
    .filter(isOnTable)
    .map((other) => ({ other, gap: gapOf(members, modelsOnTable(other)) }))
    .sort((a, b) => a.gap - b.gap);
  const active = activeSide(clues.ruleset, game);
  return (
    (unit.id === clues.selected ? LEANINGS.selected : 0) +
    (active && sameSide(unit, { side: active }) ? LEANINGS.activeSide : 0) +
    (nearest && !sameSide(nearest.other, unit) ? LEANINGS.nearEnemy : 0)
  );
}

function matchesFor(game: PlacedGame, unit: PlacedUnit, strays: readonly Miniature[], clues: Clues): Match[] {
  const [room, gap] = [roomIn(unit), Math.max(LEAST_GAP, clues.ruleset.coherency.gap(game))];
  const misfits = new Map(strays.map((stray) => [stray, misfitIn(game, unit, stray, clues)]));
  const fitting = strays.filter((stray) => misfits.get(stray)! < Infinity);
  return groupsWithin(fitting, gap).flatMap((ids) => {
    const group = fitting.filter(({ id }) => ids.includes(id));
    const members = group.length > room ? partOf(group, room, misfits, gap) : group;
    // Only the right number of them can make up for their all looking wrong.
    const isWhole = members.length === room && room > 1;
    if (!isWhole && members.every((member) => (looksFromUnit(unit, member, clues) ?? 0) > UNLIKE)) return [];
    const misfit =
      members.reduce((sum, member) => sum + misfits.get(member)! / members.length, 0) +
      misfitOfPlace(game, unit, members, gap) +
      (members.length < group.length ? MISFITS.wrongCount : 0);
    return misfit < Infinity ? { unit, members, misfit, rank: misfit + leaningTo(game, unit, members, clues) } : [];
  });
}

/** Gives each miniature to one group at most, the best match first. */
function bestGroups(matches: readonly Match[], selected: UnitId | undefined): Newcomers[] {
  const taken = new Set<Miniature>();
  return matches
    .toSorted((a, b) => a.rank - b.rank)
    .flatMap(({ members }, _, ranked) => {
      if (members.some((member) => taken.has(member))) return [];
      for (const member of members) taken.add(member);
      const rivals = ranked.filter(
        (one) => one.members.length === members.length && one.members.every((member) => members.includes(member)),
      );
      const least = Math.min(...rivals.map(({ misfit }) => misfit));
      const offered = rivals.filter(({ unit, misfit }) => unit.id === selected || misfit <= least + CLEARLY_WORSE);
      const units = offered.slice(0, MOST_UNITS_OFFERED).map(({ unit }) => unit);
      return { models: members.map(({ id }) => id), units };
    });
}

/**
 * Casualties put back beside their unit, models found late, and units that disembark or arrive. What stood on the table
 * from the start is none of these, unless a player has called it a model.
 */
export function newcomersOn({ game, miniatures, sighted, strays }: Board, clues: Clues): Newcomers[] {
  const loose = game.loose.flatMap(({ id }) => miniatures.get(id) ?? []);
  const arrived = [...strays.keys()]
    .map((id) => miniatures.get(id)!)
    .filter(({ arrived, footprint }) => arrived ?? clues.arrivals.some((at) => !hasLeft(footprint, at)));
  const free = [...arrived, ...loose].filter(({ id }) =>
    clues.passedOver.every((at) => hasLeft(sighted.get(id)!.footprint, at)),
  );
  if (free.length === 0) return [];
  const matches = game.units
    .filter((unit) => roomIn(unit) > 0 && mayArrive(game, unit, clues))
    .flatMap((unit) => matchesFor(game, unit, free, clues));
  return bestGroups(matches, clues.selected);
}
