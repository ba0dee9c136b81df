import fs from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { scratchFolder } from '../../../test/support/app';

// A stand-in for a virus scanner. It must be in place before the library takes its own copy of `rename`.
const scanner = { refusals: 0 };
const { rename } = fs;
fs.rename = (from, to, done) =>
  scanner.refusals-- > 0 ? done(Object.assign(new Error('held'), { code: 'EPERM' })) : rename(from, to, done);
const { writeAtomically } = await import('./files');
fs.rename = rename;
afterEach(() => vi.restoreAllMocks());

it('waits for a virus scanner on Windows, and reports a refusal at once elsewhere', async () => {
  const path = join(scratchFolder(), 'game.json');
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  scanner.refusals = 2;
  await writeAtomically(path, 'saved');

  platform.mockReturnValue('linux');
  scanner.refusals = 1;
  await expect(writeAtomically(path, 'refused')).rejects.toThrow('held');
  expect(fs.readFileSync(path, 'utf8')).toBe('saved');
});
