import type { GamePiece, PlacedGame } from '../../game/game';
import { TERRAIN_NAMES } from '../../game/table/terrain';
import { nameOf } from '../../game/units/units';
import { listed } from '../../game/words/wording';
import { distanceToSegment, lineTouches } from '../../geometry/boundary';
import { isBlock } from '../../geometry/piece';
import type { Point } from '../../geometry/spaces';
import type { Doubt } from '../ruleset';
import { gameAt, leanOf, type Extreme } from './extreme-game';
import { ASPECTS, hasGuessedHeight, isGuessedIn, marginOf, pieceAt, type Aspect } from './extremes';
import { FRINGE, isAtEdge } from './standing';
import type { Trial } from './trial';

const MOST_SUSPECTS = 5;

type Cause = Pick<Doubt, 'text' | 'outline' | 'cure'>;

const replacing = (terrain: readonly GamePiece[], piece: GamePiece): GamePiece[] =>
  terrain.map((other) => (other.id === piece.id ? piece : other));

function apartFrom([from, to]: readonly [Point, Point], { footprint }: GamePiece): number {
  if (lineTouches(from, to, footprint)) return 0;
  return Math.min(...footprint[0]!.map((corner) => distanceToSegment(corner, from, to)));
}

function aboutPiece({ shooter, target }: Trial, piece: GamePiece, aspect: Aspect, slack: number): string {
  const name = `the ${TERRAIN_NAMES[piece.kind]}`;
  if (aspect === 'walls') return `Nobody has checked the walls of ${name}.`;
  if (aspect === 'height') return `The height of ${name} is the camera’s guess.`;
  const reach = marginOf(piece, slack) + (piece.kind === 'woods' ? FRINGE : 0);
  const isGround = !isBlock(piece) || piece.kind === 'hill';
  const unit = [target, shooter].find((one) => isGround && isAtEdge(one, piece, reach));
  return unit ? `${nameOf(unit)} is too near the edge of ${name} to tell.` : `The line grazes ${name}.`;
}

/**
 * Why the verdict is another at an extreme: the one piece near its `line` that changes it alone, or the models' heights,
 * or else the ruin without whose walls nothing would.
 */
export function blame(
  trial: Trial,
  guessed: readonly GamePiece[],
  line: readonly [Point, Point],
  extreme: Extreme,
): Cause {
  const { game, shooter, target } = trial;
  const [{ slack }, { terrain, units }] = [extreme, gameAt(game, extreme)];
  const suspects = guessed.toSorted((a, b) => apartFrom(line, a) - apartFrom(line, b));
  const changes = (change: Partial<PlacedGame>): boolean => trial.differsFrom(trial.in({ ...game, ...change }));
  const changesAs = (piece: GamePiece): boolean => changes({ terrain: replacing(game.terrain, piece) });
  const blamed = (piece: GamePiece, aspect: Aspect): Cause => ({
    text: aboutPiece(trial, piece, aspect, slack),
    outline: piece.footprint[0],
    cure: aspect === 'outline' ? undefined : { by: 'checking', piece: piece.id },
  });

  const culprit = suspects.slice(0, MOST_SUSPECTS).find((piece) => changesAs(terrain[game.terrain.indexOf(piece)]!));
  if (culprit) {
    const aspects = ASPECTS.filter((aspect) => isGuessedIn(culprit, aspect, slack)).reverse();
    const isEnough = (aspect: Aspect): boolean =>
      aspects.length === 1 || changesAs(pieceAt(game.terrain, culprit, leanOf(extreme, culprit), slack, [aspect]));
    return blamed(culprit, aspects.find(isEnough) ?? aspects[0]!);
  }
  const unmeasured = [shooter, target].filter(hasGuessedHeight);
  if (unmeasured.length > 0 && changes({ units }))
    return { text: `The height of ${listed(unmeasured.map(nameOf))} is the camera’s guess.` };
  const ruin = suspects.find(
    (piece) => isGuessedIn(piece, 'walls', slack) && !changes({ units, terrain: replacing(terrain, piece) }),
  );
  return ruin
    ? blamed(ruin, 'walls')
    : { text: 'The line is a narrow one, by several of the camera’s guesses together.' };
}
