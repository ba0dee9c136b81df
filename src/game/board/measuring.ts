import { z } from 'zod';
import { segment } from '../../geometry/boundary';
import { distanceBetween, gapBetween, type Gap } from '../../geometry/distance';
import { centerOf, outlineOf, spot } from '../../geometry/footprint';
import { memoised } from '../../geometry/memoised';
import { circled } from '../../geometry/nearest';
import { edgesOf } from '../../geometry/polygon';
import { regionContains } from '../../geometry/region';
import { buildScene, DEFAULT_MODEL_HEIGHT, placeBody, type Figure } from '../../geometry/sight';
import { JITTER } from '../../geometry/same-place';
import { tableCorners, type Point } from '../../geometry/spaces';
import { closestBy, reaches, type Measured, type Tape } from '../../geometry/tape';
import { apart, lerp } from '../../geometry/vector';
import type { Board } from './board';
import { idSchema, pointSchema } from '../fields';
import { modelIdSchema, pieceIdSchema, unitIdSchema } from '../ids';
import { heightOf } from '../army/loadout';
import type { PlacedGame, PlacedModel, PlacedUnit } from '../game';
import { overrideOf, TAPE } from '../overrides';
import { isGuessed } from './miniature';
import { TERRAIN_NAMES } from '../table/terrain';
import { findUnit, modelsOnTable, nameOf, unitOfModel } from '../units/units';
import { isSettledBy, readingBetween } from './readings';

/** Anything that a tape can be laid to. Edges are numbered clockwise from the one along the table's width at y = 0. */
export const thingSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('unit'), id: unitIdSchema }),
  z.object({ kind: z.literal('model'), id: modelIdSchema }),
  z.object({ kind: z.literal('objective'), id: idSchema }),
  z.object({ kind: z.literal('terrain'), id: pieceIdSchema }),
  z.object({ kind: z.literal('edge'), edge: z.int().min(0).max(3) }),
  z.object({ kind: z.literal('spot'), at: pointSchema }),
]);
export type Thing = z.infer<typeof thingSchema>;

export const MOST_LEGS = 30;

export interface Located {
  readonly name: string;
  readonly figures: readonly (Figure & { readonly uncertainty?: number })[];
}

function figuresOf({ game, miniatures }: Board, thing: Thing, other: Figure | undefined): Located | undefined {
  switch (thing.kind) {
    case 'spot':
      return { name: 'a spot', figures: [{ footprint: spot(thing.at) }] };
    case 'edge': {
      const footprint = segment(...edgesOf(tableCorners(game.table))[thing.edge]!);
      return { name: 'the table edge', figures: [{ footprint, height: Infinity }] };
    }
    case 'unit': {
      const unit = findUnit(game, thing.id);
      return unit && { name: nameOf(unit), figures: bodiesOf(game, unit) };
    }
    case 'model': {
      const [model, unit] = [miniatures.get(thing.id), unitOfModel(game, thing.id)];
      const name = unit ? `a model of ${nameOf(unit)}` : 'a model';
      if (unit) return { name, figures: bodiesOf(game, unit).filter((body) => body.model.id === thing.id) };
      return model && { name, figures: model.state === 'missing' ? [] : [model] };
    }
    case 'objective': {
      const objective = game.objectives.find(({ id }) => id === thing.id);
      return objective && { name: objective.name, figures: [{ footprint: spot(objective.at) }] };
    }
    case 'terrain': {
      const piece = game.terrain.find(({ id }) => id === thing.id);
      if (!piece) return undefined;
      // From a yard, the nearest of the piece is the yard's rim.
      const yard = other && piece.footprint.slice(1).find((hole) => regionContains([hole], centerOf(other.footprint)));
      const footprints = yard
        ? edgesOf(yard).map((ends) => segment(...ends))
        : [{ shape: 'polygon', points: piece.footprint[0]! } as const];
      return {
        name: `the ${TERRAIN_NAMES[piece.kind]}`,
        figures: footprints.map((footprint) => ({ footprint, height: piece.height, uncertainty: piece.uncertainty })),
      };
    }
  }
}

/** Undefined for a thing that is not on the table now. */
function locate(board: Board, thing: Thing | undefined, other?: Located): Located | undefined {
  const located = thing && figuresOf(board, thing, other?.figures[0]);
  return located?.figures.length ? located : undefined;
}

const measured = (figure: Located['figures'][number]): Measured & { readonly uncertainty: number } => {
  const { footprint, elevation = 0, height = DEFAULT_MODEL_HEIGHT, uncertainty = 0 } = figure;
  return { ...circled(footprint), bottom: elevation, top: elevation + height, uncertainty };
};

/** The shortest line between two groups, and its length by the game's tape. Both the Measure screen and the ruler use it. */
export function layTape(tape: Tape, first: Located['figures'], second: Located['figures']): Gap {
  const { from, to, distance } = closestBy(tape, first.map(measured), second.map(measured));
  const error = Math.hypot(from.uncertainty, to.uncertainty);
  return { ...gapBetween(from.footprint, to.footprint), distance, ...(error > 0 && { error }) };
}

/** Inches between the spots of a rim that are tried. */
const RIM_STEP = 0.25;

/** Whether every part of a base is within `inches` of some source; not all need be so of the same one. */
export function isWhollyWithin(tape: Tape, sources: readonly Figure[], model: Figure, inches: number): boolean {
  return edgesOf(outlineOf(model.footprint, 0.002)).every(([a, b]) => {
    const steps = Math.ceil(apart(a, b) / RIM_STEP);
    return Array.from({ length: steps }, (_, i) => spot(lerp(a, b, i / steps))).every((footprint) =>
      reaches(tape, layTape(tape, sources, [{ ...model, footprint }]).distance, inches),
    );
  });
}

const sceneOf = memoised((terrain: PlacedGame['terrain']) => buildScene(terrain));

/** A unit's models on the table, each as high up as the rules have it. */
export const bodiesOf = (game: PlacedGame, unit: PlacedUnit): (Figure & Measured & { model: PlacedModel })[] =>
  modelsOnTable(unit).map((model) => {
    const figure = { ...model, height: heightOf(unit, model) };
    const body = placeBody(sceneOf(game.terrain), figure);
    return { ...figure, ...body, elevation: body.bottom, model };
  });

/** Makes the function that corrects a line between models of two units by the players' tape, as verdicts do. */
export function asTaped(game: PlacedGame, tape: Tape, a?: PlacedUnit, b?: PlacedUnit): (line: Gap) => Gap {
  const isTaped = a && b && overrideOf(game, TAPE, [a, b]) && a !== b;
  const reading = isTaped ? readingBetween(game, tape, [a, b], [bodiesOf(game, a), bodiesOf(game, b)]) : undefined;
  return (line) => {
    if (!reading) return line;
    const error = isSettledBy(reading, line.distance) ? 0 : line.error;
    return { ...line, distance: Math.max(0, line.distance + reading.shift), error };
  };
}

const ownerOf = (game: PlacedGame, thing: Thing | undefined): PlacedUnit | undefined =>
  thing?.kind === 'unit' ? findUnit(game, thing.id) : thing?.kind === 'model' ? unitOfModel(game, thing.id) : undefined;

export interface Measurement {
  readonly from: Located;
  /** Both absent until the second thing is chosen. */
  readonly to?: Located;
  /** From the first end to the last; its distance is that of all the legs. */
  readonly gap?: Gap;
  readonly legs: readonly Gap[];
  readonly ends: readonly Thing[];
  /** A leg ends on a model that the camera has guessed at. */
  readonly unsure?: boolean;
}

function isOnGuess({ game, miniatures }: Board, thing: Thing, at: Point): boolean {
  if (thing.kind === 'model') return isGuessed(miniatures.get(thing.id)!);
  const models = thing.kind === 'unit' ? findUnit(game, thing.id)!.models : [];
  return models.some(({ doubt, footprint }) => doubt && distanceBetween(footprint, spot(at)) < JITTER);
}

export function measure(
  board: Board,
  tape: Tape,
  first: Thing | undefined,
  last: Thing | undefined,
  via: readonly Thing[] = [],
): Measurement | undefined {
  const things = [first, ...via, last];
  const from = locate(board, first, locate(board, things[1]));
  if (!from) return undefined;
  const legs: Gap[] = [];
  let [to, start] = [from, from];
  for (const thing of things.slice(1)) {
    const next = locate(board, thing, start);
    if (!next) return { from, legs: [], ends: [first!] };
    const line = layTape(tape, start.figures, next.figures);
    const [a, b] = [first, thing].map((end) => (legs.length === 0 ? ownerOf(board.game, end) : undefined));
    legs.push(asTaped(board.game, tape, a, b)(line));
    // A path goes on from the very point where it touched.
    const touched = next.figures.find(({ footprint }) => distanceBetween(footprint, spot(legs.at(-1)!.to)) < 1e-3);
    [to, start] = [next, { ...next, figures: [{ footprint: spot(legs.at(-1)!.to), elevation: touched?.elevation }] }];
  }
  const distance = legs.reduce((sum, leg) => sum + leg.distance, 0);
  const error = Math.hypot(...legs.map((leg) => leg.error ?? 0));
  const ends = [first!, ...via, last!];
  const touches = [legs[0]!.from, ...legs.map((leg) => leg.to)];
  const unsure = ends.some((thing, i) => isOnGuess(board, thing, touches[i]!));
  return { from, to, legs, ends, unsure, gap: { from: legs[0]!.from, to: legs.at(-1)!.to, distance, error } };
}
