import { powerSaveBlocker, screen, type BrowserWindow, type Display } from 'electron';

/**
 * The page opens the projector window on the display that the player chose. This makes it fill that display, keeps the
 * machine awake, and hides it while the projector is unplugged, or it would land on top of the main window.
 */
export function keepOnProjector(window: BrowserWindow, main: BrowserWindow): void {
  const awake = powerSaveBlocker.start('prevent-display-sleep');
  window.on('closed', () => powerSaveBlocker.stop(awake));
  let home = screen.getDisplayMatching(window.getBounds());
  if (home.id === screen.getDisplayMatching(main.getBounds()).id) return;
  let unplugged = false;

  const onRemoved = (_event: unknown, display: Display): void => {
    if (display.id !== home.id) return;
    unplugged = true;
    window.setFullScreen(false);
    window.hide();
  };
  // Systems may give a display a new id when it returns, but it keeps its name.
  const onAdded = (_event: unknown, display: Display): void => {
    if (!unplugged || (display.id !== home.id && display.label !== home.label)) return;
    [home, unplugged] = [display, false];
    window.setBounds(display.bounds);
    window.showInactive();
    window.setFullScreen(true);
  };
  screen.on('display-removed', onRemoved);
  screen.on('display-added', onAdded);
  window.on('closed', () => {
    screen.off('display-removed', onRemoved);
    screen.off('display-added', onAdded);
  });
  window.setFullScreen(true);
}
