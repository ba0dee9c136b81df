import type { Game, PlacedGame, PlacedUnit, Step } from '../../game/game';
import type { UnitId } from '../../game/ids';
import { overrideOf, withOverride } from '../../game/overrides';
import { refuse } from '../../game/refusal';
import { settingOf } from '../../game/settings';
import { HIDE_RANGES, tapeIn } from '../../game/table-rules';
import { nameOf, sameSide, unitById } from '../../game/units/units';
import type { Ruleset } from '../../rules/ruleset';
import { opponents } from '../../rules/kit/shooting';

const DECLARED = 'declared';

/** A declaration holds for one phase. Like any override, it also lapses when either unit moves. */
const momentOf = ({ turn, phase, active = '' }: PlacedGame): string => `${turn} ${phase} ${active}`.slice(0, 80);

export const rangesAreHidden = (game: Pick<Game, 'settings'>): boolean => settingOf(game, HIDE_RANGES);

/** The ruleset as the table's own house rules have it shown. */
export const asShown = (game: Pick<Game, 'settings'>, ruleset: Ruleset): Ruleset => ({
  ...ruleset,
  tape: tapeIn(game, ruleset.tape),
  ...(rangesAreHidden(game) && { rings: () => [] }),
});

/** Whether the players may know the range between two units. */
export const mayKnow = (game: PlacedGame, unit: PlacedUnit, target: UnitId): boolean =>
  !rangesAreHidden(game) || overrideOf(game, DECLARED, [unit, unitById(game, target)])?.value === momentOf(game);

export function declare(game: PlacedGame, unit: UnitId, target: UnitId): Step {
  const units = opponents(game, { name: DECLARED, unit, target });
  return {
    game: mayKnow(game, units[0], target) ? game : withOverride(game, DECLARED, units, { value: momentOf(game) }),
    text: `${nameOf(units[0])} declares ${nameOf(units[1])} as its target.`,
  };
}

/** Refuses what would give a range away. */
export function checkDeclared(game: PlacedGame, unit: UnitId | undefined, target: UnitId): void {
  if (!rangesAreHidden(game)) return;
  const [shooter, other] = [unitById(game, unit), unitById(game, target)];
  // A ruleset's question may be answered by the unit that was declared on.
  if (!sameSide(shooter, other) && !mayKnow(game, shooter, target) && !mayKnow(game, other, shooter.id))
    refuse('undeclared', 'Declare that target first: ranges are hidden.');
}
