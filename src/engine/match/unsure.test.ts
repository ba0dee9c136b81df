import { expect, it } from 'vitest';
import { TestTable } from '../../../test/support/play-table';

it('marks a verdict, in the list and on the table, while either unit stands in a flawed part of the picture', async () => {
  const table = await TestTable.skirmish();
  const said = () => [JSON.stringify(table.target), JSON.stringify(table.shapes)].map((text) => /too dark/i.test(text));
  for (const id of ['b3', 'r1']) {
    expect(said()).toEqual([false, false]);
    table.put({ [id]: { flaw: 'dark' } });
    expect(said()).toEqual([true, true]);
    expect(table.target.doubts[0].text).toContain('Turn on more light');
    table.put({ [id]: { flaw: undefined } });
  }
  await table.close();
});
