// Takes actions without end in the game in a folder, printing how many it has answered. It is killed as it
// begins the step on the disk that its second argument numbers.
import { createHook } from 'node:async_hooks';
import { writeSync } from 'node:fs';
import { carryOut } from '../../src/engine/match/context';
import { GameKeeper } from '../../src/engine/match/game-keeper';
import { TURN_COMMANDS } from '../../src/play/turns/commands';

const keeper = await GameKeeper.open(process.argv[2], () => undefined);
const { state } = keeper.match.screens;
writeSync(1, `${state.value.logLength}\n`);
let stepsLeft = Number(process.argv[3]);
createHook({
  init(_id, type) {
    if (type.startsWith('FSREQ') && --stepsLeft === 0) process.kill(process.pid, 'SIGKILL');
  },
}).enable();
for (;;) {
  const { turn, phase } = state.value;
  await carryOut({ keeper }, TURN_COMMANDS['next-phase'], { type: 'next-phase', turn, phase });
  writeSync(1, `${state.value.logLength}\n`);
}
