import { setImmediate as settled } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { serveParent } from '../../hosts/parent-process';
import { VisionLink } from './vision-link';

/** A link to processes that only note what they are told. */
function linked() {
  const processes = [];
  const spawn = ({ message, exit }) => {
    const service = {
      start: async () => ({ port: 1 }),
      inspect: vi.fn(() => new Promise(() => undefined)),
      ...Object.fromEntries(['calibrate', 'follow', 'setHints', 'align', 'project'].map((name) => [name, vi.fn()])),
    };
    let post;
    serveParent((engine) => (processes.push({ ...service, engine, exit }), service), {
      post: message,
      on: (listener) => void (post = listener),
    });
    return { post: (sent) => void post(sent), kill: exit };
  };
  const callbacks = { onState: vi.fn(), onEvent: vi.fn(), onAlignment: vi.fn() };
  const link = new VisionLink(spawn, callbacks);
  link.start('models');
  return { link, processes, ...callbacks };
}

it('tells a restarted process what lasts, with what the last one found, and refuses open questions', async () => {
  const { link, processes } = linked();
  link.calibrate({ setup: 'first' });
  link.setHints('hints');
  link.align();
  const question = link.inspect({ tool: 'outline' });
  await processes[0].engine.event(1, { type: 'moved', setup: 'second' });
  await processes[0].engine.event(1, { type: 'tracks', models: [{ id: 'a' }] });
  processes[0].exit();
  await expect(question).rejects.toMatchObject({ code: 'not-seen', message: expect.stringContaining('restarted') });
  await settled();
  expect(processes[0].setHints.mock.calls).toEqual([['hints']]);
  expect(processes[1].setHints.mock.calls).toEqual([['hints']]);
  expect(processes[1].calibrate.mock.calls).toEqual([[1, { setup: 'second' }]]);
  expect(processes[1].follow.mock.calls).toMatchObject([[[{ id: 'a' }]]]);
  expect(processes[1].align).not.toHaveBeenCalled();
  expect(link.state.value.state).toBe('ready');
});

it('passes on only events about the latest calibration', async () => {
  const { link, processes, onEvent } = linked();
  const [{ engine }] = processes;
  link.calibrate({});
  link.mute();
  await engine.event(1, { type: 'muted' });
  link.calibrate({});
  await engine.event(1, { type: 'late' });
  await engine.event(2, { type: 'changed' });
  expect(onEvent.mock.calls).toEqual([[{ type: 'changed' }]]);
});

it('takes the survey’s picture only once the projector has been dark for long enough to be seen so', async () => {
  const { link, processes } = linked();
  const stop = link.needsDark.subscribe((isDark) => link.project(isDark ? [] : ['a ring']));
  const wereDark = [];
  processes[0].inspect.mockImplementation(async () => wereDark.push(link.needsDark.value));
  await link.inspect({ tool: 'markers' });
  const picture = link.inspect({ tool: 'frame' });
  await settled();
  expect(processes[0].project).toHaveBeenLastCalledWith([]);
  expect(wereDark).toEqual([false]);
  await picture;
  await settled();
  expect(wereDark).toEqual([false, true]);
  expect(processes[0].project).toHaveBeenLastCalledWith(['a ring']);
  stop();
});

it('gives up on a process that keeps dying', async () => {
  const { link, processes } = linked();
  for (let death = 0; death < 4; death++) processes.at(-1).exit();
  await settled();
  expect([processes.length, link.state.value.state]).toEqual([4, 'fault']);
});
