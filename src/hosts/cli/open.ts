import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Command } from 'commander';
import { AlreadyRunning } from '../../storage/disk/folder-lock';
import { ELECTRON_ENTRY } from '../built-files';
import { findElectron, obstacleIn } from './electron-runtime';
import { serve, withServeOptions, type ServeOptions } from './serve';

/** Enough of Electron's last words to tell why it ended. */
const KEPT_CHARACTERS = 4000;

/** Resolves when the app is closed; or, if this system cannot run Electron, to the reason. */
async function runElectron(path: string, { data, models, port, shareOn }: ServeOptions): Promise<string | undefined> {
  // Editors built on Electron set this in their terminals, and it would turn ours into plain Node.
  const { ELECTRON_RUN_AS_NODE, ...inherited } = process.env;
  const settings = { TABLESIGHT_DATA: data, TABLESIGHT_MODELS: models, TABLESIGHT_PORT: port?.toString() };
  // Chromium refuses to start as root with its sandbox on.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const env = { ...inherited, ...settings, TABLESIGHT_SHARE_ON: shareOn };
  const child = spawn(path, [ELECTRON_ENTRY, ...flags], { stdio: ['inherit', 'inherit', 'pipe'], env });
  let complaints = '';
  child.stderr.on('data', (text: Buffer) => {
    process.stderr.write(text);
    complaints = (complaints + text.toString()).slice(-KEPT_CHARACTERS);
  });
  process.once('SIGTERM', () => child.kill());
  const [code, signal] = (await once(child, 'close')) as [number | null, string | null];
  if (code === 0 || signal === 'SIGINT' || signal === 'SIGTERM') return undefined;
  const obstacle = obstacleIn(complaints, path);
  if (obstacle) return obstacle;
  throw new Error(
    `the desktop app crashed (${signal ?? `exit code ${code}`}); its own messages are above. ` +
      '"tablesight serve" runs the same app in a browser.',
  );
}

async function openApp(options: ServeOptions): Promise<void> {
  console.log('Starting Tablesight. The first start downloads Electron, which can take a few minutes.');
  const electron = findElectron();
  const obstacle = 'path' in electron ? await runElectron(electron.path, options) : electron.unavailable;
  if (!obstacle) return;

  console.log(`The desktop window cannot open, because ${obstacle}. Serving the app to your browser instead.`);
  const url = await serve(options).catch((error: unknown) => {
    if (!(error instanceof AlreadyRunning)) throw error;
    console.log(error.message);
    return error.url;
  });
  const { default: open } = await import('open');
  await open(url).catch(() => console.log('Open that address in a browser.'));
}

export const openCommand = withServeOptions(new Command('open'))
  .description('open the app: in its own window, or else in a browser')
  .allowExcessArguments()
  .action((options: ServeOptions, { args: [stray] }: Command) => {
    // As the default command, this one also gets the misspellings of all others.
    if (stray !== undefined) throw new Error(`there is no command "${stray}"; "tablesight --help" lists them`);
    return openApp(options);
  });
