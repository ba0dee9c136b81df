import type { PlacedGame, PlacedUnit } from '../../game/game';
import { aStoreyOn, WAYS, type Way } from '../../game/table/storeys';
import type { Button } from '../screens/play-state';

export const STOREY_LABELS: Readonly<Record<Way, string>> = { up: 'Up a storey', down: 'Down a storey' };

/** For the ways that some of the unit's models can go. */
export const storeyButtons = (game: PlacedGame, unit: PlacedUnit): Button[] =>
  WAYS.filter((way) => unit.models.some((model) => aStoreyOn(game, model, way))).map((way) => ({
    label: STOREY_LABELS[way],
    command: { type: 'change-storey', unit: unit.id, way },
  }));
