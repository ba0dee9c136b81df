import { areaOf } from '../../../geometry/region';
import type { Point } from '../../../geometry/spaces';
import type { Terrain } from '../../../geometry/terrain';
import type { Memory } from '../../../protocol/survey';
import { Planes } from '../../detector/planes';
import { cellsBehind } from '../masks';
import { cosine, isSeen, lastLayerOf, LAYER_WIDTH, pictureOf, tokenAt, type Reading } from '../reading';
import { surveyedBounds, TOKEN_INCHES } from '../viewpoint';
import { colourAt, likenessOf, type Colour, type TableColours } from './colours';
import { TokenSet } from './token-set';

/** How many tokens stand for a memory, for a found piece, and for the rest of the table, and of how many they are chosen. */
const TOKENS = { memory: 10, piece: 14, rest: 90, looked: 900 };
/** What colour adds to likeness in features, and what each factor of e between two areas takes away. */
const WEIGHTS = { colour: 0.6, area: 0.06 };
/** Shares of the shortlist: for pieces that the survey has missed, and for false bases, which are quick to search for. */
const SHARES = { missed: 0.1, props: 0.3 };

interface Sample {
  readonly features: Int8Array;
  readonly start: number;
  readonly colour: Colour;
}

const likenessIn = (a: Sample, b: Sample): number => cosine(a.features, a.start, b.features, b.start, 1);

const spreadOver = <T>(all: readonly T[], most: number): T[] =>
  Array.from({ length: Math.min(most, all.length) }, (_, i) => all[Math.floor(i * Math.max(1, all.length / most))]!);

/** Each is the one that is least like the mat and those before it. */
function mostVaried(samples: readonly Sample[], mat: Sample, most: number): Sample[] {
  const nearest = samples.map((sample) => likenessIn(sample, mat));
  return Array.from({ length: Math.min(most, samples.length) }, () => {
    const chosen = samples[nearest.indexOf(Math.min(...nearest))]!;
    samples.forEach((sample, i) => (nearest[i] = Math.max(nearest[i]!, likenessIn(sample, chosen))));
    return chosen;
  });
}

/** Samples of each found piece, and last of all the rest of the table. */
function samplesOf(reading: Reading, colours: TableColours, found: readonly Terrain[], mat: Sample): Sample[][] {
  const [view, picture, soft] = [reading.views[0]!, pictureOf(reading), colours.picture.halved()];
  const grid = new Planes(surveyedBounds(reading.camera), 1 / TOKEN_INCHES, 1);
  const sampleAt = (at: Point): Sample => ({
    features: view.directions,
    start: lastLayerOf(tokenAt(view, at)),
    colour: colourAt(soft, soft.cellAt(at)),
  });
  const samplesIn = (cells: Iterable<number>): Sample[] =>
    [...cells].map((cell) => grid.centerOf(cell)).flatMap((at) => (isSeen(picture, at) ? sampleAt(at) : []));
  const pieces = found.map((piece) => [...cellsBehind(grid, piece, reading.camera)]);
  const taken = new Set(pieces.flat());
  const rest = samplesIn([...grid.data.keys()].filter((cell) => !taken.has(cell)))
    .map((sample) => ({ sample, likeMat: likenessIn(sample, mat) }))
    .sort((a, b) => a.likeMat - b.likeMat)
    .slice(0, TOKENS.looked)
    .map(({ sample }) => sample);
  return [...pieces.map((cells) => spreadOver(samplesIn(cells), TOKENS.piece)), mostVaried(rest, mat, TOKENS.rest)];
}

/**
 * The `most` memories that are likeliest to be on the table, by a glance that ignores their shapes and is far quicker than
 * a search. Each found piece names its own likeliest, so that a shelf of look-alikes crowds out nothing else.
 */
export function shortlist(
  collection: readonly Memory[],
  reading: Reading,
  colours: TableColours,
  found: readonly Terrain[],
  most: number,
): readonly Memory[] {
  if (collection.length <= most) return collection;
  const mat: Sample = { features: reading.views[0]!.mat, start: lastLayerOf(0), colour: [0, 0, 0] };
  const parts = samplesOf(reading, colours, found, mat);
  const starts = parts.flat().map(({ start }) => start);
  const tokens = new TokenSet(reading.views[0]!.directions, starts);
  const areas = found.map(({ outline }) => areaOf(outline));
  const scored = collection.map((memory) => {
    const own = spreadOver([...memory.spots.keys()], TOKENS.memory);
    const ownColours = colours.spotsOf(memory, own);
    const fits = parts.map(() => 0);
    own.forEach((spot, i) => {
      const sample = { features: memory.features, start: spot * LAYER_WIDTH, colour: ownColours[i]! };
      const [[a, b, c], onMat] = [sample.colour, Math.min(0.7, likenessIn(sample, mat))];
      const chance = colours.chanceOf(sample.colour);
      const cosines = tokens.cosinesWith(sample.features, sample.start);
      let token = 0;
      parts.forEach((others, part) => {
        let best = 0;
        for (const other of others) {
          const now = other.colour;
          const colour = likenessOf((a - now[0]) ** 2 + (b - now[1]) ** 2 + (c - now[2]) ** 2) - chance;
          best = Math.max(best, (cosines[token++]! - onMat) / (1 - onMat) + WEIGHTS.colour * colour);
        }
        fits[part]! += best / own.length;
      });
    });
    const area = areaOf(memory.outline);
    const asPiece = areas.map((other, part) => fits[part]! - WEIGHTS.area * Math.abs(Math.log(area / other)));
    return { memory, asPiece, fits };
  });
  const rankedAmong = (arePieces: boolean, fitOf: (one: (typeof scored)[number]) => number): Memory[] =>
    scored
      .filter(({ memory }) => arePieces === (memory.piece !== undefined))
      .sort((a, b) => fitOf(b) - fitOf(a))
      .map(({ memory }) => memory);
  const missed = rankedAmong(true, ({ fits }) => fits.at(-1)!);
  const props = rankedAmong(false, ({ fits }) => Math.max(...fits));
  const lists = [...found.map((_, part) => rankedAmong(true, ({ asPiece }) => asPiece[part]!)), missed, props];
  const chosen = new Set([...missed.slice(0, SHARES.missed * most), ...props.slice(0, SHARES.props * most)]);
  for (let rank = 0; chosen.size < most; rank++) {
    for (const list of lists) if (list[rank] && chosen.size < most) chosen.add(list[rank]!);
  }
  return collection.filter((memory) => chosen.has(memory));
}
