import { Matrix, solve } from 'ml-matrix';
import { median } from '../../../geometry/median';
import { edgesOf, girthOf, signedArea, type Polygon } from '../../../geometry/polygon';
import type { Point } from '../../../geometry/spaces';
import { add, apart, lerp, scale, subtract } from '../../../geometry/vector';
import {
  claritiesIn,
  clarityOf,
  PROFILE_STEP,
  stepBetween,
  type Colour,
  type EdgePicture,
  type Fit,
  type IsInView,
} from './picture';

/** Inches by which the border may move. */
const REACH = 1.5;
/** What the border's path pays for each inch that it jumps, and each square inch that it moves. */
const COST = { jump: 1.2, move: 0.05 };
/** The merit of a spot that is surely on the border. */
const CLEAR = 0.3;
/** How hard the curve resists bending, and how hard a spot pulls where no edge is seen. */
const CURVE = { stiffness: 3e-5, unseen: 0.001 };
/** The step by which a colour may differ from those nearby. A piece's own ground varies less than what is round it. */
const LIKE = { step: 0.2, inside: 2 };
const SPOTS = 80;
const HARMONICS = 9;
/** Steps of a profile from an edge to the colours on its two sides. */
const BESIDE = 4;

function evenlyRound(outline: Polygon): Point[] {
  const edges = edgesOf(signedArea(outline) > 0 ? outline : outline.toReversed());
  const spacing = girthOf(outline) / SPOTS;
  const spots: Point[] = [];
  let gone = 0;
  for (const [from, to] of edges) {
    const length = apart(from, to);
    while (spots.length < SPOTS && spots.length * spacing < gone + length)
      spots.push(lerp(from, to, (spots.length * spacing - gone) / length));
    gone += length;
  }
  return spots;
}

/** A closed curve that follows spots as far as their weights say, and bends little where those are low. */
function smoothed(spots: readonly Point[], weights: readonly number[]): Point[] {
  const orders = Array.from({ length: 2 * HARMONICS + 1 }, (_, i) => Math.ceil(i / 2));
  const waves = new Matrix(
    spots.map((_, spot) =>
      orders.map((order, i) => (i % 2 ? Math.sin : Math.cos)((2 * Math.PI * order * spot) / SPOTS)),
    ),
  );
  const weighted = waves.transpose().mulRowVector([...weights]);
  const stiffness = Matrix.diag(orders.map((order) => SPOTS * CURVE.stiffness * (order * (order ** 2 - 1)) ** 1.5));
  const amplitudes = solve(weighted.mmul(waves).add(stiffness), weighted.mmul(new Matrix(spots.map((at) => [...at]))));
  return waves.mmul(amplitudes).to2DArray() as unknown as Point[];
}

const medianOf = (colours: readonly Colour[]): Colour =>
  [0, 1, 2].map((channel) => median(colours.map((colour) => colour[channel]!))) as Colour;

/** For each spot, the step of its profile that the border passes: the closed path with most merit and fewest jumps. */
function bestPath(merits: readonly (readonly number[])[]): number[] {
  const lead = SPOTS / 4;
  const rows = [...merits.slice(-lead), ...merits, ...merits.slice(0, lead)];
  let totals = rows[0]!.map(() => 0);
  const sources = rows.map((row) => {
    const best = row.map((_, to) => {
      let [from, most] = [to, totals[to]!];
      for (let other = Math.max(0, to - 10); other < Math.min(row.length, to + 11); other++) {
        const total = totals[other]! - COST.jump * Math.abs(to - other) * PROFILE_STEP;
        if (total > most) [from, most] = [other, total];
      }
      return { from, total: most + row[to]! };
    });
    totals = best.map(({ total }) => total);
    return best.map(({ from }) => from);
  });
  let step = totals.indexOf(Math.max(...totals));
  const path = sources.reverse().map((row) => [step, (step = row[step]!)][0]!);
  return path.reverse().slice(lead, -lead);
}

function pulledToEdges(picture: EdgePicture, spots: readonly Point[], reach: number, isInView: IsInView): Fit {
  const steps = Math.round(reach / PROFILE_STEP) + 2 * BESIDE;
  const rays = spots.map((spot, i) => {
    const run = scale(subtract(spots[(i + 1) % SPOTS]!, spots.at(i - 1)!), 0.5);
    const outward = scale<'table'>([run[1], -run[0]], PROFILE_STEP / Math.hypot(...run));
    const at = (step: number): Point => add(spot, scale(outward, step - steps));
    return { at, profile: Array.from({ length: 2 * steps + 1 }, (_, step) => picture.along(at(step), run, 4)) };
  });
  // Miniatures and trees have edges too, but not the colours that lie on either side of the border nearby.
  const merits = rays.map(({ at, profile }, i) => {
    const near = Array.from({ length: SPOTS / 2 + 1 }, (_, n) => rays.at((i + n - SPOTS / 4) % SPOTS)!.profile);
    const [inside, outside] = [-1, 1].map((way) =>
      medianOf(near.flatMap((other) => [2, 3].map((far) => other[steps + way * far * BESIDE]!))),
    ) as [Colour, Colour];
    const contrast = stepBetween(inside, outside);
    const allowed = LIKE.step + 0.5 * contrast;
    return claritiesIn(profile).map((clarity, step) => {
      const [before, after] = [profile[step - BESIDE], profile[step + BESIDE]];
      if (!before || !after || !isInView(at(step - BESIDE)) || !isInView(at(step + BESIDE))) return 0;
      const unlike =
        ((LIKE.inside * stepBetween(before, inside)) ** 2 + stepBetween(after, outside) ** 2) / allowed ** 2;
      return Math.min(clarity, clarityOf(contrast)) / (1 + unlike);
    });
  });
  const path = bestPath(
    merits.map((row) => row.map((merit, step) => merit - COST.move * ((step - steps) * PROFILE_STEP) ** 2)),
  );
  const found = path.map((step, i) => rays[i]!.at(step));
  const sureness = path.map((step, i) => Math.min(1, merits[i]![step]! / CLEAR) ** 4);
  let [outline, weights] = [spots, sureness];
  for (let round = 0; round < 3; round++) {
    outline = smoothed(
      found,
      weights.map((weight) => weight + CURVE.unseen),
    );
    weights = sureness.map((weight, i) => weight / (1 + (apart(outline[i]!, found[i]!) / 0.15) ** 2));
  }
  return { outline, support: weights.reduce((sum, weight) => sum + weight) / SPOTS };
}

/** Pulls the outline of a wood, a hill or a heap onto the edge of its ground, and bridges what hides that. */
export function fitPatch(picture: EdgePicture, outline: Polygon, isInView: IsInView): Fit {
  const start = smoothed(evenlyRound(outline), new Array<number>(SPOTS).fill(0.3));
  const rough = pulledToEdges(picture, start, REACH, isInView);
  return pulledToEdges(picture, evenlyRound(rough.outline), REACH / 2, isInView);
}
