// Where a screen's labels go. They are laid out on its own picture, since a tilted camera shows a figure far from its base.
import type { Miniature } from '../../game/board/miniature';
import { boundsOf, joinBounds, type Bounds } from '../../geometry/bounds';
import { centerOf, outlineOf, type Footprint } from '../../geometry/footprint';
import { isSamePlace } from '../../geometry/same-place';
import { clamp } from '../../geometry/vector';
import { boxAround, middleOfBox, Room } from '../../overlay/room';
import type { Label } from '../../overlay/shapes';
import type { Projection, SheetPoint } from './projection';

/** Something on the table that no label may cover. */
export type Standing = Pick<Miniature, 'footprint'> & Partial<Pick<Miniature, 'elevation' | 'stature'>>;

/** A thing as the picture shows it. */
export interface Silhouette {
  readonly footprint: Footprint;
  readonly base: Bounds;
  readonly whole: Bounds;
}

/** Inches, for a miniature whose own is not known. */
const USUAL_HEIGHT = 1.4;

const seenAt = (projection: Projection, footprint: Footprint, height: number): Bounds =>
  boundsOf(outlineOf(footprint, 0.04).map((point) => projection.toSheet(point, height)));

/** What has no elevation is a mark, and lies flat. */
export function silhouetteOf(projection: Projection, { footprint, elevation, stature }: Standing): Silhouette {
  const base = seenAt(projection, footprint, elevation ?? 0);
  if (elevation === undefined) return { footprint, base, whole: base };
  const top = seenAt(projection, footprint, elevation + (stature?.height ?? USUAL_HEIGHT));
  return { footprint, base, whole: joinBounds(base, top) };
}

export interface Upright {
  readonly label: Label;
  readonly box: Bounds;
  /** Where its line ends, if it stands too far off to need none. */
  readonly pointsTo?: SheetPoint;
}

/** In screen pixels. */
const STEP = 5;
const ADJACENT = 7;
/** In heights of its text. A label that would stand farther off says more by being left out. */
const FARTHEST = { named: 12, other: 4.5 };

interface Page {
  readonly projection: Projection;
  readonly area: Bounds;
  /** The size of a screen pixel in sheet units. */
  readonly pixel: number;
  /** In screen pixels. */
  sizeOf(label: Label): { readonly width: number; readonly height: number; readonly font: number };
}

const gapOf = (a: Bounds, b: Bounds): number =>
  Math.hypot(Math.max(0, a.minX - b.maxX, b.minX - a.maxX), Math.max(0, a.minY - b.maxY, b.minY - a.maxY));

/** The point of the ellipse in a box that is towards another point. */
function rimTowards(box: Bounds, [x, y]: SheetPoint): SheetPoint {
  const [[cx, cy], a, b] = [middleOfBox(box), (box.maxX - box.minX) / 2, (box.maxY - box.minY) / 2];
  const share = a > 0 && b > 0 ? clamp(1 / Math.hypot((x - cx) / a, (y - cy) / b), 0, 1) : 0;
  return [cx + share * (x - cx), cy + share * (y - cy)];
}

/** A label with a fixed place keeps it. The others, the most important first, cover no silhouette and no other label. */
export function layOutUpright(labels: readonly Label[], things: readonly Silhouette[], page: Page): Upright[] {
  const { projection, area, pixel } = page;
  const room = new Room(area, STEP * pixel);
  const onSheet = (label: Label): { width: number; height: number; font: number } => {
    const { width, height, font } = page.sizeOf(label);
    return { width: width * pixel, height: height * pixel, font: font * pixel };
  };
  const fixed = labels
    .filter(({ beside }) => !beside)
    .map((label) => ({ label, box: boxAround(projection.toSheet(label.at), onSheet(label)) }));
  for (const { whole } of things) room.take(whole);
  for (const { box } of fixed) room.take(box);

  const placed = labels.flatMap((label): Upright[] => {
    const { beside, at, subject } = label;
    if (!beside) return [];
    // A model that is upstairs is not seen where it is measured from.
    const model = things.find(({ footprint }) => isSamePlace(centerOf(footprint), at));
    const own = seenAt(projection, beside, 0);
    const [base, size] = [model?.base ?? own, onSheet(label)];
    const grip = fixed.find((other) => other.label.at[0] === at[0] && other.label.at[1] === at[1])?.box;
    const around = grip ?? (model ? joinBounds(model.whole, movedTo(own, base)) : own);
    const box = room.takeBeside(around, size, size.font * FARTHEST[subject ? 'named' : 'other']);
    if (!box) return [];
    const isFar = gapOf(box, grip ?? movedTo(own, base)) > ADJACENT * pixel;
    return [{ label, box, pointsTo: isFar ? rimTowards(base, middleOfBox(box)) : undefined }];
  });
  return [...placed, ...fixed];
}

/** A box of the first's size, round the middle of the second. */
const movedTo = (box: Bounds, to: Bounds): Bounds =>
  boxAround(middleOfBox(to), { width: box.maxX - box.minX, height: box.maxY - box.minY });
