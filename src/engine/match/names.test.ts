import { expect, it } from 'vitest';
import { TestTable } from '../../../test/support/play-table';
import { plainText } from '../../game/words/plain-text';

const UNRULY = 'Sco\u202Euts\n\u001B[2J';

it.each([
  [UNRULY, 'Scouts [2J'],
  ['\u2067 A\u0085B\u009B\u200F', 'A B'],
  ['\u202E', '\uFFFD'],
  ['گردان\u200Cها 👩\u200D🚀', 'گردان\u200Cها 👩\u200D🚀'],
])('makes %j plain', (given, plain) => expect(plainText(given)).toBe(plain));

it('keeps control and direction characters in a name out of the log', async () => {
  const table = await TestTable.open();
  table.put({ r1: [10, 20] });
  await table.do({ type: 'create-unit', side: UNRULY, models: ['r1'] });
  const lines = (await table.do({ type: 'export-log' })).trimEnd().split('\n');
  expect(lines).toEqual([expect.stringMatching(/^Turn 1/), expect.stringContaining('Scouts [2J')]);
});

it('takes them out of a saved game, whose history still leads to it', async () => {
  const saved = await (await TestTable.skirmish()).exported();
  const later = await TestTable.open();
  await later.upload('open-game', 'a\u202E.json', JSON.stringify(saved).replace(/\b([Rr])ed\b/g, '$1e\\u202Ed'));
  const { log, journal } = await later.exported();
  expect(log).toEqual([...saved.log, expect.objectContaining({ text: 'The game is opened from a.json.' })]);
  expect(journal.entries.slice(0, saved.journal.entries.length)).toEqual(saved.journal.entries);
});
