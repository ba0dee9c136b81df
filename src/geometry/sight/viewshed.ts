import { passesNear, shareInside } from '../chord';
import { outlineOf } from '../footprint';
import { isNear, thoseNear } from '../near-spot';
import type { Point } from '../spaces';
import type { SpotTest } from '../trace';
import { apart } from '../vector';
import { DEFAULT_MODEL_HEIGHT, type Body } from './body';
import { Horizon, WELL_BEHIND } from './horizon';
import { isOver, type Prism } from './scene';

/** How a game draws its sight lines. */
export interface Outlook {
  /** What a model may stand on. */
  readonly floors: readonly Prism[];
  readonly obstacles: readonly Prism[];
  /** Lines start anywhere on a body, not only at the eye over its centre. */
  readonly fromAnywhere?: boolean;
  /** Nothing is seen past this many inches from a model. */
  readonly range?: number;
  /** Whether an area hides nothing that stands on a spot, which is in it or at its very edge. */
  seesInto?(area: Prism, spot: Point): boolean;
  /** How many inches of an area this model's lines may cross; none if absent. */
  depthThrough?(area: Prism, viewer: Body): number;
  /** What stops lines in place of an area that a model's lines may cross without limit. */
  instead?(area: Prism): readonly Prism[];
}

const GRAZE = 1e-7;
/** Where lines start anywhere, one that skims a top is stopped, so equal heights do not see over each other. */
const SKIM = 1e-4;
/** Keeps an eye on a base that is flush with a wall out of the wall. */
const INSET = 0.999;

function stops(prism: Prism, from: Point, fromHeight: number, to: Point, toHeight: number, depth: number): boolean {
  if (!passesNear(from, to, prism.center, prism.radius)) return false;
  const rise = toHeight - fromHeight || GRAZE;
  const atBottom = (prism.bottom - fromHeight) / rise;
  const atTop = (prism.top - fromHeight) / rise;
  const first = Math.max(0, Math.min(atBottom, atTop));
  const last = Math.min(1, Math.max(atBottom, atTop));
  if (first >= last) return false;
  const share = shareInside(prism.flat, from, to, first, last);
  return share > GRAZE && (depth === 0 || share * apart(from, to) > depth);
}

/** One model's view. Neighbouring spots are mostly hidden by the same thing, so that is tried first. */
class Viewer {
  private readonly obstacles: { prism: Prism; depth: number }[];
  private readonly eyeHeight: number;
  private readonly horizon: Horizon;
  private readonly rim?: readonly Point[];

  constructor(
    private readonly body: Body,
    private readonly outlook: Outlook,
  ) {
    this.obstacles = outlook.obstacles
      .map((prism) => ({ prism, depth: prism.effect === 'area' ? (outlook.depthThrough?.(prism, body) ?? 0) : 0 }))
      .flatMap((one) =>
        one.depth < Infinity ? one : (outlook.instead?.(one.prism) ?? []).map((prism) => ({ prism, depth: 0 })),
      );
    this.eyeHeight = body.top - (outlook.fromAnywhere ? SKIM : 0);
    const highest = Math.max(body.top, DEFAULT_MODEL_HEIGHT) - (outlook.fromAnywhere ? SKIM / 2 : -SKIM);
    const tall = this.obstacles.filter(({ prism, depth }) => depth === 0 && prism.bottom === 0 && prism.top > highest);
    this.horizon = new Horizon(
      body.eye,
      outlook.fromAnywhere ? body.radius : 0,
      tall.map(({ prism }) => prism.region[0]!),
    );
    this.rim = body.outline && (body.corners.length > 0 ? body.outline : outlineOf(body.footprint, 0.03));
  }

  sees(spot: Point, height: number, seenInto: readonly Prism[]): boolean {
    const { range } = this.outlook;
    if (range !== undefined && !isNear(this.body, spot, range)) return false;
    if (height <= DEFAULT_MODEL_HEIGHT && this.horizon.hides(spot)) return false;
    if (!this.outlook.fromAnywhere) return !this.blocker(this.body.eye, spot, height, seenInto);
    const left = this.blocker(this.flank(spot, INSET), spot, height, seenInto);
    const right = left && this.blocker(this.flank(spot, -INSET), spot, height, seenInto);
    // Between two different obstacles there may be a gap.
    return !right || (left !== right && !this.blocker(this.body.eye, spot, height, seenInto));
  }

  /** The point of the body that lies farthest to one side, as seen from the spot. */
  private flank(spot: Point, side: number): Point {
    const { center, radius } = this.body;
    const dx = spot[0] - center[0];
    const dy = spot[1] - center[1];
    if (!this.rim) {
      const scale = (side * radius) / (Math.sqrt(dx * dx + dy * dy) || 1);
      return [center[0] - dy * scale, center[1] + dx * scale];
    }
    let best = this.rim[0]!;
    for (const corner of this.rim) {
      const turn = (corner[1] - spot[1]) * (best[0] - spot[0]) - (corner[0] - spot[0]) * (best[1] - spot[1]);
      if (turn * side > 0) best = corner;
    }
    return [center[0] + (best[0] - center[0]) * INSET, center[1] + (best[1] - center[1]) * INSET];
  }

  private blocker(eye: Point, spot: Point, height: number, seenInto: readonly Prism[]): Prism | undefined {
    const { obstacles } = this;
    for (let i = 0; i < obstacles.length; i++) {
      const obstacle = obstacles[i]!;
      if (!stops(obstacle.prism, eye, this.eyeHeight, spot, height, obstacle.depth)) continue;
      if (seenInto.includes(obstacle.prism)) continue;
      for (let j = i; j > 0; j--) obstacles[j] = obstacles[j - 1]!;
      obstacles[0] = obstacle;
      return obstacle.prism;
    }
    return undefined;
  }
}

const NONE: readonly never[] = [];

/** Tests whether any of the bodies would see a model of the usual height, of which some part stood on a spot. */
export function viewshed(bodies: readonly Body[], outlook: Outlook): SpotTest {
  const viewers = bodies.map((body) => new Viewer(body, outlook));
  const floors = outlook.floors.filter(({ standable }) => standable).sort((a, b) => a.bottom - b.bottom);
  const areas = outlook.seesInto ? outlook.obstacles.filter(({ effect }) => effect === 'area') : NONE;
  // Under a floor or through a window, a lower line can be the better one.
  const shares = outlook.obstacles.some(({ bottom }) => bottom > 0) ? [1, 0.5, 0.05] : [1];
  const [floorsNear, areasNear] = [thoseNear(floors), thoseNear(areas, WELL_BEHIND)];
  let lastToSee = 0;
  return (spot) => {
    let level = 0;
    // A model stands on what is built up from the table, and under a floor that is not.
    for (const floor of floorsNear(spot))
      if (floor.bottom <= level && isOver(floor, spot)) level = Math.max(level, floor.top);
    let seenInto: readonly Prism[] = NONE;
    for (const area of areasNear(spot)) if (outlook.seesInto!(area, spot)) seenInto = [...seenInto, area];
    for (const share of shares) {
      for (let i = 0; i < viewers.length; i++) {
        const at = (lastToSee + i) % viewers.length;
        if (!viewers[at]!.sees(spot, level + share * DEFAULT_MODEL_HEIGHT, seenInto)) continue;
        lastToSee = at;
        return true;
      }
    }
    return false;
  };
}
