import type { Board } from '../../game/board/board';
import type { PuttingBack, SpotState } from '../../game/board/spots';
import { plural } from '../../game/words/wording';
import { centerOf } from '../../geometry/footprint';
import { polygonContains } from '../../geometry/polygon';
import { tableCorners } from '../../geometry/spaces';
import { subjectOf } from '../replay/put-back';
import type { Question } from '../screens/play-state';

const SET_UP = 'set-up-again';

export function aboutProgress({ game }: Board, puttingBack: PuttingBack, states: readonly SpotState[]): Question {
  const count = (wanted: SpotState['state']): number => states.filter(({ state }) => state === wanted).length;
  const [home, near, askew] = [count('home'), count('near'), count('askew')];
  const corners = tableCorners(game.table);
  const outside = states.filter(({ footprint }) => !polygonContains(corners, centerOf(footprint))).length;
  const done = home === states.length;
  const text = [
    `${subjectOf(puttingBack, states)}: ${home} of ${plural(states.length, 'model')} home.`,
    count('empty') > 0 && 'Stand a model on each cross.',
    near > 0 && `${near} to nudge.`,
    askew > 0 && `${askew} to turn.`,
    outside > 0 && `${outside} would stand off this table: the game may be from a larger one.`,
  ];
  return {
    id: 'put-back',
    text: text.filter(Boolean).join(' '),
    buttons: [
      { label: 'Play on', weight: done ? 'main' : undefined, command: { type: 'end-put-back', keep: true } },
      { label: 'Cancel', command: { type: 'end-put-back', keep: false } },
    ],
    models: [],
  };
}

export const ABOUT_CLEARED: Question = {
  id: SET_UP,
  text: 'Most of the models are not on the table.',
  buttons: [
    { label: 'Set it up again', weight: 'main', command: { type: 'put-back' } },
    { label: 'Ask unit by unit', command: { type: 'dismiss', question: SET_UP } },
  ],
  models: [],
};
