import { Command } from 'commander';
import { totalModelsIn, type Army } from '../../game/army/army';
import { armyRows, columnsFor } from '../../game/army/army-csv';
import { describeGaps } from '../../rules/lists/gaps';
import { Known } from '../../rules/lists/known';
import { warningsAbout } from '../../game/army/oddities';
import { plural } from '../../game/words/wording';
import { RULESETS } from '../../rules/rulesets';
import { statisticsOf } from '../../rules/referee/statistics';
import { readArmyFile } from '../../storage/armies/army-file';
import { printJson, printTable } from './print';
import { printFault } from './warnings';

function printArmy(army: Army): void {
  const models = totalModelsIn(army.units);
  console.log(`${army.name} (${army.side}): ${models ? plural(models, 'model') : plural(army.units.length, 'unit')}`);
  const own = army.units.some(({ game }) => game) ? [] : RULESETS[0]!.statistics;
  const rows = armyRows(army, columnsFor(army, own, statisticsOf(RULESETS)));
  const partOf = rows[0]!.indexOf('Part of');
  printTable(rows.map((row, i) => (i > 0 && row[partOf] ? row.with(0, `  ${row[0]}`) : row)));
  const lacking = army.units.filter((unit) => describeGaps(unit) !== '').length;
  if (lacking > 0) console.log(`The list leaves out the size, move or a range of ${plural(lacking, 'unit')}.`);
}

async function showArmies(path: string, options: { json?: boolean; fillFrom?: string[] }): Promise<void> {
  const known = new Known();
  for (const source of options.fillFrom ?? []) {
    const { facts } = await readArmyFile(source);
    if (!facts) throw new Error(`${source}: only a roster or a catalogue can fill in a list`);
    known.learn(facts);
  }
  const list = await readArmyFile(path);
  const { format, ignored, facts } = list;
  const armies = list.armies.map((army) => ({ ...army, units: army.units.map((unit) => known.filled(unit)) }));
  const warnings = [...(list.warnings ?? []), ...armies.flatMap(warningsAbout)];
  if (ignored.length > 0) printFault(`${path}: not used: ${ignored.slice(0, 50).join(', ')}`);
  for (const warning of warnings) printFault(`${path}: ${warning}`);
  // Each statistic is a field of its own, as in a list written by hand.
  const written = armies.map((army) => ({
    ...army,
    units: army.units.map(({ stats, ...unit }) => ({ ...unit, ...stats })),
  }));
  if (options.json) return printJson({ armies: written });
  if (facts && armies.length === 0)
    console.log(`A ${format} of ${plural(facts.units.length, 'unit')}. Give it to --fill-from.`);
  armies.forEach(printArmy);
}

export const armyCommand = new Command('army')
  .description('show an army list as the app reads it')
  .argument('<file>', "a list builder's roster or text, or a CSV or JSON army list")
  .option(
    '--fill-from <file>',
    'a roster or catalogue that gives what the list lacks; may be repeated',
    (file, files: string[] = []) => [...files, file],
  )
  .option('--json', 'print JSON')
  .action(showArmies);
