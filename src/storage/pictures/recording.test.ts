import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { readJson, scratchFolder } from '../../../test/support/app';
import { encodePng } from './pictures';
import { readRecording } from './recording';

const json = (value) => strToU8(JSON.stringify(value));
const index = (frames, format = 1) => ({ 'recording.json': json({ format, frames }) });
const FILES = {
  ...index([
    { file: '1.png', timeMs: 0 },
    { file: '2.png', timeMs: 104 },
  ]),
  'setup.json': json(readJson('demo/setup.json')),
  '1.png': await encodePng({ width: 64, height: 80, data: new Uint8Array(4 * 64 * 80).fill(255) }),
};

function saved(bytes) {
  const path = join(scratchFolder(), 'fault.zip');
  writeFileSync(path, bytes);
  return path;
}

it('reads a recording as saved, unpacked, or zipped again in a folder', async () => {
  const folder = join(scratchFolder(), 'fault');
  mkdirSync(folder);
  for (const [name, bytes] of Object.entries(FILES)) writeFileSync(join(folder, name), bytes);
  const again = zipSync({ __MACOSX: { '._recording.json': json(0) }, fault: FILES });
  for (const path of [saved(zipSync(FILES)), folder, saved(again)]) {
    const { setup, frames } = await readRecording(path);
    expect([setup.table.width, frames.map(({ timeMs }) => timeMs)]).toEqual([44, [0, 104]]);
    expect(await frames[0].read()).toMatchObject({ width: 64, height: 80 });
    await expect(frames[1].read()).rejects.toThrow(/2\.png: (the recording lacks|no such) /);
  }
  expect(await readRecording('demo/frames')).toBeUndefined();
});

it('names the file and the cause of a bad one', async () => {
  const frame = { file: '1.png', timeMs: 5 };
  for (const [bytes, message] of [
    [zipSync(FILES).subarray(0, 300), 'fault.zip: the recording is damaged'],
    [FILES['1.png'], 'neither a folder of pictures nor a recording'],
    [zipSync({ 'photo.png': FILES['1.png'] }), 'neither a folder of pictures nor a recording'],
    [zipSync({ ...FILES, ...index([frame], 2) }), 'recording.json: it has format 2'],
    [zipSync({ ...FILES, ...index([frame, frame]) }), 'the times must rise'],
    [zipSync({ ...FILES, ...index([{ ...frame, file: '../1.png' }]) }), 'must be a plain file name'],
    [zipSync(index([frame])), 'setup.json: the recording lacks this file'],
  ]) {
    await expect(readRecording(saved(bytes))).rejects.toThrow(message);
  }
});
