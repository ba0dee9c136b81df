import { Command } from 'commander';
import { checkCorners } from '../../game/table/corners';
import { asUnitId } from '../../game/ids';
import { tapeIn } from '../../game/table-rules';
import { findUnit, isOnTable, nameOf, unitById } from '../../game/units/units';
import { lengthText, rangeText } from '../../geometry/tape';
import { headlineOf, weighed } from '../../rules/doubt/weigh';
import { verdictsFor } from '../../rules/referee/turns';
import { aboutFile, FileError } from '../../storage/disk/files';
import { readGameFile, rulesetOf } from '../../storage/games/game-file';
import { printJson, printTable } from './print';

async function resolve(path: string, options: { shooter: string; json?: boolean }): Promise<void> {
  const game = await readGameFile(path);
  await aboutFile(path, () => checkCorners(game));
  const named = game.units.filter((unit) => nameOf(unit).toLowerCase() === options.shooter.toLowerCase());
  const shooter = findUnit(game, asUnitId(options.shooter)) ?? (named.length === 1 ? named[0] : undefined);
  if (!shooter) {
    const units = game.units.map(({ id, name }) => (name ? `${id} (${name})` : id)).join(', ') || 'none';
    const fault = named.length > 1 ? 'more than one unit is called' : 'there is no unit';
    throw new FileError(path, `${fault} "${options.shooter}"; its units are: ${units}`);
  }
  if (!isOnTable(shooter)) throw new FileError(path, `unit "${options.shooter}" has no models on the table`);

  const ruleset = rulesetOf(game);
  const verdicts = weighed(ruleset, game, shooter, verdictsFor(ruleset, game, shooter));
  const tape = tapeIn(game, ruleset.tape);
  if (options.json) {
    const targets = verdicts.map(({ unit, gap, facts, outcome, reason, modelsInRange, closeCall, doubts = [] }) => {
      const tooCloseToCall = closeCall && {
        distance: closeCall.distance,
        error: closeCall.error,
        limit: closeCall.limit,
      };
      const textsOf = (areMinor: boolean): string[] =>
        doubts.flatMap(({ text, minor = false }) => (minor === areMinor ? text : []));
      const unsure = { doubts: textsOf(false), minorDoubts: textsOf(true), tooCloseToCall };
      return { unit, distance: gap.distance, ...facts, outcome, reason, modelsInRange, ...unsure };
    });
    return printJson({ targets, ...ruleset.answers?.(game, shooter) });
  }
  printTable([
    ['target', 'range', 'verdict', 'reason'],
    ...verdicts.map((verdict) => {
      const { unit, gap, reason, notes, doubts = [] } = verdict;
      return [
        nameOf(unitById(game, unit)),
        (tape.centimetres ? lengthText : rangeText)(tape, gap.distance, gap.error),
        verdict.closeCall ? `${verdict.headline}, too close to call` : headlineOf(verdict),
        [reason, ...notes, ...doubts.map(({ text }) => text)].join(' '),
      ];
    }),
  ]);
}

async function showLog(path: string, options: { json?: boolean }): Promise<void> {
  const { log } = await readGameFile(path);
  if (options.json) return printJson({ log });
  const rows = log.map(({ turn, phase, text, detail }) => [String(turn), phase, detail ? `${text} (${detail})` : text]);
  printTable([['turn', 'phase', 'what happened'], ...rows]);
}

export const resolveCommand = new Command('resolve')
  .description('say which enemy units one unit may target, and why')
  .argument('<game>', 'a saved game, or a position in the same format')
  .requiredOption('--shooter <unit>', "the firing unit's id or name")
  .option('--json', 'print JSON')
  .action(resolve);

export const logCommand = new Command('log')
  .description("print a saved game's battle log")
  .argument('<game>', 'a saved game')
  .option('--json', "print JSON, with each verdict's inputs")
  .action(showLog);
