import { BrowserWindow, type BrowserWindowConstructorOptions } from 'electron';
import { PROJECTOR_PAGE } from '../../protocol/pages';
import { offerEditMenu } from './context-menu';
import { isOwn } from './permissions';
import { keepOnProjector } from './projector-window';

const SAFE_WINDOW: BrowserWindowConstructorOptions = {
  backgroundColor: '#000000',
  autoHideMenuBar: true,
  // A window behind others must go on sending the camera's frames.
  webPreferences: {
    contextIsolation: true,
    sandbox: true,
    nodeIntegration: false,
    backgroundThrottling: false,
    spellcheck: false,
  },
};

function confine(window: BrowserWindow, appUrl: string): void {
  const { webContents } = window;
  webContents.on('will-navigate', (event) => {
    if (!isOwn(event.url, appUrl)) event.preventDefault();
  });
  webContents.setWindowOpenHandler(({ url }) =>
    isOwn(url, appUrl) ? { action: 'allow', overrideBrowserWindowOptions: SAFE_WINDOW } : { action: 'deny' },
  );
  webContents.on('did-create-window', (child, { url }) => {
    confine(child, appUrl);
    if (url.endsWith(PROJECTOR_PAGE)) keepOnProjector(child, window);
  });
  // All state is in the engine, so a page that dies loses nothing.
  webContents.on('render-process-gone', (_event, { reason }) => {
    console.error(`A Tablesight window's process ended: ${reason}`);
    if (reason === 'crashed' || reason === 'oom' || reason === 'killed') webContents.reload();
  });
}

export function openMainWindow(appUrl: string): BrowserWindow {
  const window = new BrowserWindow({
    ...SAFE_WINDOW,
    title: 'Tablesight',
    width: 1400,
    height: 900,
    minWidth: 800,
    minHeight: 560,
  });
  confine(window, appUrl);
  offerEditMenu(window);
  void window.loadURL(appUrl);
  return window;
}
