import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { checkSaved, RETRY_MS, Saves } from './saves';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function fullDisk() {
  const disk = { isFull: true, written: [] as string[], report: vi.fn() };
  const saves = new Saves('the game', disk.report);
  const save = (text: string, file?: string) =>
    saves.save(async () => {
      if (disk.isFull) throw new Error('the disk is full');
      disk.written.push(text);
    }, file);
  return { disk, saves, save };
}

it('writes the latest of each file by itself once the disk has room', async () => {
  const { disk, save } = fullDisk();
  await save('old a', 'a');
  await Promise.all([save('new a', 'a'), save('b', 'b')]);
  await vi.advanceTimersByTimeAsync(3 * RETRY_MS);
  expect(disk.report).toHaveBeenLastCalledWith('the disk is full');
  disk.isFull = false;
  await vi.advanceTimersByTimeAsync(3 * RETRY_MS);
  expect([disk.written, vi.getTimerCount()]).toEqual([['new a', 'b'], 0]);
  expect(disk.report).toHaveBeenLastCalledWith(undefined);
});

it('goes on reporting one file while another is written', async () => {
  const { disk, save } = fullDisk();
  await save('a', 'a');
  disk.isFull = false;
  await save('b', 'b');
  expect(disk.report).toHaveBeenLastCalledWith('the disk is full');
});

it('tries once more at the end, and names what is lost in one line', async () => {
  const { disk, saves, save } = fullDisk();
  void save('a');
  const unsaved = [...(await saves.flush()), { what: 'the set-up', cause: 'another' }];
  expect(() => checkSaved(unsaved)).toThrow(
    /^The last changes to the game and the set-up are not saved\. the disk is full\.$/,
  );
  disk.isFull = false;
  expect([await saves.flush(), disk.written]).toEqual([[], ['a']]);
});
