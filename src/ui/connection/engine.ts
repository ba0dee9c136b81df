import { useSyncExternalStore } from 'react';
import { useSyncExternalStoreWithSelector } from 'use-sync-external-store/with-selector';
import { isSame } from '../../game/history/patch';
import type { Role } from '../../protocol/messages';
import { PROJECTOR_PAGE, STREAM_PAGES } from '../../protocol/pages';
import type { HostState, TableState } from '../../protocol/state';
import { showToast } from '../widgets/Toasts';
import { EngineClient, type Connection, type Pressed } from './client';
import type { Command } from './commands';
import { DROPPED } from './outbox';

const [, side, token] = /^#(near|far)=(.*)$/.exec(location.hash) ?? [];

function roleAt({ hash, hostname }: Location): Role {
  if (side || !['127.0.0.1', 'localhost'].includes(hostname)) return 'player';
  if (Object.values<string>(STREAM_PAGES).includes(hash)) return 'viewer';
  return hash === PROJECTOR_PAGE ? 'projector' : 'host';
}

/** A page has one connection, and one role, for as long as it is open. */
export const client = new EngineClient(roleAt(location), token);
export const isHost = client.role === 'host';
/** This screen's player stands at the table's top edge. */
export const isFarSide = side === 'far';

/** The present state, for a handler. What is drawn must come from a selector. */
export const now = (): TableState & HostState => client.state!;

/** Resolves to whether the command was carried out. A refusal is shown to the player. */
export async function send(command: Command, pressed?: Pressed): Promise<boolean> {
  const { refusal } = await client.request(command, pressed);
  if (refusal && refusal.code !== DROPPED) showToast(refusal.message);
  return !refusal;
}

/** Gives plain data. It may not give the whole state or the whole game, since those change with every update. */
export type Selector<State, Part> = (
  state: State,
) => Part & (Part extends TableState | TableState['play'] ? never : unknown);

/** A selector of some fields, as in `useTable(pick('view', 'trust'))`. */
export const pick =
  <State, Key extends keyof State>(...keys: Key[]) =>
  (state: State): Pick<State, Key> =>
    Object.fromEntries(keys.map((key) => [key, state[key]])) as Pick<State, Key>;

/**
 * For the host's own windows only. The component renders again when the part's contents change, which is quick to tell,
 * since an update shares all that it leaves alone.
 */
export function useHost<Part>(select: Selector<TableState & HostState, Part>): Part {
  return useSyncExternalStoreWithSelector(client.subscribe, now, undefined, select, isSame);
}

export const useTable: <Part>(select: Selector<TableState, Part>) => Part = useHost;

export const useConnection = (): Connection => useSyncExternalStore(client.subscribe, () => client.connection);
