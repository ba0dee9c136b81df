import type { Entry } from '../game/history/journal';
import { AID_COMMANDS } from './aids/commands';
import type { CommandOf, Definition } from './command';
import { CORRECTION_COMMANDS } from './corrections/commands';
import { DOUBT_COMMANDS } from './doubts/commands';
import { INFERRED, isInferred } from './following/inferring';
import { REPLAY_COMMANDS } from './replay/commands';
import { ATTENTION_COMMANDS } from './screens/commands';
import { TABLE_COMMANDS } from './table/commands';
import { TURN_COMMANDS } from './turns/commands';
import { UNIT_COMMANDS } from './units/commands';

/** Those that need neither the disk nor the camera. */
export const PLAY_COMMANDS = {
  ...ATTENTION_COMMANDS,
  ...AID_COMMANDS,
  ...TURN_COMMANDS,
  ...UNIT_COMMANDS,
  ...CORRECTION_COMMANDS,
  ...DOUBT_COMMANDS,
  ...TABLE_COMMANDS,
  ...REPLAY_COMMANDS,
};
export type PlayCommand = CommandOf<typeof PLAY_COMMANDS>;

const BY_TYPE = new Map<string | undefined, Definition<never>>(Object.entries(PLAY_COMMANDS));

/** What the command of a journal's entry counts as. */
export const natureOf = (entry: Entry | undefined): Definition<never>['countsAs'] =>
  isInferred(entry, INFERRED.move) ? 'play' : BY_TYPE.get(entry?.action?.type)?.countsAs;
