import { linearSumAssignment } from 'linear-sum-assignment';

export type Costs = readonly (readonly number[])[];

/** The solver compares with zero, which sums of fractions would miss, so it is given whole steps of cost. */
const STEPS = 1e6;

/** For each row, the column that it is paired with, among pairings that cost less than `worst`. */
export function cheapestPairs(costs: Costs, worst: number): Map<number, number> {
  const fits = (cost: number): boolean => cost < worst;
  const rows = [...costs.keys()].filter((row) => costs[row]!.some(fits));
  const columns = [...(costs[0] ?? []).keys()].filter((column) => rows.some((row) => fits(costs[row]![column]!)));
  if (rows.length === 0) return new Map();
  const costAt = (i: number, j: number): number => Math.min(worst, costs[rows[i] ?? -1]?.[columns[j] ?? -1] ?? worst);
  const indices = Array.from({ length: Math.max(rows.length, columns.length) }, (_, index) => index);
  const least = Math.min(...rows.map((row) => Math.min(...costs[row]!)));
  const square = indices.map((i) => indices.map((j) => Math.round(STEPS * (costAt(i, j) - least))));
  const { rowAssignments } = linearSumAssignment(square, { maximaze: false });
  const paired = [...rowAssignments.entries()].filter(([i, j]) => fits(costAt(i, j)));
  return new Map(paired.map(([i, j]) => [rows[i]!, columns[j]!]));
}
