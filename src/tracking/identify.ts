import type { TrackId } from '../game/ids';
import { cheapestPairs, type Costs } from '../geometry/cheapest-pairs';
import { outerRadius } from '../geometry/footprint';
import { isSamePlace, SAME_PLACE } from '../geometry/same-place';
import type { Point } from '../geometry/spaces';
import { apart, clamp } from '../geometry/vector';
import { moveAsBlock } from './formation';
import type { Departure } from './identity';
import { SURE } from './observation';
import { SHAKY_PAIRING, WORST_PAIRING } from './pairing-cost';
import type { Stand } from './stand';
import type { TrackingHints } from './tracked-model';

/** Who an arrival is taken to be. */
export interface Claim {
  readonly departure: Departure;
  readonly fitsPoorly: boolean;
  /** It fits poorly or its place is rough, or another unit's model or another place fits nearly as well. */
  readonly doubtful: boolean;
}

const COHERENCY_ROUNDS = 2;
const OUT_OF_COHERENCY = 3;
/** Models that left within this time and distance of each other, in inches, may have gone as one block. */
const TOGETHER = { ms: 10_000, inches: 3.5 };
/** The most that keeping its place in a block takes off a pairing's cost. */
const BLOCK_FAVOUR = 7;
/** Another answer that costs less than this more leaves a doubt. */
const CLEAR_MARGIN = 1;

/** The rows of the departures, in groups that left together. */
function groupsOf(departures: readonly Departure[], units: readonly unknown[]): number[][] {
  const left = new Set(departures.keys());
  const groups: number[][] = [];
  for (const seed of left) {
    left.delete(seed);
    const group = [seed];
    for (const row of group) {
      const { stand, leftMs } = departures[row]!;
      for (const other of left) {
        const near = apart(stand.center, departures[other]!.stand.center) < TOGETHER.inches;
        if (!near || units[row] !== units[other] || Math.abs(leftMs - departures[other]!.leftMs) > TOGETHER.ms)
          continue;
        left.delete(other);
        group.push(other);
      }
    }
    groups.push(group);
  }
  return groups;
}

/** How much more it would cost to give a row's place to another unit, or to give the row a place that nobody has. */
function marginOf(row: number, costs: Costs, pairs: ReadonlyMap<number, number>, units: readonly unknown[]): number {
  const cost = (of: number, column?: number): number => Math.min(WORST_PAIRING, costs[of]![column ?? -1] ?? Infinity);
  const [own, taken] = [pairs.get(row)!, new Set(pairs.values())];
  const exchanges = units.map((unit, other) => {
    if (!unit || !units[row] || unit === units[row]) return Infinity;
    const theirs = pairs.get(other);
    return cost(row, theirs) + cost(other, own) - cost(row, own) - cost(other, theirs);
  });
  const moves = costs[row]!.map((elsewhere, column) => (taken.has(column) ? Infinity : elsewhere - cost(row, own)));
  return Math.min(...exchanges, ...moves);
}

/**
 * Decides which departed model each arrival is: by `costOf` each pairing, and by formation and coherency.
 * `standing` gives the places of the models that are not in question.
 */
export function identify(
  departures: readonly Departure[],
  arrivals: readonly Stand[],
  costOf: (departure: Departure, arrival: Stand) => number,
  standing: ReadonlyMap<TrackId, Point>,
  hints: TrackingHints,
): Map<Stand, Claim> {
  if (departures.length === 0 || arrivals.length === 0) return new Map();
  const units = departures.map(({ model }) => hints.units.find(({ modelIds }) => modelIds.includes(model.id)));
  const alone = departures.map((departure) => arrivals.map((arrival) => costOf(departure, arrival)));
  const inBlocks = alone.map((row) => [...row]);
  const landings = arrivals.map(({ center }) => center);
  const holders = new Map([...cheapestPairs(alone, WORST_PAIRING)].map(([row, column]) => [column, row]));
  for (const rows of groupsOf(departures, units)) {
    // In a crowd some shift always fits a formation, so it only tells apart what the group would get anyway.
    const columns = [...landings.keys()].filter((column) => rows.includes(holders.get(column) ?? rows[0]!));
    const block = moveAsBlock(
      rows.map((row) => departures[row]!.stand.center),
      columns.map((column) => landings[column]!),
      (model, place) => {
        const cost = alone[rows[model]!]![columns[place]!]!;
        return cost < WORST_PAIRING ? Math.max(0, cost + WORST_PAIRING) : Infinity;
      },
    );
    for (const [model, place] of block) inBlocks[rows[model]!]![columns[place]!]! -= Math.min(BLOCK_FAVOUR, block.size);
  }

  let costs: Costs = inBlocks;
  let pairs = cheapestPairs(costs, WORST_PAIRING);
  for (let round = 0; round < COHERENCY_ROUNDS && units.some(Boolean); round++) {
    const places = new Map(standing);
    for (const [row, column] of pairs) places.set(departures[row]!.model.id, landings[column]!);
    costs = inBlocks.map((rowCosts, row) => {
      const mates = (units[row]?.modelIds ?? []).filter((id) => id !== departures[row]!.model.id);
      const matePlaces = mates.flatMap((id) => (places.has(id) ? [places.get(id)!] : []));
      if (matePlaces.length === 0) return rowCosts;
      return rowCosts.map((cost, column) => {
        const { center, shown } = arrivals[column]!;
        const nearest = Math.min(...matePlaces.map((place) => apart(place, center) || Infinity));
        const gap = nearest - 2 * outerRadius(shown.footprint);
        return cost + clamp(gap - Math.min(hints.coherency, gap), 0, OUT_OF_COHERENCY);
      });
    });
    pairs = cheapestPairs(costs, WORST_PAIRING);
  }
  return new Map(
    [...pairs].map(([row, column]) => {
      const fitsPoorly = costs[row]![column]! > SHAKY_PAIRING;
      const {
        center,
        sighting: { confidence, uncertainty },
      } = arrivals[column]!;
      const isRough =
        confidence < SURE && uncertainty > SAME_PLACE && !isSamePlace(center, departures[row]!.stand.center);
      const doubtful = fitsPoorly || isRough || marginOf(row, costs, pairs, units) < CLEAR_MARGIN;
      return [arrivals[column]!, { departure: departures[row]!, fitsPoorly, doubtful }];
    }),
  );
}
