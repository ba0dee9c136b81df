#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { messageOf } from '../../protocol/refusal';
import { shippedPath } from '../../storage/disk/locations';
import { alignCommand } from './align';
import { armyCommand } from './army';
import { lensCommand } from './lens';
import { measureCommand } from './measure';
import { modelsCommand } from './models';
import { openCommand } from './open';
import { outlineCommand } from './outline';
import { reportCommand } from './report';
import { logCommand, resolveCommand } from './resolve';
import { serveCommand } from './serve';
import { trackCommand } from './track';
import { printFault } from './warnings';

const manifest = JSON.parse(readFileSync(shippedPath('package.json'), 'utf8')) as Record<string, string>;
const program = new Command('tablesight')
  .description(manifest.description!)
  .version(manifest.version!)
  .addCommand(openCommand, { isDefault: true })
  .addCommand(serveCommand)
  .addCommand(measureCommand)
  .addCommand(outlineCommand)
  .addCommand(modelsCommand)
  .addCommand(trackCommand)
  .addCommand(alignCommand)
  .addCommand(lensCommand)
  .addCommand(resolveCommand)
  .addCommand(logCommand)
  .addCommand(reportCommand)
  .addCommand(armyCommand);

program.parseAsync().catch((error: unknown) => {
  for (const line of `tablesight: ${messageOf(error)}`.split('\n')) printFault(line);
  process.exitCode = 1;
});
