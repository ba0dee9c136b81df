import type { Thing } from '../../game/board/measuring';
import { NO_DEPARTURES, type Departures } from '../../game/board/movement';
import type { PuttingBack } from '../../game/board/spots';
import type { Doubt, Notes } from '../../game/history/saved-game';
import type { ModelId, UnitId } from '../../game/ids';
import { carriedFootprint, carriedPoint, type Carry } from '../../game/table/carry';
import type { Layout } from '../../game/table/layout';
import type { Point } from '../../geometry/spaces';
import type { Aid } from '../aids/aid';

/** What the players are looking at. Every screen and the projector share it; it is never undone. */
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
  readonly moved?: Notes['moved'];
  /** The selected unit's models are still landing. */
  readonly isMoving?: boolean;
  /** The step that the app has just taken by itself, and the state that it led to. */
  readonly inferred?: { readonly text: string; readonly revision: number; readonly atMs: number };
  readonly puttingBack?: PuttingBack;
  readonly doubts: readonly Doubt[];
  /** The ids of the questions that the players have waved away. */
  readonly dismissed: readonly string[];
  /** Where miniatures stand that the players have said are in no unit. */
  readonly passedOver: readonly Point[];
  /** Where miniatures in no unit were set down while the camera watched, which it forgets at a restart. */
  readonly arrivals: readonly Point[];
  readonly logLines: number;
}

export const NO_ATTENTION: Attention = {
  picked: [],
  departures: NO_DEPARTURES,
  doubts: [],
  dismissed: [],
  passedOver: [],
  arrivals: [],
  logLines: 30,
};

/** What a restart must not forget: the players' answers, and the move that is under way. */
export const notesOn = ({ doubts, dismissed, passedOver, arrivals, departures, moved }: Attention): Notes => ({
  ...(moved && { moved }),
  doubts: [...doubts],
  dismissed: [...dismissed],
  passedOver: [...passedOver],
  arrivals: [...arrivals],
  moving: {
    unit: departures.unit,
    origins: [...departures.origins].map(([model, { footprint, elevation }]) =>
      elevation > 0 ? [model, footprint, elevation] : [model, footprint],
    ),
  },
});

export const attentionFrom = ({
  doubts = [],
  dismissed = [],
  passedOver = [],
  arrivals = [],
  moving,
  moved,
}: Notes): Attention => ({
  ...NO_ATTENTION,
  doubts,
  dismissed,
  passedOver,
  arrivals,
  moved,
  departures: {
    unit: moving?.unit,
    origins: new Map(moving?.origins.map(([model, footprint, elevation = 0]) => [model, { footprint, elevation }])),
  },
});

/** Rulers, aids and marks on the table are put away. */
export function carriedAttention(attention: Attention, carry: Carry): Attention {
  const { unit, doubts, dismissed, passedOver, departures, moved } = attention;
  const origins = [...departures.origins].map(
    ([model, was]) =>
      [model, { ...was, footprint: carriedFootprint(carry, was.footprint, { measured: true }) }] as const,
  );
  return {
    ...NO_ATTENTION,
    unit,
    doubts,
    dismissed,
    moved,
    passedOver: passedOver.map((spot) => carriedPoint(carry, spot)),
    departures: { unit: departures.unit, origins: new Map(origins) },
  };
}

export const selecting = ({ departures }: Attention, unit: UnitId | undefined): Partial<Attention> => ({
  unit,
  // Turning to another unit puts the last one's move away; it comes back if that unit moves on.
  departures: unit && departures.unit && unit !== departures.unit ? { origins: departures.origins } : departures,
  focus: undefined,
  picked: [],
  from: undefined,
  to: undefined,
  aid: undefined,
  ...(unit && { layout: undefined }),
});
