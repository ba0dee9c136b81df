import { z } from 'zod';
import { centerOf, type Footprint } from '../../geometry/footprint';
import { isSamePlace } from '../../geometry/same-place';
import type { Point } from '../../geometry/spaces';
import { inchesSchema } from '../fields';
import type { Flaw } from './flaw';
import { MOST_LIKELY_SPOTS, placeSchema, type Place } from '../game';
import { trackIdSchema, type ModelId, type TrackId } from '../ids';

/** How far a figure reaches in the picture, in inches from the middle of its base, straight away from the camera. */
const leaningSchema = z.object({
  reach: inchesSchema,
  /** How far the base itself reaches that way. */
  rim: inchesSchema,
  /** How far each inch of height leans there. */
  perInch: inchesSchema,
});
export type Leaning = z.infer<typeof leaningSchema>;

/** A miniature on the table, under its model's id or its track's. Its footprint changes only when it really moves. */
export interface Miniature<Id extends string = ModelId> {
  readonly id: Id;
  readonly footprint: Footprint;
  readonly elevation: number;
  readonly confidence: number;
  readonly uncertainty: number;
  /** `covered`: unseen, but something hides its spot. `missing`: gone from a spot in plain view. */
  readonly state: 'seen' | 'covered' | 'missing';
  /** What is wrong with the picture where it stands. */
  readonly flaw?: Flaw;
  /** Its place, or which model it is, is a guess. If it is also `covered`, it was put down out of the camera's view. */
  readonly doubtful?: true;
  /** Of one that is missing or out of view: other places where it may be hidden, the likeliest first. */
  readonly likelySpots?: readonly Point[];
  /** It was set down while the camera watched, and so is not something that was there from the start. */
  readonly arrived?: true;
  /** Of one that is missing: no hand took it to anywhere else on the table. `by cover`: it could be hidden where it stood. */
  readonly lifted?: 'plainly' | 'by cover';
  readonly leaning?: Leaning;
  /** Of a unit's model: its base is large, and only the camera has said how large. */
  readonly unsized?: true;
  /** Of a unit's model, where a camera is watching. Without an error, it was typed or is in the list. */
  readonly stature?: { readonly height: number; readonly heightError?: number };
}

export const isStanding = ({ state }: Pick<Miniature, 'state'>): boolean => state !== 'missing';

/** Most of the detector's mistakes are below this confidence. */
const BEYOND_DOUBT = 0.75;

/** Whether the players should check that it is a miniature at all. */
export const isDoubtful = ({ confidence }: Pick<Miniature, 'confidence'>): boolean => confidence < BEYOND_DOUBT;

/** It is in play, on the camera's guess at its place or at who it is. */
export const isGuessed = ({ doubtful, state }: Miniature<string>): boolean => doubtful === true && state !== 'missing';

export type Miniatures = ReadonlyMap<ModelId, Miniature>;
/** What the camera follows. */
export type Tracks = ReadonlyMap<TrackId, Miniature<TrackId>>;

/** Where the camera last saw a miniature, before corrections. */
export const lastSeenSchema = placeSchema.extend({
  id: trackIdSchema,
  /** Its size was measured in other inches, and is to be measured again. */
  rescaled: z.boolean().optional(),
  leaning: leaningSchema.optional(),
});
export type LastSeen = z.infer<typeof lastSeenSchema>;

export const byId = <T extends { id: string }>(things: Iterable<T>): Map<T['id'], T> =>
  new Map(Array.from(things, (thing) => [thing.id, thing]));

export const hasLeft = (footprint: Footprint, spot: Point): boolean => !isSamePlace(centerOf(footprint), spot);

export function placeOf(miniature: Miniature<string>): Place {
  const { footprint, elevation, uncertainty, state, likelySpots } = miniature;
  const doubt = isGuessed(miniature) && (state === 'covered' ? 'hidden' : 'unsure');
  return {
    footprint,
    elevation,
    uncertainty,
    missing: state === 'missing' || undefined,
    ...(doubt && { doubt }),
    ...(likelySpots?.length && { likelySpots: likelySpots.slice(0, MOST_LIKELY_SPOTS) }),
  };
}

/** A fingertip on a picture of the table is about this good. */
export const HAND_PLACED_UNCERTAINTY = 0.1;

/** A miniature that the camera is not looking at. */
export const recalled = <Id extends string>(
  id: Id,
  {
    footprint,
    elevation = 0,
    uncertainty = HAND_PLACED_UNCERTAINTY,
    missing,
    doubt,
    likelySpots,
    leaning,
  }: Omit<LastSeen, 'id'>,
): Miniature<Id> => ({
  id,
  footprint,
  elevation,
  confidence: 1,
  uncertainty,
  state: missing ? 'missing' : doubt === 'unsure' ? 'seen' : 'covered',
  ...(doubt && { doubtful: true }),
  ...(likelySpots && { likelySpots }),
  ...(leaning && { leaning }),
});

export const recalledTracks = (places: Iterable<LastSeen>): Tracks =>
  byId(Array.from(places, (place) => recalled(place.id, place)));
