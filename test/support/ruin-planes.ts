import { distanceToSegment } from '../../src/geometry/boundary';
import { polygonContains } from '../../src/geometry/polygon';
import { Planes } from '../../src/vision/detector/planes';
import { BUILT } from '../../src/vision/survey/reading';
import { surveyedBounds } from '../../src/vision/survey/viewpoint';

/** What the survey's network gives on a table of 30 x 24 in, if it sees these walls and floors with `odds`. */
export function storeysWith(walls, floors = [], odds = 1) {
  const planes = new Planes(surveyedBounds({ table: { width: 30, depth: 24 } }), 5, 7);
  for (let cell = 0; cell < planes.rows * planes.columns; cell++) {
    const at = planes.centerOf(cell);
    for (const { from, to, height } of walls) {
      const ridge = odds * Math.exp(-((distanceToSegment(at, from, to) / 0.35) ** 2) / 2);
      if (ridge <= planes.plane(BUILT.foot)[cell]) continue;
      planes.plane(BUILT.foot)[cell] = ridge;
      planes.plane(BUILT.tallFoot)[cell] = height > 1.5 ? ridge : 0;
      planes.plane(BUILT.wallHeight)[cell] = height;
    }
    floors.forEach(({ outline, height }, storey) => {
      planes.plane(BUILT.firstFloor + storey)[cell] = odds * Number(polygonContains(outline, at));
      planes.plane(BUILT.firstHeight + storey)[cell] = height;
    });
  }
  return planes;
}
