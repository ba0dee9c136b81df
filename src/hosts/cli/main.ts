#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { messageOf } from '../../protocol/refusal';
import { shippedPath } from '../../storage/disk/locations';
import { addAlignCommand } from './align';
import { addArmyCommand } from './army';
import { addLensCommand } from './lens';
import { addMeasureCommand } from './measure';
import { addModelsCommand } from './models';
import { addOpenCommand } from './open';
import { addOutlineCommand } from './outline';
import { addReportCommand } from './report';
import { addResolveCommand } from './resolve';
import { addServeCommand } from './serve';
import { addTrackCommand } from './track';

const { version, description } = JSON.parse(readFileSync(shippedPath('package.json'), 'utf8')) as Record<
  string,
  string
>;
const program = new Command('tablesight').description(description!).version(version!);
addOpenCommand(program);
addServeCommand(program);
addMeasureCommand(program);
addOutlineCommand(program);
addModelsCommand(program);
addTrackCommand(program);
addAlignCommand(program);
addLensCommand(program);
addResolveCommand(program);
addReportCommand(program);
addArmyCommand(program);

program.parseAsync().catch((error: unknown) => {
  console.error(`tablesight: ${messageOf(error)}`);
  process.exitCode = 1;
});
