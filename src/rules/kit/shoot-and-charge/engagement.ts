import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { enemiesOf, isOnTable } from '../../../game/units/units';
import { memoised } from '../../../geometry/memoised';
import { circleGap } from '../../../geometry/nearest';
import { circleOf } from '../../referee/nearby';
import type { Battlefield } from '../battlefield';
import { Ruler } from '../ruler';
import { PLAIN_DISTANCE } from './encounter';

/** Inches. No game's models fight across more, whatever a tape corrects. */
const NEAR = 4;

/** Makes the function that gives the enemy units which a unit is engaged with. */
export function engagementBy(
  fieldOf: (game: PlacedGame) => Battlefield,
  areEngaged: (ruler: Ruler) => boolean,
): (game: PlacedGame, unit: PlacedUnit) => PlacedUnit[] {
  const engagedIn = memoised((game: PlacedGame) =>
    memoised((unit: PlacedUnit) => {
      const isNear = (other: PlacedUnit): boolean =>
        isOnTable(other) && circleGap(circleOf(unit), circleOf(other)) <= NEAR;
      const enemies = enemiesOf({ ...game, units: game.units.filter(isNear) }, unit);
      return enemies.filter((enemy) => areEngaged(new Ruler(game, fieldOf(game), unit, enemy, PLAIN_DISTANCE)));
    }),
  );
  return (game, unit) => (isOnTable(unit) ? engagedIn(game)(unit) : []);
}
