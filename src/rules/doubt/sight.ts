import type { GamePiece, PlacedGame, PlacedUnit } from '../../game/game';
import { TERRAIN_NAMES } from '../../game/table/terrain';
import { modelsOnTable, nameOf } from '../../game/units/units';
import { listed } from '../../game/words/wording';
import { distanceToBoundary, distanceToSegment, lineTouches } from '../../geometry/boundary';
import { centerOf } from '../../geometry/footprint';
import { median } from '../../geometry/median';
import { memoised } from '../../geometry/memoised';
import { circleGap } from '../../geometry/nearest';
import { isBlock } from '../../geometry/piece';
import { regionContains } from '../../geometry/region';
import { liesBetween } from '../../geometry/sight';
import type { Point } from '../../geometry/spaces';
import { circleOf } from '../referee/nearby';
import type { Control, Doubt, Finding, Verdict } from '../ruleset';
import {
  ASPECTS,
  circleOfPiece,
  hasGuessedHeight,
  isGuessedIn,
  marginOf,
  pieceAt,
  unitAt,
  type Aspect,
  type Lean,
} from './extremes';
import { allowsShot, type Trial } from './trial';

const BY_EYE = 'check by eye';

/** Inches. Models' errors are taken in steps of this, so that many verdicts share one prepared terrain. */
const SLACK_STEP = 0.05;
/** Inches from its outline within which a piece may count for a model, as the edge of a wood does. */
const FRINGE = 1;
const MOST_SUSPECTS = 5;

/** How far out a unit's models usually are. One whose place is a guess is a doubt of its own. */
const slackOf = memoised((unit: PlacedUnit): number => {
  const errors = modelsOnTable(unit).flatMap(({ uncertainty = 0, doubt }) => (doubt ? [] : uncertainty));
  return errors.length > 0 ? Math.ceil(median(errors) / SLACK_STEP - 0.25) * SLACK_STEP : 0;
});

/** The table at one extreme. More of a piece that the shooter stands in or on helps it, so those may lean otherwise. */
interface Extreme {
  readonly lean: Lean;
  readonly contrary: readonly GamePiece[];
}

const leanOf = ({ lean, contrary }: Extreme, piece: GamePiece): Lean =>
  contrary.includes(piece) ? (-lean as Lean) : lean;

function cached<T>(known: Map<string, T>, key: string, work: () => T): T {
  if (!known.has(key)) known.set(key, work());
  return known.get(key)!;
}

const terrainsBy = memoised((_terrain: readonly GamePiece[]) => new Map<string, GamePiece[]>());
const gamesBy = memoised((_game: PlacedGame) => new Map<string, PlacedGame>());

/** Rulesets keep what they prepare by the terrain and the game, so the very same ones are given each time. */
function gameAt(game: PlacedGame, extreme: Extreme, slack: number): PlacedGame {
  const terrains = terrainsBy(game.terrain);
  const all = (lean: Lean): GamePiece[] =>
    cached(terrains, `${slack} ${lean}`, () => game.terrain.map((piece) => pieceAt(game.terrain, piece, lean, slack)));
  const key = [slack, extreme.lean, ...extreme.contrary.map(({ id }) => id)].join(' ');
  return cached(gamesBy(game), key, () => ({
    ...game,
    terrain:
      extreme.contrary.length === 0
        ? all(extreme.lean)
        : cached(terrains, key, () => game.terrain.map((piece, i) => all(leanOf(extreme, piece))[i]!)),
    units: game.units.map((unit) => unitAt(unit, -extreme.lean as Lean)),
  }));
}

const isAtEdge = (unit: PlacedUnit, piece: GamePiece, within: number): boolean =>
  circleGap(circleOf(unit), circleOfPiece(piece)) <= within &&
  modelsOnTable(unit).some(({ footprint }) => distanceToBoundary(footprint, piece.footprint, within + 1) <= within);

function isUnderfoot(unit: PlacedUnit, piece: GamePiece, slack: number): boolean {
  if (piece.kind === 'wall' || circleGap(circleOf(unit), circleOfPiece(piece)) > marginOf(piece, slack)) return false;
  const standsOn = modelsOnTable(unit).some(({ footprint }) => regionContains(piece.footprint, centerOf(footprint)));
  return piece.kind === 'building' ? standsOn : standsOn || isAtEdge(unit, piece, marginOf(piece, slack));
}

const controlOf = ({ topic, ...control }: Finding): Control => control;

/** The rulings on which the verdicts disagree, and so those among which the players are to choose. */
function choicesAmong(verdicts: readonly Verdict[]): Finding[][] {
  const kinds = Math.max(...verdicts.map(({ findings = [] }) => findings.length));
  return Array.from({ length: kinds }, (_, kind) => {
    const said = verdicts.flatMap(({ findings }) => findings?.[kind] ?? []);
    return said.filter(({ label }, i) => said.findIndex((one) => one.label === label) === i);
  }).filter(({ length }) => length > 1);
}

/** What the players would check to choose between a verdict and the `others` that it may be. */
export function byEye({ verdict }: Trial, others: readonly Verdict[]): Pick<Doubt, 'line' | 'controls'> {
  const both = [verdict, ...others];
  const choices = choicesAmong(both);
  // Sight comes first. Where a unit stands may then take a second tap.
  return { line: (both.find(allowsShot) ?? verdict).sightLine, controls: choices[0]?.map(controlOf) ?? [] };
}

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

/** The one guess that changes the verdict by itself, or else the ruin without whose walls none would. */
function blame(trial: Trial, suspects: readonly GamePiece[], extreme: Extreme, slack: number): Omit<Doubt, 'tag'> {
  const { game, shooter, target } = trial;
  const changes = (change: Partial<PlacedGame>): boolean => trial.differsFrom(trial.in({ ...game, ...change }));
  const blamed = (piece: GamePiece, aspect: Aspect): Omit<Doubt, 'tag'> => ({
    text: aboutPiece(trial, piece, aspect, slack),
    outline: piece.footprint[0],
    cure: aspect === 'outline' ? undefined : { by: 'checking', piece: piece.id },
  });
  for (const piece of suspects.slice(0, MOST_SUSPECTS)) {
    const aspect = ASPECTS.toReversed().find((one) => {
      if (!isGuessedIn(piece, one, slack)) return false;
      const varied = pieceAt(game.terrain, piece, leanOf(extreme, piece), slack, [one]);
      return changes({ terrain: game.terrain.map((other) => (other === piece ? varied : other)) });
    });
    if (aspect) return blamed(piece, aspect);
  }
  const unmeasured = [shooter, target].filter(hasGuessedHeight);
  const units = game.units.map((unit) => unitAt(unit, -extreme.lean as Lean));
  if (unmeasured.length > 0 && changes({ units }))
    return { text: `The height of ${listed(unmeasured.map(nameOf))} is the camera’s guess.` };
  const { terrain } = gameAt(game, extreme, slack);
  const isNeeded = (piece: GamePiece): boolean =>
    !changes({ units, terrain: terrain.map((other) => (other.id === piece.id ? piece : other)) });
  const ruin = suspects.find((piece) => isGuessedIn(piece, 'walls', slack) && isNeeded(piece));
  if (ruin) return blamed(ruin, 'walls');
  return { text: 'The line is a narrow one, by several of the camera’s guesses together.' };
}

/** More terrain only ever hides more, unless a unit may be in or on it. So one extreme is often not worth trying. */
function leansFor({ shooter, target, verdict }: Trial, guessed: readonly GamePiece[], slack: number): Lean[] {
  const mayHold = (piece: GamePiece): boolean =>
    [shooter, target].some((unit) => {
      const margin = marginOf(piece, slack);
      if (piece.kind === 'hill' || piece.kind === 'building') return isUnderfoot(unit, piece, slack);
      return isAtEdge(unit, piece, margin + (piece.kind === 'ruin' ? 0 : FRINGE));
    });
  return !allowsShot(verdict) && !guessed.some(mayHold) ? [-1] : [1, -1];
}

/** Whether guesses at outlines, walls and heights, or the models' own error among them, could change what is seen. */
export function doubtOnSight(trial: Trial): Doubt[] {
  const { game, shooter, target, verdict } = trial;
  const slack = Math.max(slackOf(shooter), slackOf(target));
  const near = game.terrain.filter((piece) => {
    const { center, radius } = circleOfPiece(piece);
    const fringed = { center, radius: radius + FRINGE + marginOf(piece, slack) };
    return liesBetween(fringed, circleOf(shooter), circleOf(target));
  });
  const guessed = near.filter((piece) => ASPECTS.some((aspect) => isGuessedIn(piece, aspect, slack)));
  if (guessed.length === 0 && ![shooter, target].some(hasGuessedHeight)) return [];

  const underfoot = guessed.filter((piece) => isUnderfoot(shooter, piece, slack));
  const leans = leansFor(trial, guessed, slack);
  const extremes = (underfoot.length > 0 && underfoot.length < guessed.length ? [[], underfoot] : [[]])
    .flatMap((contrary) => leans.map((lean): Extreme => ({ lean, contrary })))
    .map((extreme) => ({ extreme, other: trial.in(gameAt(game, extreme, slack)) }));
  const changed = extremes.filter(({ other }) => trial.differsFrom(other));
  if (changed[0]) {
    const others = changed.map(({ other }) => other.verdict);
    const check = byEye(trial, others);
    const suspects = guessed.toSorted((a, b) => apartFrom(check.line!, a) - apartFrom(check.line!, b));
    const cause = blame(trial, suspects, changed[0].extreme, slack);
    return [{ tag: BY_EYE, ...check, ...cause, text: `${cause.text} It could be: ${others[0]!.headline}.` }];
  }
  const choices = allowsShot(verdict) ? choicesAmong([verdict, ...extremes.map(({ other }) => other.verdict)]) : [];
  const text = `Check by eye ${listed([...new Set(choices.map(([first]) => first!.topic))])}.`;
  return choices.length > 0 ? [{ tag: BY_EYE, minor: true, text, controls: choices.flat().map(controlOf) }] : [];
}
