import { z } from 'zod';
import { nameSchema } from '../../game/fields';
import type { Objective, PlacedGame, PlacedUnit, Step } from '../../game/game';
import { found, refuse } from '../../game/refusal';
import { sameSide, sidesOf } from '../../game/units/units';
import { capitalised } from '../../game/words/wording';
import { memoised } from '../../geometry/memoised';
import type { Lack } from '../doubt/cure';
import type { Control, Move, Scoreboard } from '../ruleset';

/** How a game decides who holds an objective. */
export interface Contest {
  /** What a unit adds to its side's total. `lean` is 1 or -1 to give its models the camera's error, for or against. */
  weigh(game: PlacedGame, objective: Objective): (unit: PlacedUnit, lean: number) => number;
  /** A number that the weight of a unit there goes by, and that its list does not give. */
  lack?(game: PlacedGame, objective: Objective): Lack | undefined;
  /** The place in `totals` of the side that holds it, given that of the side that held it; -1 for nobody. */
  holder(totals: readonly number[], held: number, objective: Objective): number;
}

/** How an objective would stand if it were settled now. */
export interface Standing {
  readonly objective: Objective;
  /** In the order of `sidesOf`. */
  readonly totals: readonly number[];
  readonly holder?: string;
  readonly doubtful: boolean;
  /** It is doubtful for want of this. */
  readonly lack?: Lack;
  /** The players have said who holds it. */
  readonly ruled: boolean;
}

/** `ruled`: the players have set `heldBy`, and it stands when objectives are next settled. */
export const objectiveStateSchema = z.object({ ruled: z.boolean().optional() });

const MOST_POINTS = 9999;
export const scoreStateSchema = z.object({
  score: z.array(z.object({ side: nameSchema, points: z.int().min(0).max(MOST_POINTS) })).optional(),
});

const placeOf = (sides: readonly string[], side: string | undefined): number =>
  sides.findIndex((other) => side !== undefined && sameSide({ side }, { side: other }));

function standingOf(game: PlacedGame, objective: Objective, contest: Contest): Standing {
  const [sides, weigh] = [sidesOf(game), contest.weigh(game, objective)];
  const totalsAt = (lean: number): number[] => {
    const totals = sides.map(() => 0);
    for (const unit of game.units) {
      const weight = weigh(unit, lean);
      if (weight > 0) totals[placeOf(sides, unit.side)]! += weight;
    }
    return totals;
  };
  const [totals, held] = [totalsAt(0), placeOf(sides, objective.heldBy)];
  if (objective.state?.ruled) return { objective, totals, holder: sides[held], doubtful: false, ruled: true };
  const [holder, most, least] = [contest.holder(totals, held, objective), totalsAt(1), totalsAt(-1)];
  const favouring = (side: number): number[] => least.map((total, i) => (i === side ? most[i]! : total));
  const doubts = [most, least, ...most.flatMap((total, side) => (total > 0 ? [favouring(side)] : []))];
  const doubtful = doubts.some((leaning) => contest.holder(leaning, held, objective) !== holder);
  const lack = doubtful ? contest.lack?.(game, objective) : undefined;
  return { objective, totals, holder: sides[holder], doubtful, ruled: false, lack };
}

export const standingsIn = memoised((game: PlacedGame, contest: Contest) =>
  game.objectives.map((objective) => standingOf(game, objective, contest)),
);

/** The objectives with the holders that they have now. */
export const settled = (standings: readonly Standing[]): Objective[] =>
  standings.map(({ objective, holder }) => ({
    ...objective,
    heldBy: holder,
    state: objective.state && { ...objective.state, ruled: undefined },
  }));

/** For `tablesight resolve --json`. */
export function objectiveAnswers(game: PlacedGame, standings: readonly Standing[]): object {
  const inGame = ([side]: readonly [string, number]): boolean => game.units.some((unit) => sameSide(unit, { side }));
  const answers = standings.map(({ objective, totals, holder }) => {
    const control = sidesOf(game).map((side, i) => [side, totals[i]!] as const);
    return [objective.id, { heldBy: holder ?? null, control: Object.fromEntries(control.filter(inGame)) }] as const;
  });
  return Object.fromEntries(answers);
}

/** Both totals, for the label on the table. */
export function totalsText(game: PlacedGame, { totals, doubtful, lack }: Standing): string | undefined {
  if (lack) return `${lack.label}?`;
  const sides = sidesOf(game).map((side, i) => `${capitalised(side).slice(0, 6)} ${totals[i]}`);
  return doubtful || totals.some((total) => total > 0) ? `${doubtful ? '≈ ' : ''}${sides.join(' · ')}` : undefined;
}

export const objectiveOf = (game: PlacedGame, move: Move): Objective =>
  found(
    game.objectives.find(({ id }) => id === move.objective),
    'objective',
  );

export const withObjective = (game: PlacedGame, changed: Objective): PlacedGame => ({
  ...game,
  objectives: game.objectives.map((objective) => (objective.id === changed.id ? changed : objective)),
});

const sideOf = (game: PlacedGame, move: Move): string =>
  sidesOf(game)[placeOf(sidesOf(game), move.side)] ?? refuse('no-such-side', 'That side is not in the game.');

const scoresIn = (game: PlacedGame) => (game.state as z.infer<typeof scoreStateSchema> | undefined)?.score ?? [];

const pointsOf = (game: PlacedGame, side: string): number =>
  scoresIn(game).find((score) => sameSide(score, { side }))?.points ?? 0;

export const SCORE_MOVES = {
  /** Its value is the step, not the total, so that taps made on an old score still add up. It stops at 0. */
  score(game: PlacedGame, move: Move): Step {
    const [side, step] = [sideOf(game, move), Number(move.value)];
    const points = Math.max(0, pointsOf(game, side) + step);
    if (!Number.isInteger(step) || points > MOST_POINTS)
      refuse('bad-score', `A score is a whole number from 0 to ${MOST_POINTS}.`);
    const change = points - pointsOf(game, side);
    const score = [...scoresIn(game).filter((other) => !sameSide(other, { side })), { side, points }];
    return {
      game: change === 0 ? game : { ...game, state: { ...game.state, score } },
      text: `${capitalised(side)} ${change < 0 ? 'loses' : 'scores'} ${Math.abs(change)}, and has ${points}.`,
    };
  },

  /** With no side, nobody holds it; with the value `camera`, the ruling is taken back. */
  hold(game: PlacedGame, move: Move): Step {
    const objective = objectiveOf(game, move);
    if (move.value === 'camera') {
      const state = { ...objective.state, ruled: undefined };
      return {
        game: withObjective(game, { ...objective, state }),
        text: `The camera decides ${objective.name} again.`,
      };
    }
    const heldBy = move.side === undefined ? undefined : sideOf(game, move);
    return {
      game: withObjective(game, { ...objective, heldBy, state: { ...objective.state, ruled: true } }),
      text: `The players give ${objective.name} to ${heldBy ? capitalised(heldBy) : 'nobody'}.`,
    };
  },
};

export const pointsRow = (game: PlacedGame, side: string, steps: readonly number[]): Scoreboard['sides'][number] => ({
  side,
  score: pointsOf(game, side),
  controls: steps.map((step): Control => ({
    label: step < 0 ? `−${-step}` : `+${step}`,
    move: { name: 'score', side, value: String(step) },
    repeats: true,
  })),
});

/** `text` says who holds it and why, unless the players have. */
export function objectiveRow(
  game: PlacedGame,
  { objective: { id, name }, totals, holder, doubtful, ruled, lack }: Standing,
  text: string,
  more: readonly Control[] = [],
): Scoreboard['objectives'][number] {
  const choice = (label: string, move: Partial<Move>, active: boolean): Control => {
    return { label, group: 'Held by', move: { name: 'hold', objective: id, ...move }, active };
  };
  const controls = [
    choice('Camera', { value: 'camera' }, !ruled),
    ...sidesOf(game).map((side) => choice(capitalised(side), { side }, ruled && holder === side)),
    choice('Nobody', {}, ruled && !holder),
    ...more,
  ];
  const said = `${holder ? capitalised(holder) : 'Nobody'} holds it, the players say`;
  const unknown = lack && `It depends on the ${lack.label}, which the list does not give`;
  return { id, name, holder, totals, doubtful, lack, text: ruled ? said : (unknown ?? text), controls };
}

/** What `tablesight resolve --json` says of the objectives whose holder is unsure. */
export const objectiveDoubts = (standings: readonly Standing[]): string[] =>
  standings.flatMap(({ objective: { name }, doubtful, lack }) =>
    lack
      ? `${name} depends on the ${lack.label}, which the list does not give.`
      : doubtful
        ? `${name} is too close to call.`
        : [],
  );
