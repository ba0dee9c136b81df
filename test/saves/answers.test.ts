// The answers were printed by version 0.1.0. Programs rely on them, so they are never edited.
import { Command } from 'commander';
import { expect, it, vi } from 'vitest';
import { armyCommand } from '../../src/hosts/cli/army';
import { logCommand, resolveCommand } from '../../src/hosts/cli/resolve';
import { readJson } from '../support/app';

/** A sentence no longer gives hundredths that the camera cannot know. `distance` still does. */
const SIGHTED_RANGE = /(?<=and at )\d+\.\d\d(?= in it is)/g;
const inTenths = (inches: string) => Number(inches).toFixed(1);

it.each(Object.entries(readJson('test/saves/answers-0.1.0.json')))('tablesight %s', async (line, answer) => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => undefined);
  const program = new Command().addCommand(resolveCommand).addCommand(logCommand).addCommand(armyCommand);
  await program.parseAsync(line.split(' '), { from: 'user' });
  const printed = log.mock.calls.map(([text]) => `${text}\n`).join('');
  log.mockRestore();
  if (typeof answer === 'string') expect(printed).toBe(answer);
  else expect(JSON.parse(printed)).toMatchObject(JSON.parse(JSON.stringify(answer).replace(SIGHTED_RANGE, inTenths)));
});
