// Electron's own objects are mocked here: this tests the host's logic, not Electron.
import { EventEmitter } from 'node:events';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { scratchFolder } from '../../../test/support/app';

const APP = 'http://127.0.0.1:4242/';
const LAPTOP = { id: 1, label: 'Built-in', bounds: { x: 0, y: 0, width: 1440, height: 900 } };
const PROJECTOR = { id: 2, label: 'Beamer', bounds: { x: 1440, y: 0, width: 1920, height: 1080 } };
const emitter = (names, more = {}) =>
  Object.assign(new EventEmitter(), Object.fromEntries(names.map((name) => [name, vi.fn()])), more);
const newWindow = (options, bounds = LAPTOP.bounds) =>
  emitter(['loadURL', 'setFullScreen', 'hide', 'showInactive', 'setBounds', 'isMinimized', 'focus'], {
    options,
    getBounds: () => bounds,
    isFullScreen: () => true,
    webContents: emitter(['setWindowOpenHandler', 'reload']),
  });

let electron, windows, host, startWebHost;
beforeEach(() => {
  vi.resetModules();
  vi.stubEnv('TABLESIGHT_DATA', scratchFolder());
  [windows, host] = [[], { url: APP, close: vi.fn(async () => undefined) }];
  startWebHost = vi.fn(async () => host);
  const permissions = ['setPermissionCheckHandler', 'setPermissionRequestHandler'];
  electron = {
    app: emitter(['setName', 'setPath', 'whenReady', 'quit', 'exit'], { requestSingleInstanceLock: () => true }),
    Menu: { buildFromTemplate: vi.fn(() => ({ popup: vi.fn() })) },
    net: { fetch: vi.fn() },
    dialog: { showErrorBox: vi.fn() },
    session: { defaultSession: emitter([...permissions, 'setSpellCheckerLanguages', 'setSpellCheckerEnabled']) },
    screen: emitter([], { getDisplayMatching: ({ x }) => (x < 1440 ? LAPTOP : PROJECTOR) }),
    powerSaveBlocker: { start: vi.fn(() => 7), stop: vi.fn() },
    systemPreferences: { askForMediaAccess: async () => true },
    utilityProcess: { fork: vi.fn(() => emitter(['postMessage', 'kill'])) },
    BrowserWindow: function (options) {
      return windows[windows.push(newWindow(options)) - 1];
    },
  };
  vi.doMock('electron', () => electron);
  vi.doMock('../web/web-host', () => ({ startWebHost }));
});

async function launch() {
  await import('./main');
  await vi.waitFor(() => expect(windows).toHaveLength(1));
  return windows[0];
}

describe('the Electron host', () => {
  it('opens the app in a sandboxed window that cannot leave it', async () => {
    const { options, loadURL, webContents } = await launch();
    expect(options.webPreferences).toMatchObject({ contextIsolation: true, sandbox: true, nodeIntegration: false });
    expect(loadURL).toHaveBeenCalledWith(APP);
    const [[openWindow]] = webContents.setWindowOpenHandler.mock.calls;
    for (const url of ['https://other.example/', 'file:///', 'http://127.0.0.1:4243/', `${APP}#projector`]) {
      const [preventDefault, own] = [vi.fn(), url.startsWith(APP)];
      webContents.emit('will-navigate', { url, preventDefault });
      expect(preventDefault).toHaveBeenCalledTimes(own ? 0 : 1);
      expect(openWindow({ url }).action).toBe(own ? 'allow' : 'deny');
    }
  });

  it('grants the camera to its own pages, and nothing else', async () => {
    await launch();
    const [[request]] = electron.session.defaultSession.setPermissionRequestHandler.mock.calls;
    const ask = (permission, details) => new Promise((resolve) => request({}, permission, resolve, details));
    expect(await ask('media', { requestingUrl: APP, mediaTypes: ['video'] })).toBe(true);
    expect(await ask('media', { requestingUrl: APP, mediaTypes: ['video', 'audio'] })).toBe(false);
    expect(await ask('media', { requestingUrl: 'https://other.example/', mediaTypes: ['video'] })).toBe(false);
    expect(await ask('geolocation', { requestingUrl: APP })).toBe(false);
  });

  it('fills the projector, keeps the machine awake, and survives the projector being unplugged', async () => {
    const [main, window] = [await launch(), newWindow({}, PROJECTOR.bounds)];
    main.webContents.emit('did-create-window', window, { url: `${APP}#projector` });
    expect(window.setFullScreen).toHaveBeenLastCalledWith(true);
    expect(electron.powerSaveBlocker.start).toHaveBeenCalledWith('prevent-display-sleep');

    electron.screen.emit('display-removed', {}, PROJECTOR);
    expect(window.setFullScreen).toHaveBeenLastCalledWith(false);
    expect(window.hide).not.toHaveBeenCalled();
    window.emit('leave-full-screen');
    expect(window.hide).toHaveBeenCalledOnce();
    electron.screen.emit('display-added', {}, { ...PROJECTOR, id: 3, label: 'Television' });
    expect(window.showInactive).not.toHaveBeenCalled();
    electron.screen.emit('display-added', {}, { ...PROJECTOR, id: 4 });
    expect(window.setBounds).toHaveBeenCalledWith(PROJECTOR.bounds);
    expect(window.setFullScreen).toHaveBeenLastCalledWith(true);

    // A loose cable: the projector is back before the window has left full screen.
    electron.screen.emit('display-removed', {}, { ...PROJECTOR, id: 4 });
    electron.screen.emit('display-added', {}, PROJECTOR);
    expect(window.setFullScreen).toHaveBeenLastCalledWith(false);
    window.emit('leave-full-screen');
    expect(window.setFullScreen).toHaveBeenLastCalledWith(true);
    expect(window.hide).toHaveBeenCalledOnce();

    window.emit('closed');
    expect(electron.powerSaveBlocker.stop).toHaveBeenCalledWith(7);
    expect(electron.screen.eventNames()).toEqual([]);
  });

  it('runs vision in a utility process, and ends one that is still starting', async () => {
    await launch();
    const listeners = { message: vi.fn(), exit: vi.fn() };
    const vision = startWebHost.mock.calls[0][0].spawnVision(listeners);
    const child = electron.utilityProcess.fork.mock.results[0].value;
    child.emit('message', 'news');
    expect(listeners.message).toHaveBeenCalledWith('news');
    vision.kill();
    child.emit('spawn');
    expect(child.kill).toHaveBeenCalledTimes(2);
  });

  it('outlives a fatal error in a utility process', async () => {
    await launch();
    const [logged, exit] = [vi.spyOn(console, 'error').mockImplementation(() => undefined), vi.fn()];
    startWebHost.mock.calls[0][0].spawnSurvey({ message: vi.fn(), exit });
    const child = electron.utilityProcess.fork.mock.results[0].value;
    child.emit('error', 'FatalError', 'heap', '{}');
    child.emit('exit', 1);
    expect(logged).toHaveBeenLastCalledWith('Tablesight survey ended: FatalError at heap');
    expect(exit).toHaveBeenCalledOnce();
  });

  it('offers Paste on a right-click in a field, Copy on chosen text, and nothing on the table', async () => {
    const { webContents } = await launch();
    const editFlags = { canCut: false, canCopy: true, canPaste: true, canSelectAll: true };
    for (const [isEditable, selectionText] of [
      [true, ''],
      [false, 'Scouts'],
      [false, ''],
    ])
      webContents.emit('context-menu', {}, { isEditable, selectionText, editFlags });
    const { calls, results } = electron.Menu.buildFromTemplate.mock;
    expect(calls.map(([items]) => items.flatMap(({ role, enabled }) => (enabled ? role : [])))).toEqual([
      ['copy', 'paste', 'selectAll'],
      ['copy'],
    ]);
    expect(results[0].value.popup).toHaveBeenCalledOnce();
  });

  it('fetches the weights through Chromium’s network', async () => {
    await launch();
    const headers = { range: 'bytes=5-' };
    startWebHost.mock.calls[0][0].download(APP, { headers });
    expect(electron.net.fetch).toHaveBeenCalledWith(APP, { headers, cache: 'no-store' });
  });

  it('says what it could not save before it quits', async () => {
    await launch();
    host.close.mockRejectedValue(new Error('The last changes to the game are not saved.'));
    electron.app.emit('will-quit', { preventDefault: vi.fn() });
    await vi.waitFor(() => expect(electron.app.exit).toHaveBeenCalled());
    expect(electron.dialog.showErrorBox).toHaveBeenCalledWith(
      'Tablesight could not save',
      'The last changes to the game are not saved.',
    );
  });

  it('saves the game before it quits', async () => {
    await launch();
    let saved;
    host.close.mockReturnValue(new Promise((resolve) => (saved = resolve)));
    const preventDefault = vi.fn();
    electron.app.emit('will-quit', { preventDefault });
    expect(preventDefault).toHaveBeenCalled();
    expect(electron.app.exit).not.toHaveBeenCalled();
    saved();
    await vi.waitFor(() => expect(electron.app.exit).toHaveBeenCalledWith(0));
  });

  it('shows why it cannot start, and exits with an error', async () => {
    vi.spyOn(console, 'error').mockImplementation(() => undefined);
    startWebHost.mockRejectedValue(new Error('Tablesight is already running'));
    await import('./main');
    await vi.waitFor(() => expect(electron.app.exit).toHaveBeenCalledWith(1));
    expect(electron.dialog.showErrorBox).toHaveBeenCalledWith(
      'Tablesight cannot start',
      'Tablesight is already running',
    );
  });
});
