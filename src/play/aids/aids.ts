import type { PlacedGame, PlacedUnit } from '../../game/game';
import { refuse } from '../../game/refusal';
import { settingOf } from '../../game/settings';
import { HIDE_RANGES, tapeIn } from '../../game/table-rules';
import { findUnit, isOnTable, isWipedOut, modelsOnTable, nameOf, unitById } from '../../game/units/units';
import { envelopeOf, HALO } from '../../overlay/play/outlines';
import type { AidLayer } from '../../overlay/play/styles';
import type { Aid, AidKind, AidView } from './aid';
import type { Ruleset } from '../../rules/ruleset';
import { planningOf } from '../../rules/kit/usual-planning';
import { footprintsOf, type Answer, type Asking } from './answer';
import { arrival } from './arrival';
import { ghost } from './ghost';
import { reach } from './reach';
import { rings } from './rings';
import { sight } from './sight';

const AIDS: Readonly<Record<AidKind, (asking: Asking) => Answer>> = { ghost, sight, reach, rings, arrival };

/** The aids that a unit can have now. */
export function aidsFor(game: PlacedGame, unit: PlacedUnit): AidKind[] {
  if (isWipedOut(unit)) return [];
  if (settingOf(game, HIDE_RANGES)) return isOnTable(unit) ? ['sight', 'arrival'] : ['arrival'];
  return isOnTable(unit) ? ['ghost', 'sight', 'reach', 'rings', 'arrival'] : ['ghost', 'arrival'];
}

export function checkAid(game: PlacedGame, aid: Aid): void {
  const unit = unitById(game, aid.unit);
  if (aidsFor(game, unit).includes(aid.kind)) return;
  if (isOnTable(unit)) refuse('hidden', 'Ranges are hidden by a house rule.');
  refuse('off-table', `${nameOf(unit)} is not on the table.`);
}

/** Undefined if the unit is gone, or cannot have that aid. */
export function answerAid(
  game: PlacedGame,
  ruleset: Ruleset,
  asked: Aid,
): { view: AidView; layer: AidLayer } | undefined {
  const unit = findUnit(game, asked.unit);
  if (!unit || !aidsFor(game, unit).includes(asked.kind)) return undefined;
  const model = modelsOnTable(unit).find(({ id }) => id === asked.model);
  const aid = { ...asked, model: model?.id };
  const chosen = model ? { ...unit, models: [model] } : unit;
  const asking = { aid, game, ruleset, planning: planningOf(ruleset), tape: tapeIn(game, ruleset.tape), unit, chosen };
  const { lines = [], labels = [], choices = [], notes = [], rows = [], ghost } = AIDS[aid.kind](asking);
  const outline = isOnTable(chosen) ? envelopeOf(footprintsOf(chosen), HALO, { tone: 'white', width: 0.13 }) : [];
  return {
    view: { aid, choices, notes, rows, ghost },
    layer: { lines: [...lines, ...outline], labels, facing: ghost && unit },
  };
}
