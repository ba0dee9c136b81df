import { sizeRatio } from '../game/army/base';
import { SAME_PLACE } from '../geometry/same-place';
import { apart } from '../geometry/vector';
import type { Claim } from './identify';
import type { Departure } from './identity';
import { looksApart } from './looks';
import type { Stand } from './stand';
import type { LeaderDoubt, TrackingHints } from './tracked-model';

/** Exchanging the leader with a trooper must make their looks this much worse for the leader to be certain. */
const CLEAR_DIFFERENCE = 0.25;
const OTHER_BASE_SIZE = 1.2;

type Move = readonly [arrival: Stand, departure: Departure];

function couldBeExchanged([leader, leaderBefore]: Move, [other, otherBefore]: Move): boolean {
  // One that had landed before the other was lifted cannot be that other.
  if (other.arrivedMs < leaderBefore.sinceMs || leader.arrivedMs < otherBefore.sinceMs) return false;
  if (sizeRatio(leader.shown.footprint, other.shown.footprint) > OTHER_BASE_SIZE) return false;
  const [wasLeader, wasOther] = [leaderBefore.stand.sighting.looks, otherBefore.stand.sighting.looks];
  const [isLeader, isOther] = [leader.sighting.looks, other.sighting.looks];
  const kept = looksApart(wasLeader, isLeader) + looksApart(wasOther, isOther);
  return looksApart(wasLeader, isOther) + looksApart(wasOther, isLeader) - kept < CLEAR_DIFFERENCE;
}

/** Notices when a leader moved together with troopers that it cannot be told from. */
export class LeaderDoubts {
  private readonly byUnit = new Map<string, LeaderDoubt & { readonly lifted: Departure }>();
  private serial = 0;

  list(): LeaderDoubt[] {
    return [...this.byUnit.values()].map(({ lifted, ...doubt }) => doubt);
  }

  update(claims: ReadonlyMap<Stand, Claim>, hints: TrackingHints): void {
    const moves = [...claims]
      .map(([arrival, { departure }]): Move => [arrival, departure])
      .filter(([arrival, { stand }]) => apart(arrival.center, stand.center) > SAME_PLACE);
    for (const { id: unit, modelIds, leader } of hints.units) {
      const ofUnit = moves.filter(([, { model }]) => modelIds.includes(model.id));
      const leaderMove = ofUnit.find(([, { model }]) => model.id === leader);
      const asked = this.byUnit.get(unit);
      // The players' answer may name another model of the same move; that is no new question.
      if (
        !leaderMove ||
        (asked && asked.lifted.model.id !== leader && ofUnit.some(([, from]) => from === asked.lifted))
      ) {
        continue;
      }
      const lifted = leaderMove[1];
      const candidates = ofUnit
        .filter((move) => move === leaderMove || couldBeExchanged(leaderMove, move))
        .map(([, { model }]) => model.id)
        .sort();
      const sameMove = asked?.lifted === lifted;
      if (candidates.length > 1 && !(sameMove && candidates.every((id) => asked.candidates.includes(id)))) {
        this.byUnit.set(unit, { serial: ++this.serial, unit, candidates, lifted });
      } else if (candidates.length <= 1 && !sameMove) this.byUnit.delete(unit);
    }
  }
}
