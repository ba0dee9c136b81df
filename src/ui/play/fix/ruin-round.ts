import type { PieceId } from '../../../game/ids';
import { areaOf } from '../../../geometry/region';
import type { PieceView } from '../../../play/screens/play-state';
import { useKept } from '../../widgets/use-kept';

/** The ruins that are still the camera's guess. The largest decide most, and come first. */
export const uncheckedRuins = (pieces: readonly PieceView[]): PieceView[] =>
  pieces
    .filter(({ kind, unchecked }) => kind === 'ruin' && unchecked)
    .sort((a, b) => areaOf(b.outline) - areaOf(a.outline));

/** The ruin that the Table tab opens with, when another tab sends the player there to check it. */
export const useRuinToCheck = (): ReturnType<typeof useKept<PieceId>> => useKept<PieceId>('ruin to check');
