import { joinersOf } from '../../game/units/detach';
import type { PlacedGame, PlacedUnit } from '../../game/game';
import { findUnit, isWipedOut, nameOf, sameSide } from '../../game/units/units';
import type { Button } from '../screens/play-state';
import { hasKeyword } from '../../rules/kit/keywords';

const friendsOf = (game: PlacedGame, unit: PlacedUnit): PlacedUnit[] =>
  game.units.filter((other) => other.id !== unit.id && sameSide(other, unit) && !isWipedOut(other));

const sizeOf = (unit: PlacedUnit): number => unit.size ?? unit.models.length;
const isTransport = (unit: PlacedUnit): boolean => hasKeyword(unit, 'transport');
const isHull = ({ base, models }: PlacedUnit): boolean =>
  base?.shape === 'hull' || models[0]?.footprint.shape === 'polygon';
const isMachine = (unit: PlacedUnit): boolean => isHull(unit) || isTransport(unit) || hasKeyword(unit, 'vehicle');

/** Many lists give no keywords. If a side's name no transport, any hull that it does not call a Vehicle may be one. */
function transportsFor(game: PlacedGame, unit: PlacedUnit): PlacedUnit[] {
  if (isHull(unit) || isTransport(unit)) return [];
  const friends = friendsOf(game, unit).filter(({ aboard }) => !aboard);
  return friends.filter(friends.some(isTransport) ? isTransport : (one) => isHull(one) && !hasKeyword(one, 'vehicle'));
}

/** The ways for a unit to leave the table, short of being destroyed. */
export const leavingButtons = (game: PlacedGame, unit: PlacedUnit): Button[] => [
  ...transportsFor(game, unit)
    .filter(({ id }) => id !== unit.aboard)
    .map((transport): Button => {
      const command = { type: 'withdraw', unit: unit.id, aboard: transport.id } as const;
      return { label: `Aboard ${nameOf(transport)}`, command };
    }),
  ...(unit.models.length > 0 || unit.aboard
    ? [{ label: 'Into reserve', command: { type: 'withdraw', unit: unit.id } } as const]
    : []),
];

function hostsFor(game: PlacedGame, unit: PlacedUnit): PlacedUnit[] {
  const leads = ['character', 'leader', 'hero'].some((word) => hasKeyword(unit, word)) || sizeOf(unit) === 1;
  if (!leads || isMachine(unit)) return [];
  const isHere = ({ models }: PlacedUnit): boolean => models.length > 0;
  return friendsOf(game, unit).filter((other) => sizeOf(other) > 1 && isHere(other) === isHere(unit));
}

/** Attaching and detaching leaders, boarding and going into reserve. They are folded away until asked for. */
export function regroupingButtons(game: PlacedGame, unit: PlacedUnit): Button[] {
  if (isWipedOut(unit)) return [];
  const buttons: Button[] = [
    ...hostsFor(game, unit).map((host): Button => {
      return { label: nameOf(host), group: 'Attach to', command: { type: 'attach', unit: unit.id, to: host.id } };
    }),
    ...joinersOf(unit).map((group): Button => {
      return { label: group, group: 'Detach', command: { type: 'detach', unit: unit.id, group } };
    }),
    ...leavingButtons(game, unit).map((button) => ({ ...button, group: 'Off the table' })),
  ];
  return buttons.map((button) => ({ ...button, weight: 'rare' }));
}

/** Where a unit with no models on the table is. */
export function whereabouts(game: PlacedGame, unit: PlacedUnit): string {
  const transport = findUnit(game, unit.aboard);
  if (isWipedOut(unit)) return 'It is wiped out.';
  if (unit.models.length > 0) return 'It is not on the table.';
  const place = !transport
    ? 'In reserve'
    : `Aboard ${nameOf(transport)}${isWipedOut(transport) ? ', which is wiped out' : ''}`;
  return `${place}. Set its models down, and the app asks whose they are.`;
}

export const passengersOf = (game: PlacedGame, unit: PlacedUnit): string[] =>
  game.units.filter(({ aboard }) => aboard === unit.id).map(nameOf);
