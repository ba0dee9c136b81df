import { applyPatch, diff, isSame, type Patch } from '../game/history/patch';
import type { Polygon } from '../geometry/polygon';
import type { Line, Shape } from '../overlay/shapes';

/** A number is the place of a shape in the list before: the same shape, or one with the same points. */
type Reused = number | Shape | (Omit<Line, 'points'> & { readonly points: number });

/** What turns a field of the state into its next value. A tap changes little, and phones' Wi-Fi is slow. */
export type Edit = { readonly patch: Patch } | { readonly shapes: readonly Reused[] };

const SHAPE_LISTS = ['overlay', 'projected'];

/** Equal for equal points, and seldom otherwise. */
const keyOf = (points: Polygon): string => `${points.length} ${points[0]?.join()} ${points.at(-1)?.join()}`;

/** Shapes come and go all through a list, and change colour in place, so a patch would repeat nearly all of it. */
function reusing(before: readonly Shape[], after: readonly Shape[]): Reused[] {
  const places = new Map(before.map((shape, i) => [shape.kind === 'line' && keyOf(shape.points), i]));
  return after.map((shape) => {
    if (shape.kind !== 'line') return shape;
    const place = places.get(keyOf(shape.points)) ?? -1;
    const earlier = before[place] as Line | undefined;
    if (!earlier || !isSame(earlier.points, shape.points)) return shape;
    return isSame({ ...earlier, points: shape.points }, shape) ? place : { ...shape, points: place };
  });
}

export const editBetween = (field: string, before: unknown, after: unknown): Edit =>
  SHAPE_LISTS.includes(field) && before
    ? { shapes: reusing(before as Shape[], after as Shape[]) }
    : { patch: diff(before, after) };

/** The result shares all that the edit leaves alone. */
export function applyEdit(before: unknown, edit: Edit): unknown {
  if ('patch' in edit) return applyPatch(before, edit.patch);
  const lines = before as readonly Line[];
  return edit.shapes.map((shape) => {
    if (typeof shape === 'number') return lines[shape];
    return 'points' in shape && typeof shape.points === 'number'
      ? { ...shape, points: lines[shape.points]!.points }
      : shape;
  });
}

export const withEdits = <State extends object>(state: State, edits: Readonly<Record<string, Edit>>): State => ({
  ...state,
  ...Object.fromEntries(
    Object.entries(edits).map(([field, edit]) => [field, applyEdit(state[field as keyof State], edit)]),
  ),
});
