// Costs are rough negative log-odds that a sighting is a model that left, set by the errors on real footage.

import { centerOf, outerRadius } from '../geometry/footprint';
import { SAME_PLACE } from '../geometry/same-place';
import { apart, clamp } from '../geometry/vector';
import type { Departure } from './identity';
import { ALIKE, looksApart, type Looks } from './looks';
import type { Sighting } from './observation';

/** A pairing that costs more is two different things. */
export const WORST_PAIRING = 6;
/** One that costs more is a guess. */
export const SHAKY_PAIRING = 3;

/** How much one miniature's size (as a log ratio) and looks vary from one place on the table to another. */
const SIZE_SPREAD = { base: 0.12, hull: 0.2 };
const LOOKS_SPREAD = 0.16;
/** Beyond this no turn of a model explains its looks, however sure the detector is that it is one. */
const OTHER_COLOURS = { from: 0.45, spread: 0.07 };
/** A model may look like any of its unit, but more likely like itself: this share of the difference counts. */
const OWN_LOOKS = { share: 0.3, most: 2 };
/** Most models land within this time of being lifted; the rest are mostly casualties. */
const LANDING_MS = 3000;
const LONG_GONE = 4;
/** A model that something has come over has more likely stayed than gone. */
const STILL_UNDER = 2.5;

/** Under a busy hand, the order of a leaving and a landing may be misjudged by this much. */
const EARLY = { ms: 1500, cost: 1 };

export const earliestLanding = ({ sinceMs, stand }: Departure): number =>
  Math.min(sinceMs, Math.max(stand.arrivedMs + 1, sinceMs - EARLY.ms));

const surprise = (difference: number, spread: number): number => (difference / spread) ** 2 / 2;

function looksCost(known: readonly Looks[], looks: Looks): number {
  const unlike = known.length > 0 ? Math.min(...known.map((one) => looksApart(one, looks))) : ALIKE;
  return surprise(unlike, LOOKS_SPREAD) + surprise(Math.max(0, unlike - OTHER_COLOURS.from), OTHER_COLOURS.spread);
}

/** The square favours pairings in which a unit keeps its formation; the cap lets a lone model go anywhere. */
const travelCost = (inches: number): number => 4 * Math.tanh(inches / 40 + (inches / 30) ** 2);

/** How well the pixels and the detector bear out that a model like the one that left stands here. */
function support({ stand, solidity }: Departure, { fill, spill, confidence }: Sighting): number {
  const filled = Math.min(1, fill / clamp(solidity, 0.4, 0.85));
  // The detector's silence says nothing of a model that it never knew.
  const silence = 1.5 * stand.sighting.confidence * Math.max(0, 1 - 2 * confidence);
  // A die fills half of a small base.
  return (filled > 0.65 ? 10 : 20) * (filled - 0.65) + 3 * confidence - 7 * spill * (1 - confidence) - silence;
}

/** What the rest of a model's unit tells. */
export interface Mates {
  readonly looks: readonly Looks[];
  /** When those left that went in the same move. */
  readonly leftMs: readonly number[];
}

export function pairingCost(departure: Departure, sighting: Sighting, arrivedMs: number, mates: Mates): number {
  const { model, stand, sinceMs, leftMs, under, refuge } = departure;
  if (arrivedMs < earliestLanding(departure)) return Infinity;
  const sizeSpread = sighting.footprint.shape === 'polygon' ? SIZE_SPREAD.hull : SIZE_SPREAD.base;
  const asUnit = looksCost([...model.gallery, ...mates.looks], sighting.looks);
  const asItself = clamp(OWN_LOOKS.share * (looksCost(model.gallery, sighting.looks) - asUnit), 0, OWN_LOOKS.most);
  const travel = apart(refuge?.center ?? stand.center, centerOf(sighting.footprint));
  const stayed = travel < SAME_PLACE;
  const waitedMs = Math.min(...[leftMs, ...mates.leftMs].map((ms) => Math.abs(arrivedMs - ms)));
  const waited = 1 - Math.exp(-waitedMs / LANDING_MS);
  return (
    surprise(Math.log(outerRadius(sighting.footprint) / outerRadius(model.base)), sizeSpread) +
    asUnit +
    asItself +
    (stayed ? -0.5 : travelCost(travel)) +
    (!under ? 0 : stayed ? Math.min(0, asUnit / 2 - STILL_UNDER) : STILL_UNDER) +
    (arrivedMs < sinceMs ? EARLY.cost : 0) +
    waited * (stayed && under ? 0 : arrivedMs < leftMs ? LONG_GONE / 2 : refuge ? LONG_GONE - 1 : LONG_GONE) -
    support(departure, sighting)
  );
}
