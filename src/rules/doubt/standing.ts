import type { GamePiece, PlacedUnit } from '../../game/game';
import { modelsOnTable } from '../../game/units/units';
import { distanceToBoundary } from '../../geometry/boundary';
import { centerOf } from '../../geometry/footprint';
import { circleGap } from '../../geometry/nearest';
import { regionContains } from '../../geometry/region';
import { circleOf } from '../referee/nearby';
import { circleOfPiece, marginOf } from './extremes';

/** Inches from its outline within which a piece may count for a model, as the edge of a wood does. */
export const FRINGE = 1;

export const isAtEdge = (unit: PlacedUnit, piece: GamePiece, within: number): boolean =>
  circleGap(circleOf(unit), circleOfPiece(piece)) <= within &&
  modelsOnTable(unit).some(({ footprint }) => distanceToBoundary(footprint, piece.footprint, within + 1) <= within);

/** Whether some model may be in or on the piece. */
export function isUnderfoot(unit: PlacedUnit, piece: GamePiece, slack: number): boolean {
  if (piece.kind === 'wall' || circleGap(circleOf(unit), circleOfPiece(piece)) > marginOf(piece, slack)) return false;
  const standsOn = modelsOnTable(unit).some(({ footprint }) => regionContains(piece.footprint, centerOf(footprint)));
  return piece.kind === 'building' ? standsOn : standsOn || isAtEdge(unit, piece, marginOf(piece, slack));
}
