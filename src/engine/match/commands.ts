import { batch } from '@preact/signals-core';
import { z } from 'zod';
import { idSchema, LIMITS } from '../../game/fields';
import { momentAt, startJournal, type Journal } from '../../game/history/journal';
import { reopen, restart } from '../../game/history/restart';
import { historyOf } from '../../game/history/saved-game';
import { refuse } from '../../game/refusal';
import { logAsText } from '../../game/words/log-text';
import { plainText } from '../../game/words/plain-text';
import { capitalised } from '../../game/words/wording';
import type { Definition } from '../../play/command';
import { MAX_GAME_BYTES } from '../../protocol/kept-games';
import { parseOpenedGame } from '../../storage/games/opened-game';
import { readUpload, uploadOf } from '../library/upload';
import { command, type AtMatch } from './context';
import { beginWith, switchTo } from './replacing';

const keptName = z.string().min(1).max(255);

function open(at: AtMatch, name: string, journal: Journal): Promise<void> {
  const { tracks, moment } = at.match.history;
  const { game, absent } = reopen(momentAt(journal), tracks.value, moment.value.revision);
  const text = `The game is opened from ${plainText(name)}.`;
  const action = { type: at.action.type, name };
  return switchTo(at, { kind: 'action', action, text }, journal, at.match.logged({ game, text }), absent);
}

const travel = (kind: 'undo' | 'redo'): Definition<AtMatch, { revision?: number }, Promise<void>> =>
  command({
    describe: capitalised(kind),
    // With the `revision` that the player saw, two who tap at once take back one action, not two.
    input: { revision: z.int().optional() },
    role: 'player',
    effect: 'game',
    countsAs: 'retracing',
    async run(at, { revision = at.match.history.moment.value.revision }) {
      const { match, library, traits, byHost } = at;
      const checkFresh = (): void => {
        if (revision !== match.history.moment.value.revision)
          refuse('stale', `The game has just changed. Look again before you ${kind}.`);
      };
      checkFresh();
      const { game, text, kept, lesson, type = '' } = match.history.turningFor(kind);
      if (!byHost && (kept !== undefined || traits[type]?.role === 'host'))
        refuse('host-only', `Only the host’s computer can ${kind} that: “${text}”`);
      if (kept === undefined) {
        return batch(() => {
          match.history.travel(kind);
          if (lesson && kind === 'undo') library.armies.unlearn(lesson);
          else if (lesson) library.armies.learn(lesson.facts);
        });
      }
      // Without its copy, the game still comes back; only its earlier steps do not.
      const journal = await library.games.journal(kept).catch(() => startJournal(game, match.places));
      checkFresh();
      return switchTo(at, { kind, text }, journal, game);
    },
  });

export const HISTORY_COMMANDS = {
  undo: travel('undo'),
  redo: travel('redo'),

  'new-game': command({
    describe: 'New game',
    // `keepPhones` is for choosing the rules of a game that is still being set up.
    input: { ruleset: idSchema, keepTable: z.boolean(), keepPhones: z.boolean().optional() },
    effect: 'game',
    async run(at, { ruleset: id, keepTable, keepPhones }) {
      const ruleset = at.match.rulesets.find((one) => one.id === id);
      if (!ruleset) refuse('no-such-ruleset', `There is no ruleset called ${id}.`);
      const game = restart(at.match.history.moment.value.game, id, keepTable);
      await beginWith(at, { game, text: `A game of ${ruleset.name} begins.` }, at.action);
      // The next game may have other players.
      if (!keepPhones) await at.phones?.turnOff();
    },
  }),

  'open-game': command({
    describe: 'Open a game',
    input: uploadOf(MAX_GAME_BYTES),
    effect: 'game',
    run(at, file) {
      const saved = readUpload(file, (bytes) => parseOpenedGame(bytes, file.name, at.match.rulesets));
      const { journal, loss } = historyOf(saved);
      at.notify('game-history', loss && `${plainText(file.name)}: ${loss}`);
      return open(at, file.name, journal);
    },
  }),

  'open-kept': command({
    describe: 'Open an earlier game',
    input: { name: keptName },
    effect: 'game',
    run: async (at, { name }) => open(at, name, await at.library.games.journal(name)),
  }),

  'list-kept': command({
    describe: 'List earlier games',
    input: { from: z.int().min(0) },
    effect: 'none',
    run: ({ library }, { from }) => library.games.list(from),
  }),

  'rename-kept': command({
    describe: 'Rename an earlier game',
    input: { name: keptName, title: z.string().trim().overwrite(plainText).max(LIMITS.name) },
    effect: 'library',
    run: ({ library }, { name, title }) => library.games.rename(name, title),
  }),

  'delete-kept': command({
    describe: 'Delete an earlier game',
    input: { name: keptName },
    effect: 'library',
    run: ({ library }, { name }) => library.games.delete(name),
  }),

  'read-kept': command({
    describe: 'Read an earlier game',
    input: { name: keptName },
    effect: 'none',
    run: ({ library }, { name }) => library.games.journal(name),
  }),

  'export-game': command({
    describe: 'Save the game',
    effect: 'none',
    run: ({ match }) => match.saved(),
  }),

  'export-log': command({
    describe: 'Save the log',
    effect: 'none',
    run: ({ match }) => logAsText(match.ruleset.value.flow.round, match.game.value.log),
  }),
};
