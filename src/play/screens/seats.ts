// Nobody tells the app where the players stand. Each is taken to be at the edge that their army started from.
import type { PlacedGame } from '../../game/game';
import { boardAt, momentAt, type Entry, type Journal } from '../../game/history/journal';
import { sameSide } from '../../game/units/units';
import { centerOf } from '../../geometry/footprint';
import { polygonCentroid } from '../../geometry/polygon';
import type { Point } from '../../geometry/spaces';
import { average, subtract } from '../../geometry/vector';
import type { Edge } from '../../overlay/shapes';
import { natureOf } from '../commands';

/** Armies in opposite corners belong to players at the top and the bottom. */
const SIDEWAYS = 1.5;

function edgeAmong(
  { table }: PlacedGame,
  side: string,
  places: readonly { side: string; at: Point }[],
): Edge | undefined {
  const [own, others] = [true, false].map((isOwn) =>
    places.filter((place) => sameSide(place, { side }) === isOwn).map(({ at }) => at),
  ) as [Point[], Point[]];
  if (own.length === 0 || others.length === 0) return undefined;
  const [dx, dy] = subtract(average(own), average(others));
  if (Math.abs(dx) / table.width > (SIDEWAYS * Math.abs(dy)) / table.depth) return dx < 0 ? 'left' : 'right';
  return dy < 0 ? 'top' : 'bottom';
}

const modelsIn = ({ units }: PlacedGame): { side: string; at: Point }[] =>
  units.flatMap(({ side, models }) => models.map(({ footprint }) => ({ side, at: centerOf(footprint) })));

const deployments = new WeakMap<Entry, PlacedGame>();

/** The game just before its first action of play; undefined until then. */
function deploymentIn(journal: Journal): PlacedGame | undefined {
  const count = journal.entries.findIndex((entry) => natureOf(entry) === 'play');
  const first = journal.entries[count];
  if (first && !deployments.has(first)) deployments.set(first, boardAt(momentAt(journal, count)).game);
  return first && deployments.get(first);
}

/** By the deployment zones, or else by where the armies were deployed, so that it holds when they have crossed. */
export function edgeOfSide(journal: Journal, game: PlacedGame, side: string): Edge | undefined {
  const zones = game.zones.flatMap(({ side, region }) => (side ? { side, at: polygonCentroid(region[0]!) } : []));
  const deployed = deploymentIn(journal);
  return (
    edgeAmong(game, side, zones) ??
    (deployed && edgeAmong(deployed, side, modelsIn(deployed))) ??
    edgeAmong(game, side, modelsIn(game))
  );
}
