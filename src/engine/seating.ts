import type { LastSeen } from '../game/board/miniature';
import { standsOnTable } from '../game/history/restart';
import { changesNothing, resizing, type Carry } from '../game/table/carry';
import { sizeText } from '../game/table/layout';
import type { TableSize } from '../geometry/spaces';
import type { Match } from '../play/match';

export interface Seating {
  /** The game is on another table, and must wait for the players' word. */
  readonly isStranger: boolean;
  /** The way that the game has just gone, from this table's earlier inches. */
  readonly carried?: Carry;
  /** Where the tracker is to look for the game's models. */
  readonly saved: readonly LastSeen[];
}

/** Puts a match on a table. Without a `carry` from its earlier marks, corners go to corners. */
export function seat(match: Match, id: string | undefined, size: TableSize | undefined, carry?: Carry): Seating {
  const [game, ownId] = [match.game.value, match.tableId.value];
  if (id === undefined || !size) return { isStranger: false, saved: ownId === undefined ? match.tracksToFind : [] };
  if (ownId !== id) {
    if (ownId !== undefined && standsOnTable(game)) return { isStranger: true, saved: [] };
    match.tableId.value = id;
    return { isStranger: false, saved: ownId === undefined ? match.tracksToFind : [] };
  }
  const carried = carry ?? resizing(game.table, size);
  if (changesNothing(carried)) return { isStranger: false, saved: match.tracksToFind };
  match.carry(carried);
  return { isStranger: false, carried, saved: match.tracksToFind };
}

/** What the host is told of new inches; undefined if nothing was in the old. `cures` are for what could not be carried. */
export function newsOfCarry(
  size: TableSize,
  came: { game: boolean; projector: boolean },
  cures: string[],
): string | undefined {
  const things = [
    came.game && 'the game’s terrain, objectives, zones and models',
    came.projector && 'the projector’s alignment',
  ].filter(Boolean);
  const sentences = [
    things.length > 0 && `Carried along: ${things.join('; ')}.`,
    came.game && 'Heights are as they were.',
    ...cures,
  ].filter(Boolean);
  return sentences.length > 0 ? [`The table is marked anew, at ${sizeText(size)}.`, ...sentences].join(' ') : undefined;
}
