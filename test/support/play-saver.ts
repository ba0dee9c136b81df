// Takes actions without end in the game in a folder, printing how many it has answered. Its test kills it.
import { writeSync } from 'node:fs';
import { carryOut } from '../../src/engine/match/context';
import { GameKeeper } from '../../src/engine/match/game-keeper';
import { TURN_COMMANDS } from '../../src/play/turns/commands';

const keeper = await GameKeeper.open(process.argv[2], () => undefined);
const { state } = keeper.match.screens;
for (;;) {
  const { turn, phase } = state.value;
  await carryOut({ keeper }, TURN_COMMANDS['next-phase'], { type: 'next-phase', turn, phase });
  writeSync(1, `${state.value.logLength}\n`);
}
