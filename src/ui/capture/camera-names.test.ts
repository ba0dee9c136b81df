import { beforeEach, expect, it, vi } from 'vitest';
import { named } from './camera-names';

beforeEach(() => {
  const stored = new Map();
  vi.stubGlobal('localStorage', { getItem: (key) => stored.get(key), setItem: (key, value) => stored.set(key, value) });
});

const namesOf = (...ids: string[]) =>
  named(ids.map((deviceId) => ({ label: 'C920', deviceId }))).map(({ label }) => label);

it('tells two cameras of one make apart, in any order and when one is unplugged', () => {
  expect(namesOf('a', 'b')).toEqual(['C920', 'C920 (2)']);
  expect(namesOf('b', 'a')).toEqual(['C920 (2)', 'C920']);
  expect(namesOf('b')).toEqual(['C920 (2)']);
});

it('gives a camera whose id has changed the name that is free', () => {
  namesOf('a', 'b');
  expect(namesOf('c', 'b')).toEqual(['C920', 'C920 (2)']);
  expect(namesOf('a', 'b', 'c')).toEqual(['C920', 'C920 (2)', 'C920 (3)']);
});
