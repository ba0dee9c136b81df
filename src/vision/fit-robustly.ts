import type { Vector } from '../geometry/spaces';
import { apart } from '../geometry/vector';
import { applyHomography, fitHomography, type Homography } from '../optics/homography';
import { loadOpenCv, withMats } from './opencv';

export interface RobustFit {
  readonly homography: Homography;
  /** Indices of the pairs that agree with it. */
  readonly inliers: number[];
}

const REFINEMENTS = 3;

/** The homography that most pairs agree on to within `tolerance` (RANSAC); undefined if fewer than `least` do. */
export async function fitRobustly(
  from: readonly Vector[],
  to: readonly Vector[],
  tolerance: number,
  least: number,
): Promise<RobustFit | undefined> {
  if (from.length < least) return undefined;
  const cv = await loadOpenCv();
  const agrees = withMats((keep) => {
    const [a, b] = [from, to].map((points) => keep(cv.matFromArray(points.length, 1, cv.CV_32FC2, points.flat())));
    const mask = keep(new cv.Mat());
    keep(cv.findHomography(a!, b!, cv.RANSAC, tolerance, mask));
    return mask.data.slice();
  });
  const all = from.map((_, index) => index);
  let inliers = all.filter((index) => agrees[index]);
  for (let round = 1; inliers.length >= least; round++) {
    const homography = fitHomography(
      inliers.map((index) => from[index]!),
      inliers.map((index) => to[index]!),
    );
    if (round === REFINEMENTS) return { homography, inliers };
    inliers = all.filter((index) => apart(applyHomography(homography, from[index]!), to[index]!) <= tolerance);
  }
  return undefined;
}
