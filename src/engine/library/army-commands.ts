import { z } from 'zod';
import { armySchema } from '../../game/army/army';
import { factsSchema } from '../../game/army/facts';
import type { Known } from '../../rules/lists/known';
import { muster } from '../../game/army/muster';
import { idSchema, LIMITS, nameSchema } from '../../game/fields';
import type { Game, Step } from '../../game/game';
import { isSame } from '../../game/history/patch';
import { restart } from '../../game/history/restart';
import { refuse } from '../../game/refusal';
import { tableRulesOf } from '../../game/table-rules';
import { nameOf } from '../../game/units/units';
import type { Match } from '../../play/match';
import { statisticsOf } from '../../rules/referee/statistics';
import { parseArmyList } from '../../storage/armies/army-file';
import { command } from '../match/context';
import { beginWith } from '../match/replacing';
import { readUpload, UPLOAD } from './upload';

const MOST_ANSWERS = LIMITS.weapons + LIMITS.groups + 1;

function filledIn(game: Game, known: Known): Step {
  const units = game.units.map((unit) => known.filled(unit));
  const changed = units.filter((unit, i) => !isSame(unit, game.units[i])).map(nameOf);
  return { game: { ...game, units }, text: `Statistics are filled in for ${changed.join(', ')}.` };
}

/** Whether other rules would cost the game nothing: it has never had a unit, and has no house rule of its own. */
function isBlank({ history, game: { value: game } }: Match): boolean {
  const hadUnits = history.moment.value.past.some(({ game, kept }) => kept === undefined && game.units.length > 0);
  return !hadUnits && game.turn === 1 && isSame(game.settings, tableRulesOf(game));
}

export const ARMY_COMMANDS = {
  muster: command({
    describe: 'Field an army',
    input: { army: nameSchema, side: nameSchema },
    effect: 'game',
    run: ({ match, library, take }, { army, side }) => take(muster(match.game.value, library.armies.get(army), side)),
  }),

  'read-list': command({
    describe: 'Read a list',
    // The screen makes up `list` to name the file by. The last part is answered with a preview; nothing is saved.
    input: { list: idSchema, name: z.string().max(255), part: z.int().min(0), last: z.boolean(), data: z.string() },
    role: 'player',
    effect: 'none',
    run: ({ library }, part) => library.lists.read(part),
  }),

  'take-list': command({
    describe: 'Take a list',
    // With a side, its army takes the field; with a ruleset too, a game with no units changes to that.
    input: { list: idSchema, side: nameSchema.optional(), ruleset: idSchema.optional() },
    role: 'player',
    effect: 'game',
    run(at, { list, side, ruleset: wanted }): void | Promise<void> {
      const { match, library, take, byHost } = at;
      const game = match.game.value;
      const isOpen = side !== undefined && game.units.length === 0 && wanted !== game.ruleset;
      const ruleset = isOpen ? match.rulesets.find(({ id }) => id === wanted) : undefined;
      if (ruleset && !byHost && !isBlank(match))
        refuse('host-only', `This is a game of ${match.ruleset.value.name}. Only the host’s computer can change that.`);
      const name = library.lists.take(list, side);
      const filled = filledIn(game, library.armies.known);
      if (side === undefined || name === undefined) return take(filled);
      const step = muster(ruleset ? restart(game, ruleset.id, true) : filled.game, library.armies.get(name), side);
      if (!ruleset) return take(step);
      const text = `${step.text} The rules are ${ruleset.name}.`;
      if (isBlank(match)) return take({ game: { ...step.game, log: game.log }, text });
      at.notify('game-replaced', `This is a new game, of ${ruleset.name}. The last one is under Game, Earlier games.`);
      return beginWith(at, { ...step, text }, at.action);
    },
  }),

  teach: command({
    describe: 'Fill in a gap',
    // It serves the game's units, and later lists.
    input: { facts: factsSchema.refine(({ units, weapons }) => units.length + weapons.length <= MOST_ANSWERS) },
    role: 'player',
    effect: 'game',
    run({ match, library: { armies }, action }, { facts }) {
      const lesson = armies.known.lessonOf(facts);
      armies.learn(facts);
      match.take({ action, lesson }, filledIn(match.game.value, armies.known));
    },
  }),

  'import-army': command({
    describe: 'Import an army',
    input: UPLOAD,
    effect: 'library',
    run({ match, library }, file) {
      const list = readUpload(file, (bytes) => parseArmyList(bytes, file.name, statisticsOf(match.rulesets)));
      library.armies.import(list, file.name);
    },
  }),

  'open-army': command({
    describe: 'Open an army',
    input: { army: nameSchema.optional() },
    effect: 'library',
    run: ({ library }, { army }) => library.armies.open(army),
  }),

  'save-army': command({
    describe: 'Save an army',
    input: { army: armySchema, replaces: nameSchema.optional() },
    effect: 'library',
    run: ({ library }, { army, replaces }) => library.armies.save(army, replaces),
  }),

  'delete-army': command({
    describe: 'Delete an army',
    input: { army: nameSchema },
    effect: 'library',
    run: ({ library }, { army }) => library.armies.delete(army),
  }),
};
