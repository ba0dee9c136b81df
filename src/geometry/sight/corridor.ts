import type { Point } from '../spaces';
import { apart } from '../vector';
import { isOver, type Prism } from './scene';
import {
  addCrossing,
  HAIR,
  linePassing,
  meetingsWith,
  offsetFrom,
  pointAlong,
  tangentTo,
  type Plan,
  type Straight,
} from './tangent';
import { stopsEveryLine, type Standing, type Stretch } from './upright';

/** What a sight line starts or ends on: a body, a group of them, or a point. */
export interface End extends Plan, Standing {}

type Line = [from: Point, to: Point];

interface Corner extends Plan {
  readonly before: Point;
  readonly after: Point;
}

/** Lines are tried through each two corners, so past this many, only an even choice of them is used. */
const MOST_CORNERS = 24;
/** Across each body, as shares of its radius: the lines tried over something that stops only the lower ones. */
const FAN = [0, -0.95, 0.95, -0.65, 0.65, -0.33, 0.33];
const SIDES = [1, -1];
const MIDDLE = [0];

const LEFT = 1;
const RIGHT = 2;
const BEHIND = 4;
const BEYOND = 8;
/** Inches. A prism that bars every line stands at least this clear of both bodies. */
const MARGIN = 1e-3;

/** The corners of the ring in hand: along the strip, across it, and which of its sides they are outside of. */
let [xs, ys, outsides] = [new Float64Array(64), new Float64Array(64), new Uint8Array(64)];

/**
 * The strip of table that holds every line from any point of one body to any point of another, and what stands in it.
 * If some line gets through, it can be slid until it rests on two rims or corners, so those lines are the ones to try.
 */
export class Corridor {
  /** One prism that stops every line. Once it is found, the others are not gathered. */
  barrier?: Prism;
  /** What stopped the first line tried. */
  culprit?: Prism;
  readonly prisms: Prism[] = [];
  /** For each of those, the ends of its edges in the strip, in pairs. */
  private readonly edges: Point[][] = [];
  private corners: Corner[] = [];
  private readonly length: number;
  private readonly alongX: number;
  private readonly alongY: number;
  /** The strip reaches `width + flare * x` to each side, `x` inches from the first centre. */
  private readonly width: number;
  private readonly flare: number;
  /** The slope of the most slanting line. */
  private readonly slant: number;

  /** With `lowOnesToo`, `prisms` also gets those that could hide only a body's lower part. */
  constructor(
    private readonly a: End,
    private readonly b: End,
    prisms: readonly Prism[],
    lowOnesToo = false,
  ) {
    const length = (this.length = apart(a.center, b.center));
    this.alongX = length > 0 ? (b.center[0] - a.center[0]) / length : 1;
    this.alongY = length > 0 ? (b.center[1] - a.center[1]) / length : 0;
    const [sum, difference] = [a.radius + b.radius, b.radius - a.radius];
    const side = Math.sqrt(length * length - difference * difference);
    this.width = HAIR + (length > sum ? (a.radius * length) / side : Math.max(a.radius, b.radius));
    this.flare = length > sum ? difference / side : 0;
    this.slant = length > sum ? sum / Math.sqrt(length * length - sum * sum) : Infinity;

    // Unless something hangs overhead, the line from top to top is the best, and what is lower than both is no matter.
    const lowest = lowOnesToo || prisms.some((prism) => prism.bottom > 0) ? 0 : Math.min(a.top, b.top) - HAIR;
    for (const prism of prisms) {
      if (prism.top > lowest && this.mayMatter(prism)) this.gather(prism);
      if (this.barrier) break;
    }
  }

  /** A line that nothing stops, from the first body to the second or to a point of it, if there is one. */
  clearLine(b = this.b): Line | undefined {
    const { a } = this;
    if (this.barrier) return undefined;
    if (this.prisms.length === 0) return [a.center, b.center];
    return (
      this.along(linePassing(a.center, 0, b.center, 0), b) ?? this.onRims(b) ?? this.pastCorners(b) ?? this.over(b)
    );
  }

  private onRims(b: End): Line | undefined {
    for (const sideA of SIDES) {
      for (const sideB of b.radius > 0 ? SIDES : MIDDLE) {
        const found = this.along(tangentTo(this.a, sideA, b, sideB), b);
        if (found) return found;
      }
    }
    return undefined;
  }

  private pastCorners(b: End): Line | undefined {
    const { a } = this;
    if (this.corners.length > MOST_CORNERS) {
      const step = Math.ceil(this.corners.length / MOST_CORNERS);
      this.corners = this.corners.filter((_, i) => i % step === 0);
    }
    for (let i = 0; i < this.corners.length; i++) {
      const corner = this.corners[i]!;
      let found = this.along(linePast(b, 1, corner), b);
      if (b.radius > 0) {
        found ??= this.along(linePast(b, -1, corner), b);
        found ??= this.along(linePast(a, 1, corner), b) ?? this.along(linePast(a, -1, corner), b);
        for (let j = 0; j < i && !found; j++) found = this.along(linePastBoth(this.corners[j]!, corner), b);
      }
      if (found) return found;
    }
    return undefined;
  }

  private over(b: End): Line | undefined {
    const { a } = this;
    const highest = Math.max(a.top, b.top);
    if (this.prisms.every(({ top, bottom }) => top >= highest && bottom === 0)) return undefined;
    for (const shareA of FAN) {
      for (const shareB of b.radius > 0 ? FAN : MIDDLE) {
        const found = this.along(linePassing(a.center, shareA * a.radius, b.center, shareB * b.radius), b);
        if (found) return found;
      }
    }
    return undefined;
  }

  /** A clear sight line over this line on the table. */
  private along(line: Straight | undefined, b: End): Line | undefined {
    if (!line) return undefined;
    const starts = meetingsWith(this.a, line);
    if (starts.length === 0) return undefined;
    const ends = meetingsWith(b, line);
    if (ends.length === 0) return undefined;
    const stretches = this.stretchesOf(line, Math.min(starts[0]!, ends[0]!) + HAIR / 10);
    for (let i = starts.length - 1; i >= 0; i--) {
      for (const end of ends) {
        const stopped = stopsEveryLine(stretches, starts[i]!, this.a, end, b);
        if (!stopped) return [pointAlong(line, starts[i]!), pointAlong(line, end)];
        this.culprit ??= stopped;
      }
    }
    return undefined;
  }

  private stretchesOf(line: Straight, start: number): Stretch[] {
    const stretches: Stretch[] = [];
    const first = pointAlong(line, start);
    for (let i = 0; i < this.prisms.length; i++) {
      const prism = this.prisms[i]!;
      const edges = this.edges[i]!;
      const crossings: number[] = [];
      for (let j = 0; j < edges.length; j += 2) addCrossing(crossings, line, edges[j]!, edges[j + 1]!);
      let from = isOver(prism, first) ? start : NaN;
      for (const along of crossings) {
        if (along <= start) continue;
        if (from <= along) stretches.push({ prism, from, to: along });
        from = from <= along ? NaN : along;
      }
      // Edges beyond the second body are left out, so the last stretch may have no end.
      if (from < Infinity) stretches.push({ prism, from, to: Infinity });
    }
    return stretches;
  }

  private xOf(point: Point): number {
    return (point[0] - this.a.center[0]) * this.alongX + (point[1] - this.a.center[1]) * this.alongY;
  }

  private yOf(point: Point): number {
    return (point[1] - this.a.center[1]) * this.alongX - (point[0] - this.a.center[0]) * this.alongY;
  }

  private mayMatter({ center, radius, top, bottom }: Prism): boolean {
    const { a, b } = this;
    if (top <= Math.min(a.bottom, b.bottom) || bottom > Math.max(a.top, b.top)) return false;
    const x = this.xOf(center);
    const y = this.yOf(center);
    if (x + radius < Math.min(-a.radius, this.length - b.radius)) return false;
    if (x - radius > Math.max(a.radius, this.length + b.radius)) return false;
    return Math.abs(y) - radius <= this.width + this.flare * x + Math.abs(this.flare) * radius;
  }

  /** One bit for each side of the strip that a point is outside of, as in line clipping. */
  private outside(x: number, y: number): number {
    const reach = this.width + this.flare * x;
    const behind = x < -this.a.radius && x < this.length - this.b.radius;
    const beyond = x > this.a.radius && x > this.length + this.b.radius;
    return (y > reach ? LEFT : 0) | (-y > reach ? RIGHT : 0) | (behind ? BEHIND : 0) | (beyond ? BEYOND : 0);
  }

  /** Written out, because it runs for every corner near every line. */
  private gather(prism: Prism): void {
    const edges: Point[] = [];
    const { alongX, alongY } = this;
    const originX = this.a.center[0];
    const originY = this.a.center[1];
    for (let r = 0; r < prism.flat.length; r++) {
      const flat = prism.flat[r]!;
      const ring = prism.region[r]!;
      const count = ring.length;
      if (count > xs.length)
        [xs, ys, outsides] = [new Float64Array(count), new Float64Array(count), new Uint8Array(count)];
      let common = ~0;
      let any = 0;
      for (let i = 0; i < count; i++) {
        const x = flat[2 * i]! - originX;
        const y = flat[2 * i + 1]! - originY;
        const outside = this.outside((xs[i] = x * alongX + y * alongY), (ys[i] = y * alongX - x * alongY));
        outsides[i] = outside;
        common &= outside;
        any |= outside;
      }
      if (common !== 0) continue;
      if (any & LEFT && any & RIGHT && this.bars(prism, count)) {
        this.barrier = this.culprit = prism;
        return;
      }
      for (let i = 0, before = count - 1; i < count; before = i++) {
        if ((outsides[i]! & outsides[before]!) === 0) edges.push(ring[before]!, ring[i]!);
        if (outsides[i] !== 0) continue;
        // No line can rest on a corner whose edges run off steeply to both sides.
        const after = (i + 1) % count;
        if (this.leaning(i, before) * this.leaning(i, after) < 0) continue;
        this.corners.push({ center: ring[i]!, radius: 0, before: ring[before]!, after: ring[after]! });
      }
    }
    if (edges.length === 0 && !isOver(prism, this.a.center)) return;
    this.prisms.push(prism);
    this.edges.push(edges);
  }

  /** The side to which an edge of the ring runs off more steeply than any line; 0 if it does not. */
  private leaning(from: number, to: number): number {
    const across = ys[to]! - ys[from]!;
    return Math.abs(across) > this.slant * Math.abs(xs[to]! - xs[from]!) ? across : 0;
  }

  /** Whether the ring runs right across the strip, between the bodies, where no line is above the prism's top. */
  private bars({ top, bottom }: Prism, count: number): boolean {
    const { a, b, length, width, flare } = this;
    if (bottom > Math.min(a.bottom, b.bottom) || top < Math.min(a.top, b.top)) return false;
    let near = a.radius + MARGIN;
    let far = length - b.radius - MARGIN;
    // The highest line runs from the near side of the taller body to the far side of the other.
    if (top < a.top) near += ((length + b.radius - a.radius) * (a.top - top)) / (a.top - b.top);
    if (top < b.top) far -= ((length - b.radius + a.radius) * (b.top - top)) / (b.top - a.top);
    if (near >= far) return false;

    let cameFrom = 0;
    // Past the start again, to finish a run that was under way there.
    for (let step = 1, last = 0; step <= count || (cameFrom !== 0 && step <= 2 * count); last = step++ % count) {
      const i = step % count;
      const first = outsides[last]! & LEFT ? 1 : -1;
      for (let side = first, turn = 0; turn < 2 && (outsides[i]! ^ outsides[last]!) !== 0; side = -side, turn++) {
        const was = side * ys[last]! - width - flare * xs[last]!;
        const is = side * ys[i]! - width - flare * xs[i]!;
        if (was > 0 === is > 0) continue;
        const at = xs[last]! + ((xs[i]! - xs[last]!) * was) / (was - is);
        const between = at >= near && at <= far;
        if (between && cameFrom === -side) return true;
        cameFrom = between && was > 0 ? side : 0;
      }
      if (xs[i]! < near || xs[i]! > far) cameFrom = 0;
    }
    return false;
  }
}

/** The side of a line through a corner on which its edges lie; 0 if the line runs between them. */
function sideOf({ before, after }: Corner, line: Straight): number {
  const [one, other] = [offsetFrom(line, before), offsetFrom(line, after)];
  return Math.min(one, other) < -HAIR && Math.max(one, other) > HAIR ? 0 : Math.sign(one + other);
}

function linePast(body: End, side: number, corner: Corner): Straight | undefined {
  const line = tangentTo(body, side, corner, 0);
  const lies = line && sideOf(corner, line);
  // A disc of twice a hair is cut a hair from its centre.
  return lies ? tangentTo(body, side, { center: corner.center, radius: 2 * HAIR }, lies) : undefined;
}

function linePastBoth(first: Corner, second: Corner): Straight | undefined {
  const line = linePassing(first.center, 0, second.center, 0);
  const one = line && sideOf(first, line);
  const other = one && sideOf(second, line);
  return one && other ? linePassing(first.center, one * HAIR, second.center, other * HAIR) : undefined;
}
