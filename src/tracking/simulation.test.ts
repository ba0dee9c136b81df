import { expect, it } from 'vitest';
import { simulateGame } from '../../test/support/simulated-game';

it('ends six-turn games of 150 models with at least 99.5% in the right unit', () => {
  const games = [1, 2, 3].map(simulateGame);
  const total = (figure) => games.reduce((sum, game) => sum + game[figure], 0);
  expect(total('moves')).toBeGreaterThan(3 * 700);
  expect(total('inRightUnit') / total('survivors')).toBeGreaterThanOrEqual(0.995);
  expect(total('phantoms')).toBeLessThanOrEqual(3);
});
