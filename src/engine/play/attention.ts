import type { Handlers } from '../../game/actions';
import type { Game } from '../../game/game';
import type { Thing } from '../../game/measuring';
import { endMove, NO_DEPARTURES, type Departures } from '../../game/movement';
import { findUnit, unitById } from '../../game/units';
import type { AttentionCommand } from '../../protocol/play';

/** What the players are looking at. Every screen and the projector share it; it is neither saved nor undone. */
export interface Attention {
  readonly unit?: string;
  readonly focus?: string;
  readonly picked: readonly string[];
  readonly from?: Thing;
  readonly to?: Thing;
  readonly departures: Departures;
  /** The ids of the questions that the players have waved away. */
  readonly dismissed: readonly string[];
  readonly logLines: number;
}

export const NO_ATTENTION: Attention = { picked: [], departures: NO_DEPARTURES, dismissed: [], logLines: 30 };

const MOST_DISMISSED = 500;

export const dismiss = ({ dismissed }: Attention, questions: readonly string[]): Partial<Attention> => ({
  dismissed: [...dismissed.slice(-MOST_DISMISSED), ...questions],
});

export const ATTENTION_COMMANDS: Handlers<
  AttentionCommand,
  { attention: Attention; game: Game },
  Partial<Attention>
> = {
  select: ({ game, attention: { departures } }, { unit }) => ({
    unit: unit && unitById(game, unit).id,
    // Turning to another unit puts the last one's move away; it comes back if that unit moves on.
    departures: unit && unit !== departures.unit ? { origins: departures.origins } : departures,
    focus: undefined,
    picked: [],
    from: undefined,
    to: undefined,
  }),
  focus: (_context, { target }) => ({ focus: target }),
  pick: (_context, { models }) => ({ picked: [...new Set(models)] }),
  measure: (_context, { from, to }) => ({ from, to }),
  dismiss: ({ attention }, { question }) => dismiss(attention, [question]),
  'end-move'({ attention: { departures }, game }) {
    const unit = findUnit(game, departures.unit);
    return { departures: unit ? endMove(departures, unit) : departures };
  },
  'show-log': (_context, { length }) => ({ logLines: length }),
};
