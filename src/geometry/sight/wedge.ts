import { polygonContains, type Polygon } from '../polygon';
import { regionContains } from '../region';
import type { Point } from '../spaces';
import type { Body } from './body';
import { crossingOf, crossings, type Obstacle } from './ray';
import type { Prism } from './scene';

/** A line is screened by an area that one of the models touches only after this many inches of it. */
export const TOUCHED_AREA_DEPTH = 2;
/** Rays pass this far (radians) to each side of every corner, which finds any gap wider than a hair. */
const BESIDE = 1e-5;
/** The others are turned this far, so that none slips through the very point where two corners touch. */
const ASKEW = BESIDE / 30;
/** Inches between the rays that are spread evenly over the target. */
const RAY_SPACING = 0.15;
const MAX_EVEN_RAYS = 32;
const NEAREST = 1e-6;

/**
 * The slice of the table that holds every sight line from one eye to one body.
 * It has its own axes: the eye is the origin and the target's centre lies along +x.
 */
export class Wedge {
  readonly obstacles: Obstacle[] = [];
  /** A solid that hides the target all by itself. Once one is found, the other obstacles are not gathered. */
  barrier?: Prism;
  private readonly distance: number;
  private readonly alongX: number;
  private readonly alongY: number;
  /** Of half the wedge's angle. Both are 0 when the eye is so close that the target may lie all round it. */
  private readonly sin: number;
  private readonly cos: number;
  /** The corners of obstacles that lie in the wedge, as x, y, x, y... */
  private readonly corners: number[] = [];
  private targetEdges?: number[];

  constructor(
    private readonly firer: Body,
    private readonly target: Body,
    prisms: readonly Prism[],
  ) {
    const dx = target.center[0] - firer.eye[0];
    const dy = target.center[1] - firer.eye[1];
    this.distance = Math.sqrt(dx * dx + dy * dy);
    this.alongX = this.distance > 0 ? dx / this.distance : 1;
    this.alongY = this.distance > 0 ? dy / this.distance : 0;
    const narrow = this.distance > target.radius;
    this.sin = narrow ? target.radius / this.distance : 0;
    this.cos = narrow ? Math.sqrt(1 - this.sin * this.sin) : 0;
    for (let i = 0; i < prisms.length && !this.barrier; i++)
      if (this.mayMatter(prisms[i]!)) this.addObstacle(prisms[i]!);
  }

  /** The directions worth tracing, the middle one first. Between them only heights change, and those smoothly. */
  angles(): number[] {
    const { target } = this;
    let high = this.cos > 0 ? Math.asin(this.sin) : Math.PI;
    let low = -high;
    const angleTo = ([x, y]: Point): number => Math.atan2(this.across(x, y), this.along(x, y));
    if (target.outline && this.cos > 0) {
      const rim = target.outline.map(angleTo);
      [low, high] = [Math.min(...rim), Math.max(...rim)];
    }
    const middle = (low + high) / 2 + ASKEW;
    const angles = [middle, low + BESIDE, high - BESIDE];
    const width = (high - low) * Math.max(this.distance, target.radius);
    const count = Math.min(MAX_EVEN_RAYS, Math.ceil(width / RAY_SPACING));
    for (let i = 0.5; i < count; i++) angles.push(low + ((high - low) * i) / count + ASKEW);
    const corners = target.corners.map(angleTo);
    for (let i = 0; i < this.corners.length; i += 2) corners.push(Math.atan2(this.corners[i + 1]!, this.corners[i]!));
    for (const corner of corners) {
      if (corner > low && corner < high) angles.push(corner - BESIDE, corner + BESIDE);
    }
    return angles;
  }

  /** Where a ray enters and leaves the target, in pairs of distances. */
  throughTarget(cos: number, sin: number): number[] {
    const { outline, radius } = this.target;
    if (outline) {
      this.targetEdges ??= this.edgesOf(outline);
      const holdsEye = this.cos === 0 && polygonContains(outline, this.firer.eye);
      return crossings(this.targetEdges, holdsEye, cos, sin).map((along) => Math.max(NEAREST, along));
    }
    const halfChord = Math.sqrt(radius * radius - (this.distance * sin) ** 2);
    const middle = this.distance * cos;
    return middle + halfChord > NEAREST ? [Math.max(NEAREST, middle - halfChord), middle + halfChord] : [];
  }

  /** The place on the table that lies `distance` along a ray. */
  toTable(cos: number, sin: number, distance: number): Point {
    return [
      this.firer.eye[0] + distance * (cos * this.alongX - sin * this.alongY),
      this.firer.eye[1] + distance * (cos * this.alongY + sin * this.alongX),
    ];
  }

  private edgesOf(outline: Polygon): number[] {
    const edges: number[] = [];
    let last = outline.at(-1)!;
    for (const next of outline) {
      edges.push(this.along(last[0], last[1]), this.across(last[0], last[1]));
      edges.push(this.along(next[0], next[1]), this.across(next[0], next[1]));
      last = next;
    }
    return edges;
  }

  private along(x: number, y: number): number {
    return (x - this.firer.eye[0]) * this.alongX + (y - this.firer.eye[1]) * this.alongY;
  }

  private across(x: number, y: number): number {
    return (y - this.firer.eye[1]) * this.alongX - (x - this.firer.eye[0]) * this.alongY;
  }

  private mayMatter(prism: Prism): boolean {
    const { center, radius } = prism;
    const x = this.along(center[0], center[1]);
    const y = this.across(center[0], center[1]);
    if (x - radius > this.distance + this.target.radius) return false;
    if (this.cos > 0 && (x < -radius || Math.abs(y) * this.cos - x * this.sin > radius)) return false;
    if (prism.top <= Math.min(this.firer.top, this.target.bottom)) return false;
    if (prism.bottom > Math.max(this.firer.top, this.target.top)) return false;
    return prism.effect === 'solid' || !this.firer.within.includes(prism);
  }

  /** One bit for each side of the wedge that a point is outside of, as in line clipping. */
  private outside(x: number, y: number): number {
    const beyond = x > this.distance + this.target.radius ? 1 : 0;
    if (this.cos === 0) return beyond;
    return beyond | (x < 0 ? 2 : 0) | (y * this.cos > x * this.sin ? 4 : 0) | (-y * this.cos > x * this.sin ? 8 : 0);
  }

  /** Whether a solid reaches above and below every line and, with one edge or its convex whole, across the wedge before the target. */
  private barsAll({ effect, bottom, top, convex }: Prism, edges: readonly number[]): boolean {
    if (effect !== 'solid' || this.cos === 0) return false;
    if (top <= Math.max(this.firer.top, this.target.top) + NEAREST) return false;
    if (bottom > Math.min(this.firer.top, this.target.bottom)) return false;
    const front = this.distance - this.target.radius;
    let sidesCrossed = 0;
    for (let i = 0; i < edges.length && sidesCrossed !== 3; i += 4) {
      const one = crossingOf(edges, i, this.cos, this.sin);
      const other = crossingOf(edges, i, this.cos, -this.sin);
      sidesCrossed =
        (convex ? sidesCrossed : 0) | (one > 0 && one < front ? 1 : 0) | (other > 0 && other < front ? 2 : 0);
    }
    return sidesCrossed === 3;
  }

  /** Adds the edges of one ring that may cross the wedge. */
  private gather(flat: Float64Array, edges: number[]): void {
    let lastX = this.along(flat[flat.length - 2]!, flat[flat.length - 1]!);
    let lastY = this.across(flat[flat.length - 2]!, flat[flat.length - 1]!);
    let lastOutside = this.outside(lastX, lastY);
    for (let i = 0; i < flat.length; i += 2) {
      const x = this.along(flat[i]!, flat[i + 1]!);
      const y = this.across(flat[i]!, flat[i + 1]!);
      const outside = this.outside(x, y);
      if ((outside & lastOutside) === 0) edges.push(lastX, lastY, x, y);
      if (outside === 0) this.corners.push(x, y);
      lastX = x;
      lastY = y;
      lastOutside = outside;
    }
  }

  private addObstacle(prism: Prism): void {
    const edges: number[] = [];
    for (const ring of prism.flat) this.gather(ring, edges);
    const firerTouches = this.firer.touches.includes(prism);
    // The centre of a concave hull may lie outside it.
    const mayHoldEye = firerTouches || this.firer.footprint.shape === 'polygon';
    const holdsEye = mayHoldEye && regionContains(prism.region, this.firer.eye);
    if (edges.length === 0 && !holdsEye) return;
    if (!holdsEye && this.barsAll(prism, edges)) this.barrier = prism;
    const touched = prism.effect === 'area' && (firerTouches || this.target.touches.includes(prism));
    const allowance = touched ? TOUCHED_AREA_DEPTH : 0;
    this.obstacles.push({ prism, edges, holdsEye, allowance, underfoot: this.target.standsOn.includes(prism) });
  }
}
