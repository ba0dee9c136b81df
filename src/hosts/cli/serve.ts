import { isIPv4 } from 'node:net';
import { Command, InvalidArgumentError } from 'commander';
import { messageOf } from '../../protocol/refusal';
import { forkSurvey, forkVision } from '../web/fork-vision';
import { dataOption, modelsOption, numberBetween } from './options';
import { printFault } from './warnings';

export interface ServeOptions {
  readonly data: string;
  readonly models: string;
  readonly port?: number;
  readonly shareOn?: string;
}

function parseAddress(text: string): string {
  if (isIPv4(text)) return text;
  throw new InvalidArgumentError('Give an IPv4 address of this machine.');
}

export function withServeOptions(command: Command): Command {
  return command
    .addOption(dataOption())
    .addOption(modelsOption())
    .option('--port <number>', 'the loopback port; 0 takes any (default: 4242 if free)', numberBetween(0, 65535))
    .option('--share-on <address>', 'the address that phones join on, once allowed (default: all)', parseAddress);
}

/** Runs the web host until the process is told to end. Resolves to its address. */
export async function serve({ data, models, port, shareOn }: ServeOptions): Promise<string> {
  const { startWebHost } = await import('../web/web-host');
  const host = await startWebHost({
    dataFolder: data,
    modelsFolder: models,
    port,
    shareOn,
    spawnVision: forkVision,
    spawnSurvey: forkSurvey,
  });
  const fail = (error: unknown): never => {
    printFault(`tablesight: ${messageOf(error)}`);
    process.exit(1);
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(signal, () => void host.close().then(() => process.exit(), fail));
  }
  console.log(`Tablesight is at ${host.url} (Ctrl+C stops it)`);
  return host.url;
}

export const serveCommand = withServeOptions(new Command('serve'))
  .description('serve the app to a browser on this machine')
  .action(async (options: ServeOptions) => void (await serve(options)));
