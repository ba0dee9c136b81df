import { Command } from 'commander';
import { historyOf } from '../../game/history/saved-game';
import { battlePage } from '../../play/replay/battle-page';
import { readGameFile, rulesetOf } from '../../storage/games/game-file';
import { withWholeJournal } from '../../storage/games/journal-parts';
import { aboutFile, writeAtomically } from '../../storage/disk/files';
import { warnOf } from './warnings';

async function report(path: string, { out }: { out?: string }): Promise<void> {
  const { game, fault } = await withWholeJournal(await readGameFile(path), path);
  const { journal, loss } = historyOf(game);
  if (loss) warnOf(path, fault ? `${loss} ${fault}.` : loss);
  const page = battlePage(journal, rulesetOf(game));
  if (out === undefined) return void process.stdout.write(page);
  if (!/\.html?$/i.test(out)) throw new Error(`${out}: the page's name should end in .html`);
  await aboutFile(out, () => writeAtomically(out, page));
}

export const reportCommand = new Command('report')
  .description('write a saved game as one HTML page, with a map of each turn')
  .argument('<game>', 'a saved game')
  .option('--out <page>', 'the .html file to write, in place of standard output')
  .action(report);
