// Takes actions without end in the game in a folder, printing how many it has answered. Its test kills it.
import { writeSync } from 'node:fs';
import { openPlaySession } from '../../src/engine/match/session';

const folder = process.argv[2];
const session = await openPlaySession({ gameFolder: folder, armyFolder: folder, notify: () => undefined });
for (;;) {
  const { turn, phase } = session.state();
  await session.execute({ type: 'next-phase', turn, phase });
  writeSync(1, `${session.state().logLength}\n`);
}
