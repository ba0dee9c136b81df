import type { PlacedGame } from '../../../game/game';
import { tapeIn } from '../../../game/table-rules';
import { limitWords } from '../../../game/words/lengths';
import { distanceToBoundary } from '../../../geometry/boundary';
import { moveFootprint } from '../../../geometry/footprint';
import { EXACT_INCHES, figureText } from '../../../geometry/tape';
import { add, apart, scale, subtract } from '../../../geometry/vector';
import { EDGE_BAND, type Stand } from './position';
import type { Encounter } from './sighting';

export interface Fear {
  /** How far off the charger is when the charged unit tests. */
  readonly distance: number;
  readonly beforeFiring: boolean;
}

const USUAL_DISTANCE = 3;
const PRECISION = 1e-4;
const MAX_STEPS = 500;

/** How far a unit deep in a wood goes along the shortest line to its target before it reaches the edge band. */
function runToEdge({ ruler, gap }: Encounter, { woods: [wood] }: Stand): number {
  const length = apart(gap.from, gap.to);
  if (!wood || length === 0) return 0;
  const heading = scale(subtract(gap.to, gap.from), 1 / length);
  let run = 0;
  // No model can reach the band sooner than the nearest one's distance from it, so each step is safe.
  for (let step = 0; step < MAX_STEPS && run < length; step++) {
    const moved = ruler.firers.map(({ footprint, center }) =>
      moveFootprint(footprint, add(center, scale(heading, run))),
    );
    const room = Math.min(...moved.map((footprint) => distanceToBoundary(footprint, wood))) - EDGE_BAND;
    if (room < PRECISION) break;
    run += room;
  }
  return run;
}

/** The test that a charge by the shooter would force on the target; undefined unless it comes out of woods. */
export function fearOfCharge(encounter: Encounter, charger: Stand, charged: Stand): Fear | undefined {
  if (charger.position === 'outside' || charged.position !== 'outside') return undefined;
  const run = charger.position === 'deep' ? runToEdge(encounter, charger) : 0;
  const inSightAt = Math.max(0, Math.round((encounter.gap.distance - run) * 100) / 100);
  const shown = Number(figureText(EXACT_INCHES, inSightAt, encounter.gap.error));
  return { distance: Math.min(USUAL_DISTANCE, shown), beforeFiring: inSightAt < USUAL_DISTANCE };
}

export const describeFear = (game: PlacedGame, { distance, beforeFiring }: Fear): string =>
  `fear of charge at ${limitWords(tapeIn(game), distance)}${beforeFiring ? ', before firing, even on hold' : ''}`;
