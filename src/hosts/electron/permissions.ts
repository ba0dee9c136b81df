import { session, systemPreferences } from 'electron';

const NEEDED = new Set([
  'media',
  'fullscreen',
  'window-management',
  'screen-wake-lock',
  'loopback-network',
  'clipboard-sanitized-write',
]);

export function isOwn(address: string | undefined, appUrl: string): boolean {
  return address !== undefined && URL.canParse(address) && new URL(address).origin === new URL(appUrl).origin;
}

/** Only the app's own pages get permissions, and only those that they use: the camera, never the microphone. */
export function grantOwnPermissions(appUrl: string): void {
  const { defaultSession } = session;
  // The spell checker would download its dictionaries.
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.setSpellCheckerEnabled(false);
  defaultSession.setPermissionCheckHandler(
    (_contents, permission, origin, { mediaType }) =>
      NEEDED.has(permission) && isOwn(origin, appUrl) && mediaType !== 'audio',
  );
  defaultSession.setPermissionRequestHandler((_contents, permission, answer, details) => {
    const wantsAudio = 'mediaTypes' in details && details.mediaTypes?.includes('audio');
    const allowed = NEEDED.has(permission) && isOwn(details.requestingUrl, appUrl) && !wantsAudio;
    if (allowed && permission === 'media' && process.platform === 'darwin') {
      systemPreferences.askForMediaAccess('camera').then(answer, () => answer(false));
    } else answer(allowed);
  });
}
