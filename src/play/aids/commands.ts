import { onlyFor } from '../../overlay/overlay';
import { playOverlay } from '../../overlay/play/play-overlay';
import { command, glance } from '../playing';
import { selecting } from '../screens/attention';
import { aidSchema, type Peek } from './aid';
import { answerAid, checkAid } from './aids';

export const AID_COMMANDS = {
  aid: glance({
    describe: 'Show an aid',
    input: { aid: aidSchema.optional() },
    attend({ game, attention }, { aid }) {
      if (!aid) return { aid };
      checkAid(game, aid);
      const selected = aid.unit !== attention.unit && selecting(attention, aid.unit);
      return { ...selected, aid, from: undefined, layout: undefined };
    },
  }),

  'read-aid': command({
    describe: 'An aid for this screen alone',
    input: { aid: aidSchema },
    role: 'player',
    effect: 'none',
    needsLive: true,
    run({ situation: board }, { aid }): Peek | undefined {
      const { game, ruleset, terrain } = board;
      const answer = answerAid(game, ruleset, aid);
      if (!answer) return undefined;
      const overlay = playOverlay({ board, ruleset, offers: terrain.open.value, aid: answer.layer });
      return { view: answer.view, overlay: onlyFor('screen', overlay).filter(({ look }) => look !== 'hidden') };
    },
  }),
};
