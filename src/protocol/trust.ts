import { FLAW_WORDS, isFlaw, type Flaw } from '../game/board/flaw';
import { boundsOf, clipBounds, tableBounds, type Bounds } from '../geometry/bounds';
import type { TableSize } from '../geometry/spaces';
import { namePart } from '../geometry/table-parts';
import type { FlawedRegion, ViewStatus } from './vision';

/** One reason not to believe the camera. */
export interface Problem {
  readonly cause: Exclude<ViewStatus['state'], 'live'>;
  /** Absent when it is the whole table. */
  readonly region?: Bounds;
  /** Models keep their last places. False once the players have chosen to measure anyway. */
  readonly held: boolean;
  /** The players may say that the table only looks so. */
  readonly fromTheStart?: true;
  /** A few words, for a label. */
  readonly name: string;
  readonly message: string;
  /** Absent when it passes by itself. */
  readonly cure?: string;
}

/**
 * How far the view can be trusted. `partial`: ranges are given, but those to a model in a problem's region are marked.
 * `none`: no ranges are given.
 */
export interface Trust {
  readonly level: 'full' | 'partial' | 'none';
  readonly problems: readonly Problem[];
}

export const FULL_TRUST: Trust = { level: 'full', problems: [] };

type Pause = Exclude<Problem['cause'], Flaw>;

const PAUSES: Readonly<Record<Pause, Omit<Problem, 'cause' | 'held'>>> = {
  waiting: { name: 'starting', message: 'Looking for miniatures…' },
  checking: { name: 'checking', message: 'Checking the calibration against the picture…' },
  paused: { name: 'aligning', message: 'Ranges are paused while the projector is aligned…' },
  bumped: {
    name: 'camera moved',
    message: 'The camera moved, or its view is blocked. Ranges are paused while the table is found again…',
  },
  lost: {
    name: 'table lost',
    message: 'The table does not look as it did when it was calibrated, so ranges are paused.',
    cure: 'Aim the camera as it was, or mark the corners again.',
  },
  stalled: {
    name: 'no picture',
    message: 'No picture is coming from the camera, so ranges are paused.',
    cure: 'Check its cable. The game is safe and carries on when it returns.',
  },
  unusable: {
    name: 'wrong picture',
    message: 'The picture does not fit the calibration, so ranges are paused.',
    cure: 'Mark the corners again.',
  },
};

function problemOfView(status: ViewStatus, cause: Problem['cause']): Problem {
  if (!isFlaw(cause))
    return { cause, held: true, ...PAUSES[cause], ...('reason' in status && { message: status.reason }) };
  return {
    cause,
    held: true,
    ...FLAW_WORDS[cause],
    message: `The picture is ${FLAW_WORDS[cause].name}, so ranges are paused.`,
  };
}

function problemOfRegion(table: TableSize, { flaw, area, whole, held, fromTheStart }: FlawedRegion): Problem {
  const region = clipBounds(boundsOf(area.flat()), tableBounds(table));
  const part = namePart(table, [(region.minX + region.maxX) / 2, (region.minY + region.maxY) / 2]);
  const [place, there] = whole ? ['The picture', ''] : [`The ${part} of the table`, ' there'];
  const effect = held ? `models${there} are held where they were last seen` : `ranges${there} may be wrong`;
  const message = `${place} is ${FLAW_WORDS[flaw].name}, so ${effect}.`;
  return {
    cause: flaw,
    held,
    ...FLAW_WORDS[flaw],
    message,
    ...(!whole && { region }),
    ...(fromTheStart && { fromTheStart }),
  };
}

export function trustOf(table: TableSize, status: ViewStatus, flawed: readonly FlawedRegion[]): Trust {
  if (status.state !== 'live') return { level: 'none', problems: [problemOfView(status, status.state)] };
  if (flawed.length === 0) return FULL_TRUST;
  return { level: 'partial', problems: flawed.map((region) => problemOfRegion(table, region)) };
}

export const describeProblem = ({ message, cure }: Problem): string => (cure ? `${message} ${cure}` : message);
