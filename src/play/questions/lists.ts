import type { PlacedGame } from '../../game/game';
import { sameSide, sidesOf } from '../../game/units/units';
import { capitalised } from '../../game/words/wording';
import { GAME_NAMES } from '../../rules/lists/omissions';
import type { Ruleset } from '../../rules/ruleset';
import { dismissal, type Draft } from './draft';

/** A list's keywords and statistics mean nothing, or something else, under another game's rules. */
export const aboutForeignLists = (game: PlacedGame, ruleset: Ruleset): Draft[] =>
  sidesOf(game).flatMap((side) => {
    const foreign = game.units.find(
      (unit) => sameSide(unit, { side }) && unit.game !== ruleset.id && GAME_NAMES.has(unit.game),
    );
    if (!foreign) return [];
    const id = `foreign-${side}-${foreign.game}`.slice(0, 200);
    const text = `${capitalised(side)}’s list is for ${GAME_NAMES.get(foreign.game)}, but these are the rules of ${ruleset.name}. For other rules, start a new game in the Game tab.`;
    return { id, text, buttons: [dismissal('That is meant', id)], models: [] };
  });
