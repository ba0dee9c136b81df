import type { PlacedGame } from '../../../game/game';
import { settingOf } from '../../../game/settings';
import { outlineOf } from '../../../geometry/footprint';
import { memoised } from '../../../geometry/memoised';
import { clipOutlines } from '../../../geometry/offset';
import type { Piece } from '../../../geometry/piece';
import { signedArea } from '../../../geometry/polygon';
import { areaOf, wound } from '../../../geometry/region';
import { screenOf, type Body, type Effect, type Prism, type Screen } from '../../../geometry/sight';
import { battlefieldOf, choiceFor, type Battlefield } from '../../kit/battlefield';
import { GROUNDS, RULES, TERRAIN, type GroundKind } from './settings';

export interface Ground {
  readonly cover: readonly Prism[];
  readonly difficult: readonly Prism[];
  readonly screens: readonly Screen[];
}

const kindOf = (game: PlacedGame, piece: Piece): GroundKind => choiceFor(game, piece, TERRAIN[piece.kind]);

/** Every piece that is neither solid nor open has one prism over its footprint: an `area` if it stops lines. */
function effectOf(game: PlacedGame, piece: Piece): Effect {
  const kind = kindOf(game, piece);
  if (kind === 'solid' || kind === 'open') return kind === 'open' ? 'none' : kind;
  return kind === 'forest' || (piece.kind === 'ruin' && settingOf(game, RULES.ruinsBlock)) ? 'area' : 'rough';
}

export const fieldOf = (game: PlacedGame): Battlefield => battlefieldOf(game, effectOf);

const groundIn = memoised(({ scene: { prisms, obstacles } }: Battlefield, game: PlacedGame): Ground => {
  const thatAre = (quality: 'cover' | 'difficult'): Prism[] =>
    prisms.filter(
      ({ effect, piece }) => (effect === 'area' || effect === 'rough') && GROUNDS[kindOf(game, piece!)][quality],
    );
  const screens = obstacles.map((prism) =>
    screenOf(prism, prism.effect === 'area' ? (body) => body.touches.includes(prism) : undefined),
  );
  return { cover: thatAre('cover'), difficult: thatAre('difficult'), screens };
});

export const groundOf = (game: PlacedGame): Ground => groundIn(fieldOf(game), game);

export const isWhollyInCover = ({ cover }: Ground, body: Body): boolean =>
  body.within.some((prism) => cover.includes(prism));

/** Outlines stand in for curves, so a base that is cut exactly in two may come out this much over. */
const HALF = 0.5005;

export function isMostlyInCover({ cover }: Ground, { touches, footprint }: Body): boolean {
  const rings = touches.filter((prism) => cover.includes(prism)).flatMap(({ region }) => wound(region));
  if (rings.length === 0) return false;
  const outline = outlineOf(footprint, 0.0005);
  return clipOutlines(rings, outline).reduce((sum, part) => sum + signedArea(part), 0) > HALF * areaOf(outline);
}
