import type { Objective, PlacedGame } from '../../../game/game';
import { settingOf } from '../../../game/settings';
import { sameSide, sidesOf } from '../../../game/units/units';
import { capitalised } from '../../../game/words/wording';
import { RANGE_SLACK } from '../../../geometry/distance';
import { outlineOf, spot, type Footprint } from '../../../geometry/footprint';
import { placeBody } from '../../../geometry/sight';
import { MM_PER_INCH } from '../../../geometry/spaces';
import { objectiveRow, pointsRow, standingsIn, totalsText, type Contest, type Standing } from '../../kit/objectives';
import type { Mark, Scoreboard } from '../../ruleset';
import { areWithin } from './positions';
import { RULES } from './settings';
import { stateOf } from './state';
import { fieldOf } from './terrain';

const REACH = 3;

const markerOf = (game: PlacedGame, { at }: Objective, margin = 0): Footprint => ({
  ...spot(at),
  diameterMm: settingOf(game, RULES.markerMm) + 2 * margin * MM_PER_INCH,
});

const CONTEST: Contest = {
  weigh(game, objective) {
    const field = fieldOf(game);
    const { bottom } = placeBody(field.scene, { footprint: spot(objective.at) });
    const marker = placeBody(field.scene, { footprint: markerOf(game, objective), elevation: bottom });
    return (unit, lean) => {
      const { shaken, arrived } = stateOf(unit);
      const isAt = field
        .fighters(unit)
        .some((one) => areWithin(one, marker, REACH + RANGE_SLACK + lean * (one.model.uncertainty ?? 0)));
      return Number(isAt && !shaken && !arrived);
    };
  },
  holder(totals, held) {
    const present = totals.flatMap((total, side) => (total > 0 ? side : []));
    return present.length > 1 ? -1 : (present[0] ?? held);
  },
};

export const standingsOf = (game: PlacedGame): Standing[] => standingsIn(game, CONTEST);

export const objectiveMarks = (game: PlacedGame): Mark[] =>
  standingsOf(game).map((standing) => ({
    outlines: [outlineOf(markerOf(game, standing.objective, REACH))],
    side: standing.holder,
    shaded: standing.holder !== undefined,
    label: totalsText(game, standing),
  }));

const isHeldBy = ({ heldBy }: Objective, side: string): boolean =>
  heldBy !== undefined && sameSide({ side }, { side: heldBy });

function describe({ objective, holder, totals }: Standing): string {
  if (!holder) return totals.some((total) => total > 0) ? 'Contested' : 'Nobody has seized it';
  return `${capitalised(holder)} ${isHeldBy(objective, holder) ? 'holds it' : 'seizes it at the round’s end'}`;
}

export function scoreboard(game: PlacedGame): Scoreboard {
  const byPoints = settingOf(game, RULES.scoring) === 'points';
  const seized = (side: string): number => game.objectives.filter((objective) => isHeldBy(objective, side)).length;
  return {
    unit: byPoints ? 'VP' : 'seized',
    sides: sidesOf(game).map((side) =>
      byPoints ? pointsRow(game, side, [-1, 1]) : { side, score: seized(side), controls: [] },
    ),
    objectives: standingsOf(game).map((standing) => objectiveRow(game, standing, describe(standing))),
  };
}
