import { isFloor, STOREY, type Part, type Piece } from './piece';

/** Inches above a floor. A trooper's eye is between the two, and the sill hides him to the waist. */
const WINDOW = { sill: 0.8, lintel: 2.1 };
/** Inches of wall that are left over a window. */
const LEAST_LINTEL = 0.2;
const LEAST_OPENING = 0.3;

/** The heights between which a wall is open: a row of windows for each storey. Nobody says where along it each one is. */
export function openingsIn({ parts }: Piece, { windows, top }: Part): [sill: number, lintel: number][] {
  if (!windows) return [];
  const floors = parts.filter(isFloor).map((floor) => floor.top);
  const openings: [number, number][] = [];
  for (let level = 0; ;) {
    const [sill, lintel] = [level + WINDOW.sill, Math.min(level + WINDOW.lintel, top - LEAST_LINTEL)];
    if (lintel - sill < LEAST_OPENING) return openings;
    openings.push([sill, lintel]);
    const above = floors.filter((floor) => floor > level + WINDOW.lintel - WINDOW.sill);
    level = above.length > 0 ? Math.min(...above) : level + STOREY;
  }
}

/** A piece's parts as sight lines meet them: of a wall with windows, only the courses below, between and above those. */
export const solidsOf = (piece: Piece): Part[] =>
  piece.parts.flatMap((part) => {
    if (!part.windows) return part;
    const edges = [part.bottom, ...openingsIn(piece, part).flat(), part.top];
    return edges.flatMap((bottom, i) => (i % 2 === 0 ? { ...part, bottom, top: edges[i + 1]! } : []));
  });
