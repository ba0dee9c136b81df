import { createContext, useContext, useMemo, useSyncExternalStore, type ReactNode } from 'react';
import { useSyncExternalStoreWithSelector } from 'use-sync-external-store/with-selector';
import { isSame } from '../../game/history/patch';
import type { Command } from './commands';
import type { Role } from '../../protocol/messages';
import type { HostState, TableState } from '../../protocol/state';
import { Spinner } from '../widgets/Spinner';
import { showToast } from '../widgets/Toasts';
import type { Connection, EngineClient, Pressed, Side } from './client';
import { DROPPED } from './outbox';
import { TapNews } from './TapNews';

export interface EngineHandle {
  readonly role: Role;
  readonly isHost: boolean;
  /** The edge of the table that this screen's player stands at. */
  readonly side: Side;
  /** Resolves to whether the command was carried out. A refusal is shown to the player. */
  send(command: Command, pressed?: Pressed): Promise<boolean>;
  /** The present state, for a handler. What is drawn must come from a selector. */
  now(): TableState & HostState;
  readonly client: EngineClient;
}

const EngineContext = createContext<EngineHandle | undefined>(undefined);

export const useEngine = (): EngineHandle => useContext(EngineContext)!;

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
  const { client, now } = useEngine();
  return useSyncExternalStoreWithSelector(client.subscribe, now, undefined, select, isSame);
}

export const useTable: <Part>(select: Selector<TableState, Part>) => Part = useHost;

export function useConnection(): Connection {
  const { client } = useEngine();
  return useSyncExternalStore(client.subscribe, () => client.connection);
}

/** Shows its children once the engine's state has arrived. */
export function EngineProvider({ client, children }: { client: EngineClient; children: ReactNode }): ReactNode {
  const phase = useSyncExternalStore(client.subscribe, () =>
    client.connection === 'refused' ? 'refused' : client.state ? 'ready' : 'waiting',
  );
  const handle = useMemo((): EngineHandle => {
    const send = async (command: Command, pressed?: Pressed): Promise<boolean> => {
      const { refusal } = await client.request(command, pressed);
      if (refusal && refusal.code !== DROPPED) showToast(refusal.message);
      return !refusal;
    };
    const { role, side } = client;
    return { role, isHost: role === 'host', side, send, now: () => client.state!, client };
  }, [client]);

  if (phase === 'ready') {
    return (
      <EngineContext value={handle}>
        {children}
        <TapNews client={client} />
      </EngineContext>
    );
  }
  return (
    <main className="splash">
      {phase === 'refused' ? (
        <p role="alert">
          This link is not valid, or no longer: it ends with a new game, after 12 hours, or when the host revokes it.
          Scan the code under Phones on the host’s screen.
        </p>
      ) : (
        <Spinner>Connecting to Tablesight…</Spinner>
      )}
      <TapNews client={client} />
    </main>
  );
}
