import type { Footprint } from '../../geometry/footprint';
import { circled, circleGap, isWithin, type Circled } from '../../geometry/nearest';
import { sizeRatio } from '../army/base';
import type { Place } from '../game';

interface Placed<Id> {
  readonly id: Id;
  readonly footprint: Footprint;
}

type Member<Id> = Circled & Placed<Id>;

const membersOf = <Id>(models: readonly Placed<Id>[]): Member<Id>[] =>
  models.map(({ id, footprint }) => ({ id, ...circled(footprint) }));

/** The groups that `linked` chains together, largest first. */
function chains<Id>(models: readonly Placed<Id>[], linked: (a: Member<Id>, b: Member<Id>) => boolean): Id[][] {
  const left = new Set(membersOf(models));
  const groups: Member<Id>[][] = [];
  for (const first of left) {
    const group = [first];
    left.delete(first);
    for (const member of group) {
      for (const other of left) if (linked(member, other) && left.delete(other)) group.push(other);
    }
    groups.push(group);
  }
  return groups.sort((a, b) => b.length - a.length).map((group) => group.map(({ id }) => id));
}

/** The groups that gaps of at most `gap` inches chain together, largest first. */
export const groupsWithin = <Id>(models: readonly Placed<Id>[], gap: number): Id[][] =>
  chains(models, (a, b) => isWithin(a, b, gap + 1e-6));

/** The models that no chain of short gaps joins to the main body of their unit. */
export function outOfCoherency<Id>(models: readonly (Placed<Id> & Place)[], coherency: number): Id[] {
  // A model whose place is a guess may be the link between the others.
  const slack = new Map(models.map(({ id, doubt, uncertainty = 0 }) => [id, doubt ? uncertainty : 0]));
  return chains(models, (a, b) => isWithin(a, b, coherency + slack.get(a.id)! + slack.get(b.id)! + 1e-6))
    .slice(1)
    .flat();
}

/** A weapons team belongs with its squad, but a tank parked beside it does not. */
const SQUAD_SIZE_RATIO = 2.5;

/** The groups that look like units: in coherency, on bases of comparable size. */
export const suggestClusters = <Id>(models: readonly Placed<Id>[], coherency: number): Id[][] =>
  chains(models, (a, b) => isWithin(a, b, coherency) && sizeRatio(a.footprint, b.footprint) < SQUAD_SIZE_RATIO);

/**
 * The unit that `leader` most likely leads: its cluster, or, where units stand so close that they make one cluster,
 * the `size` models that the shortest gaps and most alike bases join to it.
 */
export function clusterAround<Id>(models: readonly Placed<Id>[], leader: Id, coherency: number, size = Infinity): Id[] {
  const cluster = suggestClusters(models, coherency).find((ids) => ids.includes(leader)) ?? [];
  if (cluster.length <= size) return cluster;
  const members = membersOf(models.filter(({ id }) => cluster.includes(id)));
  let newest = members.find(({ id }) => id === leader)!;
  const costs = new Map(members.filter((member) => member !== newest).map((member) => [member, Infinity]));
  const chosen = [leader];
  while (chosen.length < size) {
    for (const [member, cost] of costs) {
      costs.set(
        member,
        Math.min(cost, circleGap(newest, member) + 2 * (sizeRatio(newest.footprint, member.footprint) - 1)),
      );
    }
    [newest] = [...costs].reduce((best, entry) => (entry[1] < best[1] ? entry : best));
    costs.delete(newest);
    chosen.push(newest.id);
  }
  return chosen;
}
