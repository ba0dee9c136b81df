import { withFewCorners } from '../../geometry/drawing';
import { offsetOutlines } from '../../geometry/offset';
import { clamp } from '../../geometry/vector';
import { girthOf, type Polygon } from '../../geometry/polygon';
import { areaOf } from '../../geometry/region';
import type { Terrain, TerrainKind } from '../../geometry/terrain';
import { fitRectangle, patchesOf } from '../detector/patches';
import { bordersOf } from './masks';
import { KINDS, MASK, type Guess } from './outliner';

/** Inches that the network draws round every piece, so that a wall is a cell thick. */
const GROWN = 0.2;
/** A mask that never reaches this holds no piece. */
const FAINTEST = 0.1;
/** A faint mask's edge is drawn at this share of its highest odds. */
const FAINT_EDGE = 0.7;
/** The exact outline is believed where it has this share of the hull's area. Below, it is more often broken than bent. */
const WHOLE_OUTLINE = 0.55;
const STRAIGHT: readonly TerrainKind[] = ['ruin', 'building', 'wall'];
/** Inches that a border may stray from a rectangle, on average, and still be one. */
const WORST_RECTANGLE = 0.13;

/** Inches, fitted to the errors on rendered and on real tables. */
const SOFTNESS = { sharpest: 0.06, times: 6, least: 0.4, most: 1.2 };

/** A thin wall would vanish if it lost all that was added. */
function shrunk(outline: Polygon): Polygon {
  for (const inches of [GROWN, GROWN / 2]) {
    const [part] = offsetOutlines([{ shape: 'polygon', points: outline }], -inches).sort(
      (a, b) => areaOf(b) - areaOf(a),
    );
    if (part && areaOf(part) > 0.35 * areaOf(outline)) return part;
  }
  return outline;
}

export const isStraight = ({ kind }: Pick<Terrain, 'kind'>): boolean => STRAIGHT.includes(kind);

export const kindOf = ({ kinds }: Guess): TerrainKind => KINDS[kinds.indexOf(Math.max(...kinds))]!;
export const heightOf = ({ height }: Guess): number => Math.round(10 * Math.max(0.1, height)) / 10;

/** The wider the band in which a mask is neither sure of the piece nor of the mat, the farther out its border is. */
function uncertaintyOf({ masks }: Guess, border: Polygon): number {
  const unsure = masks.plane(MASK.hull).reduce((sum, odds) => sum + odds * (1 - odds), 0) / masks.cellsPerInch ** 2;
  const { sharpest, times, least, most } = SOFTNESS;
  return clamp(times * (unsure / girthOf(border) - sharpest), least, most);
}

/** `edge` is the odds at which the mask ends. */
export function pieceOf(guess: Guess, edge: number): Terrain | undefined {
  const { masks } = guess;
  const highest = masks.plane(MASK.hull).reduce((most, odds) => Math.max(most, odds), 0);
  if (highest < FAINTEST) return undefined;
  const level = Math.min(edge, FAINT_EDGE * highest);
  const [hull, exact] = [MASK.hull, MASK.outline].map((index) => bordersOf(masks, masks.plane(index), level));
  const isWhole = exact![0] && !exact![1] && areaOf(exact![0]) >= WHOLE_OUTLINE * areaOf(hull![0]!);
  const kind = kindOf(guess);
  let border = (isWhole ? exact : hull)![0]!;
  if (isStraight({ kind })) {
    const over = masks.plane(isWhole ? MASK.outline : MASK.hull).map((odds) => odds - level);
    const [patch] = patchesOf(masks, over).sort((a, b) => b.length - a.length);
    const rectangle = patch && fitRectangle(masks, patch, over);
    if (rectangle && rectangle.misfit <= WORST_RECTANGLE) border = rectangle.corners;
  }
  const outline = withFewCorners(shrunk(border));
  return outline && { kind, outline, height: heightOf(guess), uncertainty: uncertaintyOf(guess, hull![0]!) };
}
