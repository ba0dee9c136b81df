import type { Point } from '../../../geometry/spaces';
import { lerp } from '../../../geometry/vector';
import type { Memory } from '../../../protocol/survey';
import { Planes, sigmoid } from '../../detector/planes';
import { blurred, peaksOf } from '../masks';
import { lastLayerOf, LAYER_WIDTH, MAP, mapsOf, tokenAt, type Reading } from '../reading';
import { surveyedBounds, TOKEN_INCHES } from '../viewpoint';
import { colourAt, likenessOf, type Colour, type TableColours } from './colours';
import { bestFirst, isOver, levelsOf, radiusOf, type Pose } from './pose';
import { TokenSet } from './token-set';

const CELL = TOKEN_INCHES / 2;
const TURNS = 24;
/** Places are searched in the order of their likeness, down to this share of the best. Only the better angles are kept. */
const TRIED = { places: 8, kept: 3, turns: 14, share: 0.6 };
/** What colour, and looking like any terrain, add to a spot's likeness in features. */
const WEIGHTS = { colour: 0.6, terrain: 0.2 };

/** A place where a thing may be: poses that are right to about a token, and how well its features fit a better one. */
export interface Place {
  readonly poses: readonly Pose[];
  featuresAt(pose: Pose): number;
}

/** The backbone's features change little with light or angle, and colours little with angle. They find where to look. */
export class FeatureSearch {
  private readonly grid: Planes;
  private readonly tokenOfCell: Int32Array;
  private readonly colourOfCell: Colour[];
  private readonly terrain: Float32Array;

  constructor(
    private readonly reading: Reading,
    private readonly colours: TableColours,
  ) {
    const grid = (this.grid = new Planes(surveyedBounds(reading.camera), 1 / CELL, 1));
    const centers = Array.from(grid.data, (_, cell) => grid.centerOf(cell));
    const [maps, soft] = [mapsOf(reading), colours.picture.halved()];
    this.tokenOfCell = Int32Array.from(centers, (at) => tokenAt(reading.views[0]!, at));
    this.colourOfCell = centers.map((at) => colourAt(soft, soft.cellAt(at)));
    this.terrain = Float32Array.from(centers, ([x, y]) => sigmoid(maps.between(MAP.silhouette, x, y)));
  }

  places(memory: Memory): Place[] {
    const { grid } = this;
    const features = this.featureLikeness(memory);
    const soft = this.colours.patchOf(memory).halved();
    const likeness = memory.spots.map((spot, i) => {
      const [a, b, c] = colourAt(soft, soft.cellAt(spot));
      const [chance, own] = [this.colours.chanceOf([a, b, c]), features[i]!];
      const terrain = memory.piece ? WEIGHTS.terrain : 0;
      const plane = new Float32Array(own.length);
      for (let cell = 0; cell < plane.length; cell++) {
        const now = this.colourOfCell[cell]!;
        const colour = likenessOf((a - now[0]) ** 2 + (b - now[1]) ** 2 + (c - now[2]) ** 2) - chance;
        plane[cell] = own[cell]! + WEIGHTS.colour * colour + terrain * this.terrain[cell]!;
      }
      return plane;
    });
    const [fitAt, featuresAt] = [this.fitter(memory, likeness), this.fitter(memory, features)];
    const radius = radiusOf(memory);
    const anyPart = grid.data.map((_, cell) => likeness.reduce((most, plane) => Math.max(most, plane[cell]!), 0));
    const smooth = blurred(grid, anyPart, Math.round((0.25 * radius) / CELL));
    const peaks = peaksOf(grid, smooth, 0, 0.7 * radius + TOKEN_INCHES).slice(0, TRIED.places);
    const found = peaks.map((cell) => bestFirst(this.posesRound(grid.centerOf(cell), radius, fitAt)));
    found.sort(([a], [b]) => b!.fit - a!.fit);
    const isAgain = ({ x, y }: Pose, i: number): boolean =>
      found.slice(0, i).some(([other]) => Math.hypot(other!.x - x, other!.y - y) < radius / 2);
    return found
      .filter((poses, i) => poses[0]!.fit >= TRIED.share * found[0]![0]!.fit && !isAgain(poses[0]!, i))
      .slice(0, TRIED.kept)
      .map((poses) => ({ poses: poses.slice(0, TRIED.turns), featuresAt: ({ x, y, turn }) => featuresAt(x, y, turn) }));
  }

  /** The best pose at each angle. */
  private posesRound([x, y]: Point, radius: number, fitAt: (x: number, y: number, turn: number) => number): Pose[] {
    const bestWithin = (start: Pose, reach: number, step: number): Pose => {
      let best = start;
      for (let down = -reach; down <= reach; down++) {
        for (let across = -reach; across <= reach; across++) {
          const [x, y] = [start.x + across * step, start.y + down * step];
          const fit = fitAt(x, y, start.turn);
          if (fit > best.fit) best = { x, y, turn: start.turn, fit };
        }
      }
      return best;
    };
    return Array.from({ length: TURNS }, (_, i) => {
      const start = { x, y, turn: (2 * Math.PI * i) / TURNS, fit: -Infinity };
      return bestWithin(bestWithin(start, Math.ceil((0.8 * radius) / TOKEN_INCHES), TOKEN_INCHES), 1, CELL);
    });
  }

  /** For each of a memory's tokens, and each cell: 0 if it is as like that token as the mat is, and 1 if it is the same. */
  private featureLikeness({ features, spots }: Memory): Float32Array[] {
    const [{ directions, mat, rows, columns }, { tokenOfCell }] = [this.reading.views[0]!, this];
    const own = new TokenSet(
      features,
      spots.map((_, i) => i * LAYER_WIDTH),
    );
    const cosines = new Float64Array(rows * columns * spots.length);
    for (let token = 0; token < rows * columns; token++)
      cosines.set(own.cosinesWith(directions, lastLayerOf(token)), token * spots.length);
    return Array.from(own.cosinesWith(mat, lastLayerOf(0)), (withMat, i) => {
      const [onMat, plane] = [Math.min(0.7, withMat), new Float32Array(tokenOfCell.length)];
      for (let cell = 0; cell < plane.length; cell++)
        plane[cell] = (cosines[tokenOfCell[cell]! * spots.length + i]! - onMat) / (1 - onMat);
      return plane;
    });
  }

  /** The mean, over a memory's tokens, of each one's plane at the spot where a pose would show it. */
  private fitter(memory: Memory, planes: readonly Float32Array[]): (x: number, y: number, turn: number) => number {
    const [eyeX, eyeY, above] = this.reading.camera.position;
    const parts = memory.spots.map((seen) => {
      const levels = levelsOf(memory, 3).map((level) => ({
        ground: lerp([memory.eye[0], memory.eye[1]], seen, 1 - level / memory.eye[2]),
        lift: above / (above - level),
      }));
      const over = levels.filter(({ ground }) => isOver(memory, ground, 0.4));
      return over.length > 0 ? over : levels;
    });
    const { columns, rows, bounds } = this.grid;
    // Many places are tried at each angle. For each level: the column and row at the origin, and the cells to an inch.
    const [levels, steps] = [parts.flat(), new Float64Array(3 * parts.flat().length)];
    let turned = NaN;
    return (x, y, turn) => {
      if (turn !== turned) {
        turned = turn;
        const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
        levels.forEach(({ ground, lift }, i) => {
          steps[3 * i] = (eyeX + (ground[0] * cos - ground[1] * sin - eyeX) * lift - bounds.minX) / CELL;
          steps[3 * i + 1] = (eyeY + (ground[0] * sin + ground[1] * cos - eyeY) * lift - bounds.minY) / CELL;
          steps[3 * i + 2] = lift / CELL;
        });
      }
      let sum = 0;
      for (let i = 0, at = 0; i < parts.length; i++) {
        const plane = planes[i]!;
        let best = -0.2;
        for (const end = at + 3 * parts[i]!.length; at < end; at += 3) {
          const column = steps[at]! + x * steps[at + 2]!;
          const row = steps[at + 1]! + y * steps[at + 2]!;
          if (column >= 0 && row >= 0 && column < columns && row < rows)
            best = Math.max(best, plane[(row | 0) * columns + (column | 0)]!);
        }
        sum += best;
      }
      return sum / parts.length;
    };
  }
}
