import { PROJECTOR_PAGE } from '../../protocol/pages';

/** The parts of the Window Management API that are used here; Chromium and Electron have it. */
export interface Display {
  readonly label: string;
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}
export interface Displays extends EventTarget {
  readonly screens: readonly Display[];
  readonly currentScreen: Display;
}

/** Undefined with a single display, or when the browser may not tell. */
export async function getDisplays(): Promise<Displays | undefined> {
  const { getScreenDetails, screen } = window as {
    getScreenDetails?: () => Promise<Displays>;
    screen: { isExtended?: boolean };
  };
  return screen.isExtended ? getScreenDetails?.call(window).catch(() => undefined) : undefined;
}

export const nameOf = ({ label, width, height }: Display): string => `${label || 'Display'} (${width} × ${height})`;

let opened: Window | null = null;

/** Opens the projector window afresh. False if the browser blocked it. */
export function openProjector(display?: Display): boolean {
  const { left, top, width, height } = display ?? { left: 80, top: 80, width: 1280, height: 720 };
  opened?.close();
  opened = open(`/${PROJECTOR_PAGE}`, '_blank', `popup,left=${left},top=${top},width=${width},height=${height}`);
  return opened !== null;
}
