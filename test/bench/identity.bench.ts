// How many models end a simulated six-turn game in the right unit, on other seeds than the test's.
import { simulateGame } from '../support/simulated-game';
import { report } from './report';

const games = Array.from({ length: 30 }, (_, i) => simulateGame(101 + i));
const total = (figure) => games.reduce((sum, game) => sum + game[figure], 0);
const share = (100 * total('inRightUnit')) / total('survivors');
report(`In the right unit, of ${total('survivors')} survivors of ${games.length} games`, share, '%', { least: 99.5 });
report('Games with none in the wrong unit', games.filter((game) => game.inRightUnit === game.survivors).length, '');
report('Most in the wrong unit in one game', Math.max(...games.map((game) => game.survivors - game.inRightUnit)), '');
