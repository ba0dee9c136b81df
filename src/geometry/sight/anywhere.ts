import { boundsOf } from '../bounds';
import { outlineOf, type Footprint } from '../footprint';
import { memoised } from '../memoised';
import { circleAround, type Circle } from '../nearest';
import { edgesOf, polygonContains, type Polygon } from '../polygon';
import type { Point } from '../spaces';
import { apart, lerp } from '../vector';
import type { Body } from './body';
import { Corridor, type End } from './corridor';
import { liesBetween } from './lookout';
import type { Prism } from './scene';

/** Something that stops lines, such as a wall, a wood or a unit. Its prisms are asked for only if it is in the way. */
export interface Screen extends Circle {
  whole(): Prism;
  /** It does not stop the lines to or from such a body, as a wood does not for a model in it. */
  spares?(body: Body): boolean;
  /** What stops those lines in its place. */
  instead?(): readonly Prism[];
}

export const screenOf = (prism: Prism, spares?: Screen['spares']): Screen => ({
  center: prism.center,
  radius: prism.radius,
  whole: () => prism,
  spares,
});

/** A clear line if there is one, or else what stops the straightest. */
export interface Glimpse {
  readonly line?: readonly [Point, Point];
  readonly obstacle?: Prism;
}

/** What may stand between one firer and the targets. */
interface Outlook {
  readonly prisms: Prism[];
  /** Those that spare some of the targets. */
  readonly choosy: Screen[];
  /** It hides them all. */
  readonly barrier?: Prism;
  readonly glimpses: Map<Body, Glimpse>;
}

/** Inches between the points of a rim that must each be in view. A shadow's tip can slip between two. */
const RIM_SPACING = 0.12;
const MOST_RIM_POINTS = 256;
const FIRST_POINTS = 4;
/** After this many points of a body, a hidden share this far from a half settles it. */
const SAMPLES = new Map([
  [32, 0.25],
  [128, 0.08],
  [1024, 0],
]);
/** Steps that spread points evenly through a box, however many are taken. */
const SPREAD = [0.8191725134, 0.6710436067, 0.5497004779] as const;
const spread = (i: number, axis: 0 | 1 | 2): number => (0.5 + i * SPREAD[axis]) % 1;

function endAround(bodies: readonly Body[]): End {
  const { center, radius } = circleAround(bodies);
  const bottom = bodies.reduce((least, body) => Math.min(least, body.bottom), Infinity);
  return { center, radius, bottom, top: bodies.reduce((most, { top }) => Math.max(most, top), 0) };
}

/** Points round a body's rim, in an order that comes to every part of it soon. */
const rimBy = memoised((_shape: Polygon | Footprint, { footprint, radius, outline }: Body): Point[] => {
  const spacing = Math.max(RIM_SPACING, (2 * Math.PI * radius) / MOST_RIM_POINTS);
  const count = Math.ceil((2 * Math.PI * radius) / spacing);
  const points = outline
    ? edgesOf(outline).flatMap(([a, b]) => {
        const parts = Math.ceil(apart(a, b) / spacing);
        return Array.from({ length: parts }, (_, i) => lerp(a, b, i / parts));
      })
    : outlineOf(footprint, radius * (1 - Math.cos(Math.PI / count)));
  const rim: Point[] = [];
  const widest = 2 ** Math.ceil(Math.log2(points.length));
  for (let step = widest; step >= 1; step /= 2) {
    for (let i = step % widest; i < points.length; i += 2 * step) rim.push(points[i]!);
  }
  return rim;
});

/** A whole round base has one rim, on whatever terrain it is set. */
const rimOf = (body: Body): Point[] => rimBy(body.outline ?? body.footprint, body);

const spotAt = (center: Point, height: number): End => ({ center, radius: 0, bottom: height, top: height });

const hangs = ({ bottom }: Prism): boolean => bottom > 0;

/** Whether nothing at all lies between the target and the top of either side of a round body. */
function seesAllFromFlank({ center, radius, outline, top }: Body, target: Body, prisms: readonly Prism[]): boolean {
  if (outline) return false;
  const share = (0.999 * radius) / (apart(center, target.center) || Infinity);
  const [x, y] = [(center[1] - target.center[1]) * share, (target.center[0] - center[0]) * share];
  return [1, -1].some((side) => {
    const view = new Corridor(spotAt([center[0] + side * x, center[1] + side * y], top), target, prisms, true);
    return !view.barrier && view.prisms.length === 0;
  });
}

/** Sight between two groups of models, in games where a line joins any point of one body to any point of another. */
export class Sightlines {
  private readonly between: Screen[];
  private readonly around: End;
  private readonly outlooks = new Map<Body, Outlook>();
  private readonly spared = new Map<Screen, Body[]>();

  constructor(
    screens: readonly Screen[],
    firers: readonly Body[],
    private readonly targets: readonly Body[],
  ) {
    this.around = endAround(targets);
    const ours = circleAround(firers);
    this.between = screens.filter((screen) => liesBetween(screen, ours, this.around));
  }

  /** True when one thing hides every target from this firer, which spares looking at each. */
  isWalledOff(firer: Body): boolean {
    return this.outlookOf(firer).barrier !== undefined;
  }

  look(firer: Body, target: Body): Glimpse {
    const { barrier, glimpses, prisms } = this.outlookOf(firer);
    if (barrier) return { obstacle: barrier };
    let glimpse = glimpses.get(target);
    if (!glimpse) {
      const corridor = new Corridor(firer, target, this.prismsBetween(firer, target));
      const line = corridor.clearLine();
      glimpses.set(target, (glimpse = line ? { line } : { obstacle: corridor.culprit }));
      // What hides one model usually hides its neighbour, so that prism is tried first from now on.
      const place = corridor.barrier ? prisms.indexOf(corridor.barrier) : 0;
      if (place > 0) prisms.unshift(...prisms.splice(place, 1));
    }
    return glimpse;
  }

  /** Whether every point of the target is reached by some line. */
  seesAllOf(firer: Body, target: Body): boolean {
    const corridor = this.corridorTo(firer, target);
    if (!corridor?.prisms.length) return corridor !== undefined;
    const { bottom, top } = target;
    const rim = rimOf(target);
    // A few points find most shadows, and one clear view from the side spares trying the rest.
    for (let i = 0; i < Math.min(FIRST_POINTS, rim.length); i++)
      if (!corridor.clearLine(spotAt(rim[i]!, bottom))) return false;
    if (seesAllFromFlank(firer, target, corridor.prisms)) return true;
    for (const height of corridor.prisms.some(hangs) ? [bottom, top, (bottom + top) / 2] : [bottom]) {
      for (const point of rim) if (!corridor.clearLine(spotAt(point, height))) return false;
    }
    return true;
  }

  /** Whether over half of the target's volume is reached by no line, to about one part in a hundred. */
  missesMostOf(firer: Body, target: Body): boolean {
    const corridor = this.corridorTo(firer, target);
    if (!corridor?.prisms.length) return !corridor;
    const { center, radius, outline, bottom, top } = target;
    const { minX, minY, maxX, maxY } = boundsOf(
      outline ?? [-radius, radius].map((by): Point => [center[0] + by, center[1] + by]),
    );
    let [tried, hidden] = [0, 0];
    for (let i = 0; i < 20_000; i++) {
      const point: Point = [minX + (maxX - minX) * spread(i, 0), minY + (maxY - minY) * spread(i, 1)];
      if (outline ? !polygonContains(outline, point) : apart(point, center) > radius) continue;
      if (!corridor.clearLine(spotAt(point, bottom + (top - bottom) * spread(i, 2)))) hidden++;
      tried++;
      if (Math.abs(hidden / tried - 0.5) >= (SAMPLES.get(tried) ?? 1)) break;
    }
    return hidden > tried / 2;
  }

  /** With all that may hide some of the target; undefined if it is plain that none of it shows. */
  private corridorTo(firer: Body, target: Body): Corridor | undefined {
    const { barrier, glimpses } = this.outlookOf(firer);
    if (barrier || glimpses.get(target)?.obstacle) return undefined;
    const corridor = new Corridor(firer, target, this.prismsBetween(firer, target), true);
    return corridor.barrier ? undefined : corridor;
  }

  private prismsBetween(firer: Body, target: Body): readonly Prism[] {
    const { prisms, choosy } = this.outlookOf(firer);
    if (choosy.length === 0) return prisms;
    const all = [...prisms];
    for (const screen of choosy) {
      if (!this.sparedBy(screen).includes(target)) all.push(screen.whole());
      else if (screen.instead) all.push(...screen.instead());
    }
    return all;
  }

  private sparedBy(screen: Screen): Body[] {
    let spared = this.spared.get(screen);
    if (!spared) this.spared.set(screen, (spared = this.targets.filter((target) => screen.spares?.(target))));
    return spared;
  }

  private outlookOf(firer: Body): Outlook {
    const known = this.outlooks.get(firer);
    if (known) return known;
    const [near, choosy]: [Prism[], Screen[]] = [[], []];
    for (const screen of this.between) {
      if (!liesBetween(screen, firer, this.around)) continue;
      const spared = screen.spares?.(firer) ? this.targets : this.sparedBy(screen);
      if (spared.length === 0) near.push(screen.whole());
      else if (spared.length < this.targets.length) choosy.push(screen);
      else if (screen.instead) near.push(...screen.instead());
    }
    const { prisms, barrier } = new Corridor(firer, this.around, near, true);
    const outlook = { prisms, choosy, barrier, glimpses: new Map() };
    this.outlooks.set(firer, outlook);
    return outlook;
  }
}
