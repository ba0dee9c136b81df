// Takes actions without end, printing how many the disk is known to hold. The test that runs it kills it.
import { TestTable } from './play-table';

const table = await TestTable.open(process.argv[2]);
table.see();
if ([...table.notices.values()].some(Boolean)) throw new Error([...table.notices.values()].join(' '));
for (;;) {
  await table.nextPhase();
  // Closing waits for the save; the session can still be used afterwards.
  await table.session.close();
  console.log(table.state.logLength);
}
