// Taps and phases in scripted five-round games of 12 units a side, through the real engine with a stand-in camera.
import { playScriptedGame } from '../support/scripted-game';
import { report } from './report';

const [FIRST_SEED, GAMES] = [Number(process.env.SEED ?? 101), Number(process.env.GAMES ?? 5)];
const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

for (const ruleset of ['w40k', 'opr', 'm42', 'woods'] as const) {
  const games = [];
  for (let seed = FIRST_SEED; seed < FIRST_SEED + GAMES; seed++) games.push(await playScriptedGame(ruleset, seed));
  const total = (part: 'taps' | 'moves', key: string) => sum(games.map((game) => game[part][key]));
  const taps = games.map(({ taps: { turn, casualties, others } }) => turn + casualties + others);
  const parts = ['turn', 'casualties', 'others', 'rolls'].map((key) => `${key} ${total('taps', key) / GAMES}`);
  report(`${ruleset}: taps in the worst game`, Math.max(...taps), '', { most: 40 });
  report(`${ruleset}: on average (${parts.join(', ')})`, sum(taps) / GAMES, '');
  const moves = total('moves', 'all');
  report(
    `${ruleset}: right turn and phase, of ${moves} moves`,
    (100 * total('moves', 'inTheRightPhase')) / moves,
    '%',
    { least: 95 },
  );
  const special = total('moves', 'ofAKind');
  report(
    `${ruleset}: right kind, of ${special} runs, charges and retreats`,
    (100 * total('moves', 'ofTheRightKind')) / special,
    '%',
  );
  report(
    `${ruleset}: games that end with the wrong models in a unit`,
    games.filter(({ isInStep }) => !isInStep).length,
    '',
    { most: 0 },
  );
}
