import { inverse, Matrix, SingularValueDecomposition } from 'ml-matrix';
import type { Vector } from '../geometry/spaces';
import { apart, average } from '../geometry/vector';

type Row = readonly [number, number, number];
/** A perspective map between two planes. */
export type Homography = readonly [Row, Row, Row];

const toMatrix = (h: Homography): Matrix => new Matrix(h.map((row) => [...row]));
const fromMatrix = (matrix: Matrix): Homography => matrix.to2DArray() as unknown as Homography;

export const invertHomography = (h: Homography): Homography => fromMatrix(inverse(toMatrix(h)));

export function applyHomography<To extends Vector>([a, b, c]: Homography, [x, y]: Vector): To {
  const w = c[0] * x + c[1] * y + c[2];
  return [(a[0] * x + a[1] * y + a[2]) / w, (b[0] * x + b[1] * y + b[2]) / w] as unknown as To;
}

/** Centres the points and scales them to unit spread, which keeps the linear fit well conditioned. */
function normaliser(points: readonly Vector[]): Homography {
  const center = average(points);
  const spread = points.reduce((sum, point) => sum + apart(point, center), 0) / points.length || 1;
  return [
    [1 / spread, 0, -center[0] / spread],
    [0, 1 / spread, -center[1] / spread],
    [0, 0, 1],
  ];
}

/** Least-squares fit to four or more pairs of points, no three of four in a line. */
export function fitHomography(from: readonly Vector[], to: readonly Vector[]): Homography {
  const [normaliseFrom, normaliseTo] = [normaliser(from), normaliser(to)];
  const equations = new Matrix(
    from.flatMap((point, i) => {
      const [x, y] = applyHomography(normaliseFrom, point);
      const [u, v] = applyHomography(normaliseTo, to[i]!);
      return [
        [x, y, 1, 0, 0, 0, -u * x, -u * y, -u],
        [0, 0, 0, x, y, 1, -v * x, -v * y, -v],
      ];
    }),
  );
  const solution = new SingularValueDecomposition(equations.transpose().mmul(equations)).rightSingularVectors;
  const normalised = Matrix.from1DArray(3, 3, solution.getColumn(8));
  const h = inverse(toMatrix(normaliseTo)).mmul(normalised).mmul(toMatrix(normaliseFrom));
  return fromMatrix(h.div(h.get(2, 2)));
}
