import type { Handlers } from '../../game/actions';
import type { PlacedGame } from '../../game/game';
import type { ModelId, UnitId } from '../../game/ids';
import type { Layout } from '../../game/table/layout';
import type { Thing } from '../../game/board/measuring';
import type { Miniatures } from '../../game/board/miniature';
import { endMove, NO_DEPARTURES, type Departures } from '../../game/board/movement';
import { refuse } from '../../game/refusal';
import type { Doubt } from '../../game/history/saved-game';
import type { PuttingBack } from '../../game/board/spots';
import { findUnit, unitById } from '../../game/units/units';
import type { Point } from '../../geometry/spaces';
import type { Aid } from '../../protocol/aids';
import type { AttentionCommand } from '../../protocol/play';
import { checkAid } from '../aids/aids';
import { rangesAreHidden } from '../turns/hidden-ranges';
import { passOver } from '../units/passed-over';

/** What the players are looking at. Every screen and the projector share it; it is never undone, and only `doubts` are saved. */
export interface Attention {
  readonly unit?: UnitId;
  readonly focus?: UnitId;
  readonly detail?: string;
  readonly picked: readonly ModelId[];
  readonly from?: Thing;
  readonly via?: readonly Thing[];
  readonly to?: Thing;
  /** It takes the place of the unit's verdicts. */
  readonly aid?: Aid;
  /** The layout that the table is being set up to, fitted to it. It takes the place of everything else. */
  readonly layout?: Layout;
  readonly departures: Departures;
  readonly puttingBack?: PuttingBack;
  readonly doubts: readonly Doubt[];
  /** The ids of the questions that the players have waved away. */
  readonly dismissed: readonly string[];
  /** Where miniatures stand that the players have said are in no unit. */
  readonly passedOver: readonly Point[];
  readonly logLines: number;
}

export const NO_ATTENTION: Attention = {
  picked: [],
  departures: NO_DEPARTURES,
  doubts: [],
  dismissed: [],
  passedOver: [],
  logLines: 30,
};

const MOST_DISMISSED = 500;

export const ATTENTION_COMMANDS: Handlers<
  AttentionCommand,
  { attention: Attention; game: PlacedGame; sighted: Miniatures; layoutCalled(name: string): Layout },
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
    aid: undefined,
    ...(unit && { layout: undefined }),
  }),
  aid(context, { aid }) {
    if (!aid) return { aid };
    checkAid(context.game, aid);
    const selected =
      aid.unit === context.attention.unit ? {} : ATTENTION_COMMANDS.select(context, { type: 'select', unit: aid.unit });
    return { ...selected, aid, from: undefined, layout: undefined };
  },
  'project-layout': ({ layoutCalled }, { layout }) =>
    layout ? { layout: layoutCalled(layout), unit: undefined, aid: undefined, from: undefined } : { layout: undefined },
  focus: (_context, { target, detail }) => ({ focus: target, detail }),
  pick: (_context, { models }) => ({ picked: [...new Set(models)] }),
  measure({ game }, { from, via, to }) {
    if (from && rangesAreHidden(game)) refuse('hidden', 'Ranges are hidden by a house rule.');
    return { from, via, to, ...(from && { aid: undefined, layout: undefined }) };
  },
  dismiss({ attention: { doubts, dismissed, passedOver }, sighted }, { question, models }) {
    if (models) return { passedOver: passOver(passedOver, sighted, models) };
    return doubts.some(({ id }) => id === question)
      ? { doubts: doubts.filter(({ id }) => id !== question) }
      : { dismissed: [...dismissed.slice(-MOST_DISMISSED), question] };
  },
  'end-move'({ attention: { departures }, game }) {
    const unit = findUnit(game, departures.unit);
    return { departures: unit ? endMove(departures, unit) : departures };
  },
  'show-log': (_context, { length }) => ({ logLines: length }),
};
