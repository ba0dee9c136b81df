import { groupsWithin } from '../game/units/clusters';
import { layTape } from '../game/board/measuring';
import { isDoubtful, isStanding, type Miniature } from '../game/board/miniature';
import type { TableSize } from '../geometry/spaces';
import { edgeOf, lengthText, rangeText, reaches, WHOLE_INCHES, type Tape } from '../geometry/tape';
import { clamp } from '../geometry/vector';
import { rangeUncertainty } from '../tracking/observation';
import { floating } from './label-layout';
import { guessLayer } from './play/guess-layer';
import { haloOf, rimOf, ringOn, type Stroke } from './play/outlines';
import type { Line, Shape, Tone } from './shapes';

export const MAX_RING = 120;

export interface Measuring {
  /** The id of the model that ranges are measured from. */
  readonly from?: string;
  /** The range that the ring shows, in whole inches. */
  readonly ring: number;
}

export interface Range {
  readonly model: Miniature<string>;
  readonly distance: number;
  /** As the game states it. */
  readonly text: string;
  readonly uncertainty: number;
}

/** From one model to every other on the table, nearest first. */
export function rangesFrom(tape: Tape, from: Miniature<string>, models: readonly Miniature<string>[]): Range[] {
  return models
    .filter(({ id, state }) => id !== from.id && state !== 'missing')
    .map((model) => {
      const { distance } = layTape(tape, [from], [model]);
      const uncertainty = rangeUncertainty(from, model);
      return { model, distance, text: rangeText(tape, distance, uncertainty), uncertainty };
    })
    .sort((a, b) => a.distance - b.distance);
}

/** Projected outlines stand this far off the bases, in inches, so that no light falls on them. */
const HALO = 0.25;

/** A thin line around every base or group of bases, for the projector. */
export function baseHalos(models: readonly Miniature<string>[]): Line[] {
  const standing = new Map(models.filter(isStanding).map((model) => [model.id, model]));
  // Group by group, so that only those that have moved are drawn anew.
  return groupsWithin([...standing.values()], 2 * HALO).flatMap((ids) =>
    haloOf(
      ids.map((id) => standing.get(id)!.footprint),
      HALO,
      { tone: 'sky', width: 0.04, only: 'projector' },
    ),
  );
}

function baseOutline(model: Miniature<string>, selected: boolean): Line {
  const { footprint, elevation, state } = model;
  const tone = selected ? 'yellow' : state !== 'seen' ? 'grey' : isDoubtful(model) ? 'orange' : 'sky';
  const style = { tone, width: selected ? 0.1 : 0.06, dashed: state !== 'seen', fill: selected ? 0.25 : 0 } as const;
  return rimOf(footprint, { elevation, only: 'screen', ...style });
}

/** Every base outlined and, from the chosen one, the range to each of the others and a range ring. */
export function measureOverlay(
  table: TableSize,
  models: readonly Miniature<string>[],
  { from, ring }: Measuring,
  tape = WHOLE_INCHES,
): Shape[] {
  const standing = models.filter(isStanding);
  const origin = standing.find(({ id }) => id === from);
  const outlines = standing.map((model) => baseOutline(model, model === origin));
  const guesses = guessLayer(table, standing);
  if (!origin) return [...outlines, ...guesses.lines, ...floating(guesses.labels)];

  const around = (distance: number, stroke: Stroke): Line[] => ringOn(table, [origin.footprint], distance, stroke);
  const size = clamp(Math.max(table.width, table.depth) / 60, 0.55, 1.1);
  const isUnsure = (model: Miniature<string>): boolean =>
    [origin, model].some(({ flaw, doubtful }) => flaw ?? doubtful);
  const toneOf = (model: Miniature<string>, distance: number): Tone =>
    isUnsure(model) ? 'orange' : reaches(tape, distance, ring) ? 'green' : 'white';
  const labels = rangesFrom(tape, origin, standing).map(({ model, distance, uncertainty }) => ({
    beside: model.footprint,
    text: `${lengthText(tape, distance, uncertainty)}${isUnsure(model) ? '?' : ''}`,
    size,
    tone: toneOf(model, distance),
    subject: model.id,
  }));
  return [
    ...around(edgeOf(tape, ring), { tone: 'green', width: 0.12 }),
    ...around(HALO + 0.05, { tone: 'yellow', width: 0.14, only: 'projector' }),
    ...outlines,
    ...guesses.lines,
    ...floating(labels),
  ];
}
