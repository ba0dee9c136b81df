import { Command } from 'commander';
import { MEGABYTE } from '../../storage/disk/files';
import { BACKBONE, Weights } from '../../storage/survey/weights';
import { jsonOption } from './options';
import { printJson } from './print';

export const NO_WEIGHTS = 'the terrain survey lacks its weights; fetch them once with `tablesight models`';

/** On a terminal, one line that counts up; in a log, a line for each tenth. */
function progressPrinter(): (share: number) => void {
  const { stderr } = process;
  const step = stderr.isTTY ? 1 : 10;
  let shown = -1;
  return (share) => {
    const percent = step * Math.floor((100 * share) / step);
    if (percent !== shown) stderr.write(`${percent}%${stderr.isTTY && percent < 100 ? '\r' : '\n'}`);
    shown = percent;
  };
}

async function models({ from, json }: { from?: string; json?: boolean }): Promise<void> {
  const weights = new Weights();
  if (from !== undefined) await weights.takeFrom(from);
  else if (!(await weights.find().catch(() => undefined))) {
    console.error(`Fetching ${weights.address} (${Math.round(BACKBONE.bytes / MEGABYTE)} MB)`);
    await weights.fetch({ onProgress: progressPrinter() });
  }
  if (json) printJson({ weights: [weights.path] });
  else console.log(`The weights are in ${weights.path}`);
}

export const modelsCommand = new Command('models')
  .description('fetch the weights that the terrain survey needs; the only command that goes online')
  .option('--from <folder>', `take ${BACKBONE.repository}'s ${BACKBONE.file} from a folder instead`)
  .addOption(jsonOption())
  .action(models);
