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
/** In heights of a label's text. */
const [TOUCHING, NEAR, FAR] = [0.5, 2, 12];

/** A range is worth a long line to its subject. Anything else would pass for a neighbour's, and is better left out. */
const reachesOf = ({ subject }: Label): number[] => [
  TOUCHING,
  NEAR,
  subject && !subject.startsWith('name-') ? FAR : 2 * NEAR,
];

interface Page {
  readonly projection: Projection;
  readonly area: Bounds;
  /** The size of a screen pixel in sheet units. */
  readonly pixel: number;
  modelsOf?(unit: string): readonly Silhouette[];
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

  /** Where a label's subject is in the picture: what to point at, and what to stand clear of. */
  const anchorOf = ({ at }: Label, beside: Footprint): Pick<Silhouette, 'base' | 'whole'> => {
    const grip = fixed.find(({ label }) => label.at[0] === at[0] && label.at[1] === at[1])?.box;
    if (grip) return { base: grip, whole: grip };
    // A model that is upstairs is not seen where it is measured from.
    const [own, model] = [
      seenAt(projection, beside, 0),
      things.find(({ footprint }) => isSamePlace(centerOf(footprint), at)),
    ];
    const base = model ? movedTo(own, model.base) : own;
    return { base, whole: joinBounds(base, model?.whole ?? base) };
  };
  const place = (label: Label, beside: Footprint): Upright[] => {
    const size = onSheet(label);
    const fellows = label.unit === undefined ? [] : (page.modelsOf?.(label.unit) ?? []);
    const anchors = [anchorOf(label, beside), ...fellows];
    for (const reach of reachesOf(label)) {
      // Far from all of them, one is as good as another.
      for (const { base, whole } of reach > NEAR ? anchors.slice(0, 1) : anchors) {
        const box = room.takeBeside(whole, size, reach * size.font);
        if (!box) continue;
        return [
          {
            label,
            box,
            pointsTo: gapOf(box, base) > ADJACENT * pixel ? rimTowards(base, middleOfBox(box)) : undefined,
          },
        ];
      }
    }
    return [];
  };
  const placed = labels.flatMap((label) => (label.beside ? place(label, label.beside) : []));
  return [...placed, ...fixed];
}

/** A box of the first's size, round the middle of the second. */
const movedTo = (box: Bounds, to: Bounds): Bounds =>
  boxAround(middleOfBox(to), { width: box.maxX - box.minX, height: box.maxY - box.minY });
