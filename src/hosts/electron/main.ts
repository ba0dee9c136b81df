import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { app, dialog, net } from 'electron';
import { messageOf } from '../../protocol/refusal';
import { defaultDataFolder, defaultModelsFolder } from '../../storage/disk/locations';
import { startWebHost } from '../web/web-host';
import { grantOwnPermissions } from './permissions';
import { spawnUtilitySurvey, spawnUtilityVision } from './utility-vision';
import { openMainWindow } from './windows';

async function start(): Promise<void> {
  await app.whenReady();
  const { TABLESIGHT_PORT: port, TABLESIGHT_SHARE_ON: shareOn } = process.env;
  const host = await startWebHost({
    dataFolder: defaultDataFolder(),
    modelsFolder: defaultModelsFolder(),
    port: port ? Number(port) : undefined,
    shareOn,
    spawnVision: spawnUtilityVision,
    spawnSurvey: spawnUtilitySurvey,
    // Chromium's network follows the system's proxy settings and certificates.
    download: (address, options) => net.fetch(address, { ...options, cache: 'no-store' }),
  });
  grantOwnPermissions(host.url);
  const window = openMainWindow(host.url);

  window.on('closed', () => app.quit());
  app.on('second-instance', () => {
    if (window.isMinimized()) window.restore();
    window.focus();
  });
  // The game's last save must reach the disk before the process ends.
  app.once('will-quit', (event) => {
    event.preventDefault();
    void host
      .close()
      .catch((error: unknown) => dialog.showErrorBox('Tablesight could not save', messageOf(error)))
      .finally(() => app.exit(0));
  });
}

/** Each data folder has a browser profile, and so a single-instance lock, of its own. */
function chooseProfile(): void {
  const profile = resolve(defaultDataFolder(), 'window');
  try {
    mkdirSync(profile, { recursive: true });
    app.setPath('userData', profile);
  } catch {
    // Electron's own profile will do; the engine reports the folder when it first saves.
  }
}

app.setName('Tablesight');
chooseProfile();
if (app.requestSingleInstanceLock()) {
  // Not awaited: Electron becomes ready only after this module has finished loading.
  start().catch((error: unknown) => {
    console.error(error);
    dialog.showErrorBox('Tablesight cannot start', messageOf(error));
    app.exit(1);
  });
} else app.quit();
