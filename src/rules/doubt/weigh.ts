import type { PlacedGame, PlacedUnit } from '../../game/game';
import { tapeIn } from '../../game/table-rules';
import { unitById } from '../../game/units/units';
import { exactWords } from '../../game/words/lengths';
import { capitalised } from '../../game/words/wording';
import { CM_PER_INCH, reaches, type Tape } from '../../geometry/tape';
import { longestRange } from '../kit/shooting';
import type { CloseCall, Doubt, Ruleset, Unknown, Verdict } from '../ruleset';
import { unknownCarriers } from './carriers';
import { unknownRanges, unknownStatistics } from './gaps';
import { doubtOnPlaces } from './guesses';
import { doubtOnMoved, type Moved } from './moved';
import { doubtOnSight } from './sight';
import { allowsShot, graveDoubts, Trial } from './trial';

type Doubted = Pick<Verdict, 'headline'> & { readonly doubts?: readonly Pick<Doubt, 'tag' | 'headline' | 'minor'>[] };

/** Such as "Can shoot? Check by eye". */
export function headlineOf(verdict: Doubted): string {
  const [doubt] = graveDoubts(verdict);
  if (!doubt) return verdict.headline;
  return doubt.headline ?? `${verdict.headline}? ${capitalised(doubt.tag.replace(/\?$/, ''))}`;
}

function doubtOnDistance(tape: Tape, closeCall: CloseCall): Doubt {
  const { from, to, error, limit } = closeCall;
  const margin = Number((error * (tape.centimetres ? CM_PER_INCH : 1)).toPrecision(1));
  return {
    tag: 'too close to call',
    headline: 'Too close to call',
    text: `${exactWords(tape, closeCall)}, give or take ${margin}, at the very end of ${limit}.`,
    line: [from, to],
    cure: { by: 'tape' },
  };
}

/** Inches that a hill, which a model may or may not be on, could take off a distance. */
const CLIMB = 0.5;

function mayReach({ ruleset, shooter, verdict: { gap } }: Trial): boolean {
  const longest = longestRange(ruleset.armed?.(shooter) ?? shooter);
  return longest !== undefined && reaches(ruleset.tape, gap.distance - (gap.error ?? 0) - CLIMB, longest);
}

/** It is minor where some weapon is known to reach, and the others would only let more models fire. */
function doubtOnRanges(trial: Trial, hopeful: Trial, doubt: Doubt): Doubt[] {
  if (trial.differsFrom(hopeful)) return [doubt];
  const addsFirers = hopeful.verdict.modelsInRange.length > trial.verdict.modelsInRange.length;
  return addsFirers && allowsShot(trial.verdict)
    ? [{ ...doubt, minor: true, text: `More may fire. ${doubt.text}` }]
    : [];
}

/** Such as "Can shoot if it shot last turn; Hidden if not". */
function withBothCases(trial: Trial, { doubt, extremes, cases }: Unknown): Doubt {
  if (!cases) return doubt;
  const { headline } = trial.with(extremes[0]!).verdict;
  return { ...doubt, headline: `${headline} ${cases[0]}; ${trial.verdict.headline} ${cases[1]}` };
}

function doubtsIn(trial: Trial, moved: readonly Moved[], isNearest: boolean): Doubt[] {
  const { ruleset, game, shooter, target, verdict } = trial;
  const ranges = unknownRanges(shooter);
  // Two things may be unsure at once, so all else is tried as if the unknown weapons reach.
  const hopeful = ranges ? trial.with(ranges.extremes[0]!) : trial;
  const inReach = mayReach(hopeful);
  const matters = ({ extremes, unbounded }: Unknown): boolean =>
    unbounded && isNearest ? true : extremes.some((unit) => hopeful.differsFrom(hopeful.with(unit)));
  const unknowns = [
    ...(inReach ? unknownStatistics(ruleset, hopeful.shooter) : []),
    ...unknownCarriers(hopeful.shooter),
    ...(ruleset.unknowns?.(game, hopeful.shooter, target) ?? []),
  ];
  const doubts = [
    ...(verdict.closeCall ? [doubtOnDistance(tapeIn(game, ruleset.tape), verdict.closeCall)] : []),
    ...doubtOnPlaces(trial),
    ...(ranges ? doubtOnRanges(trial, hopeful, ranges.doubt) : []),
    ...(verdict.doubts ?? []),
    ...unknowns.filter(matters).map((unknown) => withBothCases(hopeful, unknown)),
  ];
  if (!inReach) return doubts;
  const onMoved = doubtOnMoved(hopeful, moved);
  return [...doubts, ...(onMoved.length > 0 ? onMoved : doubtOnSight(hopeful))];
}

/**
 * A unit's verdicts with their doubts. Each is worked out again at the extremes of all that it rests on, and has a doubt
 * only for what then changes it. `moved` is the terrain that the camera no longer finds in its place.
 */
export function weighed<Facts extends object>(
  ruleset: Ruleset<Facts>,
  game: PlacedGame,
  shooter: PlacedUnit,
  verdicts: readonly Verdict<Facts>[],
  moved: readonly Moved[] = [],
): Verdict<Facts>[] {
  const nearest = Math.min(...verdicts.map(({ gap }) => gap.distance));
  return verdicts.map((verdict) => {
    if (verdict.brief) return verdict;
    const trial = new Trial(ruleset, game, [shooter, unitById(game, verdict.unit)], verdict);
    return withDoubts(verdict, doubtsIn(trial, moved, verdict.gap.distance === nearest));
  });
}

/** One verdict that is no more than a look ahead, and so brings up only what could change it. */
export function weighedAlone(ruleset: Ruleset, game: PlacedGame, shooter: PlacedUnit, target: PlacedUnit): Verdict {
  const trial = new Trial(ruleset, game, [shooter, target]);
  return withDoubts(trial.verdict, doubtsIn(trial, [], false));
}

/** It leaves a verdict's details and facts to be worked out when they are asked for. */
export const withDoubts = <V extends Verdict>(verdict: V, doubts: readonly Doubt[]): V =>
  doubts.length === 0
    ? verdict
    : (Object.defineProperties(
        {},
        { ...Object.getOwnPropertyDescriptors(verdict), doubts: { value: doubts, enumerable: true } },
      ) as V);
