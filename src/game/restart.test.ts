import { expect, it } from 'vitest';
import { newGame } from './game';
import { reopen } from './restart';

it('remembers which models have fired when a game is opened on a camera that numbers them otherwise', () => {
  const at = (id, x) => ({ id, footprint: { shape: 'round', center: [x, 5], diameterMm: 25 }, state: 'seen' });
  const unit = { id: 'a', side: 'Red', models: [at('m1', 5), at('m2', 8)], state: { spent: ['m2'], firedAt: ['b'] } };
  const saved = { ...newGame('m42', { width: 44, depth: 30 }, 1), units: [unit] };
  const sighted = new Map([at('m2', 5), at('m7', 8)].map((model) => [model.id, model]));
  expect(reopen(saved, sighted).units[0].state).toEqual({ spent: ['m7'], firedAt: ['b'] });
});
