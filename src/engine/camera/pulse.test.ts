import { afterEach, expect, it, vi } from 'vitest';
import { Pulse } from './pulse';

afterEach(() => vi.useRealTimers());

it('reports a live process that falls silent, then that it has hung, but not one that has nothing to say', () => {
  vi.useFakeTimers();
  const news = [];
  const pulse = new Pulse((one) => news.push(one));
  for (const live of [true, true, true, false]) {
    pulse.heard(live);
    vi.advanceTimersByTime(live ? 4000 : 60_000);
  }
  expect(news).toEqual([]);
  pulse.heard(true);
  vi.advanceTimersByTime(5000);
  expect(news).toEqual(['silent']);
  vi.advanceTimersByTime(30_000);
  expect(news).toEqual(['silent', 'hung']);
});
