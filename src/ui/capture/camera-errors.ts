export const NO_CAMERA = 'No camera was found. Plug one in and try again, or open a photo or the demo table.';

const MESSAGES: Record<string, string> = {
  NotFoundError: NO_CAMERA,
  OverconstrainedError: NO_CAMERA,
  NotAllowedError:
    'Tablesight may not use the camera. Allow it in your system’s privacy settings and, in a browser, with the camera sign in the address bar. Then try again.',
  NotReadableError:
    'Another program is using the camera. Close video calls, OBS and other camera apps, or plug the camera in again. Then try again.',
};

export function cameraErrorMessage(error: unknown): string {
  const { name, message } = error as Error;
  return MESSAGES[name] ?? `The camera did not start (${message}). Plug it in again, then try again.`;
}
