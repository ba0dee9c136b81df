import { Engine, type EngineOptions } from '../../engine/engine';
import { MAX_GAME_BYTES } from '../../protocol/kept-games';
import { lockFolder } from '../../storage/disk/folder-lock';
import { shippedPath } from '../../storage/disk/locations';
import { checkSaved } from '../../storage/disk/saves';
import { PhoneLinkFile } from '../../storage/rig/phone-link';
import { UI_FOLDER } from '../built-files';
import { keepHeapLean } from '../lean-heap';
import { openDoorOnPort, openDoorOrAnyPort, type DoorRules } from './door';
import { Hub } from './hub';
import { folderAt } from './pages';
import { PhoneDoor } from './sharing';

const USUAL_PORT = 4242;
/** The largest file, in base64. */
const MAX_HOST_MESSAGE_BYTES = 1.4 * MAX_GAME_BYTES;

export interface WebHostOptions extends EngineOptions {
  /** 0 takes any free port. Left out, the usual port is tried first. */
  readonly port?: number;
  /** The one address that phones may join on, once the host allows it; all of the machine's if left out. */
  readonly shareOn?: string;
}

export interface WebHost {
  readonly url: string;
  /** Rejects, with one line for the player, if something could not be saved. */
  close(): Promise<void>;
}

/** Starts an engine and serves the app on loopback. Electron's windows load this same address. */
export async function startWebHost(options: WebHostOptions): Promise<WebHost> {
  keepHeapLean();
  const ui = folderAt('', UI_FOLDER);
  const rules: DoorRules = {
    address: '127.0.0.1',
    port: options.port ?? USUAL_PORT,
    isOwnName: (hostname) => hostname === '127.0.0.1' || hostname === 'localhost',
    roleOf: (query) => (['viewer', 'projector'] as const).find((role) => query.has(role)) ?? 'host',
    maxMessageBytes: MAX_HOST_MESSAGE_BYTES,
    maxSockets: 64,
    folders: [folderAt('/demo', shippedPath('demo', 'frames')), folderAt('/print', shippedPath('calibration')), ui],
  };
  // The lock records the address, so the door opens first and early visitors wait for the engine.
  let hubIsReady: (hub: Hub) => void = () => undefined;
  const ready = new Promise<Hub>((resolve) => (hubIsReady = resolve));
  const door = await (options.port === undefined ? openDoorOrAnyPort : openDoorOnPort)(rules, () => ready);
  const url = `http://127.0.0.1:${door.port}/`;
  try {
    const unlock = await lockFolder(options.dataFolder, url);
    const engine = await Engine.open(options);
    const warn = (message: string | undefined): void => engine.notify('phones', message);
    const phones = new PhoneDoor(ui, new PhoneLinkFile(options.dataFolder), warn, options.shareOn);
    const hub = new Hub(engine, phones);
    await phones.resume(hub);
    hubIsReady(hub);
    const close = async (): Promise<void> => {
      await door.close();
      await hub.close();
      const unsaved = [await phones.close(), await engine.close()];
      await unlock();
      checkSaved(unsaved.flat());
    };
    return { url, close };
  } catch (error) {
    await door.close();
    throw error;
  }
}
