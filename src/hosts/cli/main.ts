#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { messageOf } from '../../protocol/refusal';
import { shippedPath } from '../../storage/locations';
import { addMeasureCommand } from './measure';

const { version, description } = JSON.parse(readFileSync(shippedPath('package.json'), 'utf8')) as Record<
  string,
  string
>;
const program = new Command('tablesight').description(description!).version(version!);
addMeasureCommand(program);

program.parseAsync().catch((error: unknown) => {
  console.error(`tablesight: ${messageOf(error)}`);
  process.exitCode = 1;
});
