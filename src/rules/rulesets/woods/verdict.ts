import { firersIn, type Tally } from '../../../game/army/armoury';
import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { hasRule, nameOf } from '../../../game/units/units';
import { capitalised } from '../../../game/words/wording';
import { lineTouches } from '../../../geometry/boundary';
import { Lookout, type Scene, type Sight } from '../../../geometry/sight';
import { EXACT_INCHES } from '../../../geometry/tape';
import { doubtOnCarriers } from '../../doubt/carriers';
import { battlefieldOf, nameOfPrism } from '../../kit/battlefield';
import { lineOf, Ruler } from '../../kit/ruler';
import { Ruling } from '../../kit/ruling';
import { rangeClause } from '../../kit/shooting';
import type { Outcome, Verdict } from '../../ruleset';
import { describeFear, fearOfCharge, type Fear } from './fear';
import { POSITION, standOf, type Position } from './position';
import { TERRAIN } from './settings';
import { sight, type Encounter, type Result, type Sighting } from './sighting';
import { orderOf, rollAgainst, stateOf } from './state';

const NOTES = {
  'saving-rolls': 'The target gets its saving rolls.',
  'artillery-detriment': 'Artillery takes its detriment for firing through woods.',
} as const;
type Note = keyof typeof NOTES;

export interface Facts {
  readonly position: Position;
  readonly result: Result;
  readonly inRange: boolean;
  readonly notes: readonly Note[];
  readonly sameWood: boolean;
  /** For a firer with a charge order that would come out of woods at this target. */
  readonly fearOfCharge?: Fear;
}

/** Whether solids hide one unit from another. */
export const SOLIDS = new Ruling('solids', 'Past walls and hills', ['open', 'hidden']);

export function encounterOf(game: PlacedGame, shooter: PlacedUnit, target: PlacedUnit): Encounter {
  const ruler = new Ruler(game, battlefieldOf(game, TERRAIN), shooter, target, EXACT_INCHES);
  return { game, shooter, target, ruler, gap: lineOf(ruler.closest) };
}

/** Any line that solids leave open, or else the one between the closest models. */
function lookPastSolids(scene: Scene, { firers, targets, closest }: Ruler): Sight {
  const solids = scene.obstacles.filter(({ effect }) => effect === 'solid');
  const lookout = new Lookout(solids, firers, targets);
  const direct = lookout.look(closest.from, closest.to);
  if (direct.view !== 'blocked') return direct;
  for (const firer of firers) {
    for (const target of targets) {
      const other = lookout.look(firer, target);
      if (other.view !== 'blocked') return other;
    }
  }
  return direct;
}

function afterRoll(sighting: Sighting, roll: 'passed' | 'failed' | undefined): Sighting {
  const { result, why } = sighting;
  if (typeof result === 'string' || !roll) return sighting;
  return { ...sighting, result: roll === 'passed' ? result.pass : result.fail, why: `${why}; the roll was ${roll}` };
}

function outcomeOf(result: Result, inRange: boolean): Outcome {
  if (result === 'unseen') return 'unseen';
  if (!inRange) return 'out-of-range';
  return typeof result === 'string' ? 'target' : 'check';
}

function headlineOf(outcome: Outcome, result: Result): string {
  if (outcome === 'unseen') return 'Cannot see';
  if (outcome === 'out-of-range') return 'Out of range';
  return typeof result === 'string' ? `${capitalised(result)} target` : 'Needs a visibility roll';
}

function explain({ ruler }: Encounter, { result, why }: Sighting, tallies: readonly Tally[]): string {
  if (result === 'unseen') return `${why}.`;
  const range = rangeClause(ruler, tallies);
  if (typeof result === 'string')
    return `${why}, so it is ${result === 'area' ? 'an' : 'a'} ${result} target, ${range}.`;
  return `${why}, so roll for visibility (pass ${result.pass}, fail ${result.fail})${firersIn(tallies).length > 0 ? '' : `, ${range}`}.`;
}

/** What a charge would bring on, or the test that a declared one still waits for. */
function fearNote(game: PlacedGame, charger: PlacedUnit, target: PlacedUnit, fear: Fear | undefined): string[] {
  if (stateOf(charger).charging !== target.id)
    return fear ? [`If charged, it tests for ${describeFear(game, fear)}.`] : [];
  const due = stateOf(target).fears?.find(({ from }) => from === charger.id);
  return due ? [`It has yet to test for ${describeFear(game, due)}.`] : [];
}

export function verdictOn(game: PlacedGame, shooter: PlacedUnit, target: PlacedUnit): Verdict<Facts> {
  const encounter = encounterOf(game, shooter, target);
  const { ruler, gap } = encounter;
  const { scene } = battlefieldOf(game, TERRAIN);
  const [ours, theirs] = [standOf(game, shooter), standOf(game, target)];
  const line = lookPastSolids(scene, ruler);
  const ruled = SOLIDS.on(game, [shooter, target]);
  const hidden = ruled ? ruled === 'hidden' : line.view === 'blocked';
  const hiddenBy = ruled ? "by the players' ruling" : `behind the ${nameOfPrism(line.obstacle)}`;

  const decide = (): Sighting & { tallies: Tally[]; outcome: Outcome } => {
    const sighting = hidden
      ? { result: 'unseen' as const, why: `It is hidden from every model ${hiddenBy}`, sameWood: false }
      : afterRoll(sight(encounter, ours, theirs), rollAgainst(shooter, target));
    const tallies = ruler.tallies();
    return { ...sighting, tallies, outcome: outcomeOf(sighting.result, firersIn(tallies).length > 0) };
  };
  const gist = ({ outcome, result }: ReturnType<typeof decide>): string =>
    outcome === 'out-of-range' ? outcome : JSON.stringify(result);
  const { answer, closeCall } = ruler.judge(decide, gist);
  const { result, outcome, tallies, sameWood } = answer;
  const modelsInRange = ruler.firersOf(tallies);

  const notes: Note[] = [];
  if (scene.regions('area').some((wood) => lineTouches(gap.from, gap.to, wood))) {
    if (orderOf(target) !== 'charge') notes.push('saving-rolls');
    if (hasRule(shooter, 'artillery')) notes.push('artillery-detriment');
  }
  const fear = orderOf(shooter) === 'charge' ? fearOfCharge(encounter, ours, theirs) : undefined;
  return {
    unit: target.id,
    outcome,
    headline: headlineOf(outcome, result),
    tag: outcome === 'target' && (result === 'area' || result === 'blind') ? result : undefined,
    reason: explain(encounter, answer, tallies),
    notes: [
      ...(outcome === 'target' || outcome === 'check' ? notes.map((note) => NOTES[note]) : []),
      ...fearNote(game, shooter, target, fear),
    ],
    gap,
    sightLine: [line.from, line.to],
    modelsInRange,
    closeCall,
    gist: JSON.stringify(result),
    findings: [
      () => SOLIDS.finding([shooter, target], hidden ? 'hidden' : 'open'),
      () => POSITION.finding([target], theirs.position),
      () => POSITION.finding([shooter], ours.position, `${nameOf(shooter)}: ${ours.position}`),
    ],
    doubts: outcome === 'unseen' ? [] : doubtOnCarriers(shooter, tallies),
    facts: {
      position: theirs.position,
      result,
      inRange: modelsInRange.length > 0,
      notes,
      sameWood,
      fearOfCharge: fear,
    },
  };
}
