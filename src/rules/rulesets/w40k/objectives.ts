import { statOf } from '../../../game/army/loadout';
import type { Objective, PlacedGame, PlacedUnit, Step } from '../../../game/game';
import { refuse } from '../../../game/refusal';
import { sidesOf } from '../../../game/units/units';
import { capitalised } from '../../../game/words/wording';
import { RANGE_SLACK } from '../../../geometry/distance';
import { outlineOf, spot } from '../../../geometry/footprint';
import { isWithin } from '../../../geometry/nearest';
import { isOver, placeBody } from '../../../geometry/sight';
import { MM_PER_INCH } from '../../../geometry/spaces';
import { lackOf } from '../../doubt/gaps';
import type { Fighter } from '../../kit/battlefield';
import {
  objectiveOf,
  objectiveRow,
  pointsRow,
  settled,
  standingsIn,
  totalsText,
  withObjective,
  type Contest,
  type Standing,
} from '../../kit/objectives';
import { isSwitchedOn } from '../../kit/shooting';
import type { Mark, Move, Scoreboard } from '../../ruleset';
import { isLevelWith } from './positions';
import { STATISTICS } from './profile';
import { stateOf } from './state';
import { fieldOf, groundOf, isWithinArea, type Area } from './terrain';

const MARKER_MM = 40;
const REACH = 3;

const areaUnder = (game: PlacedGame, { at }: Objective): Area | undefined =>
  groundOf(game).areas.find(({ prism }) => isOver(prism, at));

const isSecured = ({ state }: Objective): boolean => state?.secured === true;

/** Few models have more. */
const MOST_OC = 20;

const lacksOc = (unit: PlacedUnit, { model }: Fighter): boolean =>
  !unit.complete && statOf(unit, 'oc', model) === undefined;

/** Gives a unit's models that count for an objective. `lean` is as for a Contest. */
function presentAt(game: PlacedGame, objective: Objective): (unit: PlacedUnit, lean: number) => Fighter[] {
  const [field, area] = [fieldOf(game), areaUnder(game, objective)];
  const marker = placeBody(field.scene, { footprint: { ...spot(objective.at), diameterMm: MARKER_MM } });
  const counts = (fighter: Fighter, lean: number): boolean => {
    const slack = lean * Math.hypot(fighter.model.uncertainty ?? 0, area?.piece.uncertainty ?? 0);
    return area
      ? isWithinArea(fighter, area, slack)
      : isWithin(fighter, marker, REACH + RANGE_SLACK + slack) && isLevelWith(fighter, marker);
  };
  return (unit, lean) => (stateOf(unit).battleShocked ? [] : field.fighters(unit).filter((one) => counts(one, lean)));
}

const CONTEST: Contest = {
  weigh(game, objective) {
    const present = presentAt(game, objective);
    return (unit, lean) => {
      const ocOf = (one: Fighter): number =>
        lacksOc(unit, one) && lean !== 0 ? Math.max(0, lean) * MOST_OC : (statOf(unit, 'oc', one.model) ?? 1);
      return present(unit, lean).reduce((sum, one) => sum + ocOf(one), 0);
    };
  },
  lack(game, objective) {
    const present = presentAt(game, objective);
    const unit = game.units.find((one) => present(one, 0).some((fighter) => lacksOc(one, fighter)));
    return unit && lackOf(unit, STATISTICS[0]!);
  },
  holder(totals, held, objective) {
    const most = Math.max(...totals);
    if (isSecured(objective) && totals[held] === most) return held;
    return totals.indexOf(most) === totals.lastIndexOf(most) ? totals.indexOf(most) : -1;
  },
};

export const standingsOf = (game: PlacedGame): Standing[] => standingsIn(game, CONTEST);

const keepsHolder = ({ objective, holder }: Standing): boolean =>
  holder?.toLowerCase() === objective.heldBy?.toLowerCase();
const staysSecured = (standing: Standing): boolean => isSecured(standing.objective) && keepsHolder(standing);

/** At the end of a phase. An objective that changes hands is no longer secured. */
export function settleObjectives(game: PlacedGame): Objective[] {
  const standings = standingsOf(game);
  return settled(standings).map((one, i) => (staysSecured(standings[i]!) ? one : { ...one, state: undefined }));
}

export function secure(game: PlacedGame, move: Move): Step {
  const objective = objectiveOf(game, move);
  const heldBy = standingsOf(game).find((standing) => standing.objective === objective)!.holder;
  if (!isSwitchedOn(move)) {
    const state = { ...objective.state, secured: undefined };
    return { game: withObjective(game, { ...objective, state }), text: `${objective.name} is no longer secured.` };
  }
  if (!heldBy) refuse('not-held', `Nobody holds ${objective.name}, so it cannot be secured.`);
  return {
    game: withObjective(game, { ...objective, heldBy, state: { ...objective.state, secured: true } }),
    text: `${capitalised(heldBy)} secures ${objective.name}.`,
  };
}

export const objectiveMarks = (game: PlacedGame): Mark[] =>
  standingsOf(game).map((standing) => {
    const { objective, holder } = standing;
    const zone = { ...spot(objective.at), diameterMm: MARKER_MM + 2 * REACH * MM_PER_INCH };
    const outlines = areaUnder(game, objective)?.piece.footprint ?? [outlineOf(zone)];
    return {
      outlines,
      side: holder,
      shaded: holder !== undefined && outlines.length === 1,
      label: totalsText(game, standing),
    };
  });

export const scoreboard = (game: PlacedGame): Scoreboard => ({
  unit: 'VP',
  sides: sidesOf(game).map((side) => pointsRow(game, side, [-1, 1, 5])),
  objectives: standingsOf(game).map((standing) => {
    const { objective, holder, totals } = standing;
    const secured = staysSecured(standing);
    const nobody = totals.some((total) => total > 0) ? 'Level, so nobody controls it' : 'Nobody is in range';
    const text = holder ? `${capitalised(holder)} ${secured ? 'has secured' : 'controls'} it` : nobody;
    const move = { name: 'secure', objective: objective.id, value: secured ? 'off' : 'on' };
    return objectiveRow(game, standing, text, [{ label: 'Secured', move, active: secured }]);
  }),
});
