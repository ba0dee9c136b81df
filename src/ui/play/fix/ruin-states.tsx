import { useState, type ReactNode } from 'react';
import { heightOfFloorSeen, touchedAt, underPicture } from '../../../game/table/as-seen';
import { outlineFromPath, simplify } from '../../../geometry/drawing';
import { isFloor, type Part } from '../../../geometry/piece';
import type { Point } from '../../../geometry/spaces';
import { distanceToSegment } from '../../../geometry/boundary';
import { lerp } from '../../../geometry/vector';
import {
  lengthOf,
  meetingWalls,
  SHORTEST_WALL,
  SIDE_KINDS,
  sideAlong,
  type Side,
  type SideKind,
} from '../../../geometry/walls';
import { openLine } from '../../../overlay/play/outlines';
import { labelSizes } from '../../../overlay/play/styles';
import type { PieceView } from '../../../play/screens/play-state';
import { now, send, useTable } from '../../connection/engine';
import type { StageDrag, StageProps } from '../../stage/stage-props';
import { showToast } from '../../widgets/Toasts';
import { ButtonRow } from '../fields/Buttons';
import { OnStage } from '../tools/ToolStage';
import { useDrag } from '../tools/use-drag';
import { useEye, useHits } from '../tools/use-hits';
import { useTape, usePlay } from '../use-play';
import { CHOSEN, type ChosenPart, type FixState, type StateProps } from './fix-state';
import { floorEdit, gripAt, handleAt, sideEdit, type Edit, type Ruin } from './ruin-grips';
import { gripShapes, ruinShapes, silhouetteOf } from './ruin-shapes';
import { FloorInspector, RuinVerdict, SideInspector } from './RuinInspector';

const floorsOf = ({ piece }: Ruin): Part[] => piece.parts.filter(isFloor);

/** Makes a side of another kind. A wall that is made low or open gets its height back with the next full one. */
function remake(ruin: Ruin, side: Side, kind: SideKind, fullHeight?: number): ChosenPart {
  const isFull = (one: SideKind): boolean => one === 'solid' || one === 'windowed';
  void send(sideEdit(ruin, side, kind, isFull(kind) && !isFull(side.kind) ? fullHeight : undefined).command);
  return { side: { from: side.from, to: side.to }, fullHeight: isFull(side.kind) ? side.height : fullHeight };
}

/** A tap takes a side to its next kind, or chooses a floor. Undefined if it is on neither. */
export function tapRuin(ruin: Ruin, at: Point, reach: number, chosen: ChosenPart = {}): ChosenPart | undefined {
  const touched = touchedAt(ruin.eye, ruin.piece, at, reach);
  if (touched && 'floor' in touched) return { floor: floorsOf(ruin).indexOf(touched.floor) };
  // A side that has just been changed may have run into its neighbour, and is still the one that is meant.
  const last = chosen.side && sideAlong(ruin.piece, chosen.side);
  const foot = underPicture(ruin.eye, at, touched?.height ?? 0);
  const isLast =
    last && (!touched || sideAlong(ruin.piece, touched.side).kind === last.kind) && isBeside(last, foot, reach);
  const side = isLast ? last : touched?.side;
  if (!side) return undefined;
  const next = SIDE_KINDS[(SIDE_KINDS.indexOf(side.kind) + 1) % SIDE_KINDS.length]!;
  return remake(ruin, side, next, isLast ? chosen.fullHeight : undefined);
}

const isBeside = ({ from, to }: Side, point: Point, reach: number): boolean =>
  distanceToSegment(point, lerp(from, to, 0.1), lerp(from, to, 0.9)) <= reach;

type Gestures = Pick<StageProps, 'shapes' | 'onTap' | 'onDrag' | 'claimsDrag'>;

/** A drag makes walls along its way, or a floor where it is seen. */
function useTracing(ruin: Ruin, what: 'wall' | 'floor' | undefined, onDone: (chosen: ChosenPart) => void): Gestures {
  const { piece, eye, floor } = ruin;
  const traceWalls = async ({ path, reach }: StageDrag): Promise<void> => {
    const corners = simplify(path, reach / 2);
    const sides = corners
      .slice(1)
      .map((to, i) => ({ from: corners[i]!, to }))
      .filter((side) => lengthOf(side) >= SHORTEST_WALL)
      .map((side) => meetingWalls(piece, side, reach));
    if (!sides[0]) return showToast('That is too short. Drag along the foot of the wall.');
    if (await send({ type: 'set-sides', id: piece.id, sides, as: 'solid' })) onDone({ side: sides.at(-1) });
  };
  const traceFloor = async ({ path, reach }: StageDrag): Promise<void> => {
    const seen = outlineFromPath(path, reach / 4);
    if (!seen) return showToast('That encloses nothing. Draw all the way round the floor.');
    const top = floor?.top ?? heightOfFloorSeen(eye, piece, seen);
    const outline = seen.map((corner) => underPicture(eye, corner, top));
    const command = floor
      ? floorEdit(ruin, floor, top, outline).command
      : ({ type: 'add-part', id: piece.id, kind: 'floor', region: [outline], top } as const);
    const floors = floorsOf(ruin);
    if (await send(command)) onDone({ floor: floor ? floors.indexOf(floor) : floors.length, isTraced: true });
  };
  const dragging = useDrag(({ path }) => openLine(path, CHOSEN), what === 'wall' ? traceWalls : traceFloor);
  return { ...dragging, onTap: () => showToast('Drag to draw.') };
}

const HINTS = {
  wall: 'Drag along the foot of the wall.',
  floor: 'Drag round the floor, where you see it.',
  idle: 'Each tap on a wall, or on a dashed side, makes it solid, low, windowed or open in turn. Drag a ↕ to set a height, and a wall or its end to move it. Tap a floor to change it.',
};

function Mending({
  piece,
  chosen = {},
  tracing,
  closeUp,
  tool,
}: Omit<StateProps<'ruin'>, 'piece'> & { piece: PieceView }): ReactNode {
  const [eye, hits, tape] = [useEye(), useHits(), useTape()];
  const size = useTable(({ table }) => labelSizes(table!).small);
  const [silhouette] = useState(() => silhouetteOf(piece, eye));
  const [dragged, setDragged] = useState<Edit>();
  const ruinOf = (one: Ruin['piece']): Ruin => ({
    piece: one,
    eye,
    floor: one.parts.filter(isFloor)[chosen.floor ?? -1],
    isTraced: chosen.isTraced,
  });
  const [ruin, shown] = [ruinOf(piece), ruinOf(dragged?.after ?? piece)];
  const side = chosen.side && sideAlong(piece, chosen.side);
  const state = (next: Pick<StateProps<'ruin'>, 'chosen' | 'tracing'>): FixState => ({
    kind: 'ruin',
    piece: piece.id,
    closeUp,
    ...next,
  });
  const traced = useTracing(ruin, tracing, (next) => tool.goIfStillHere(state({ chosen: next })));

  const mending: Gestures = {
    shapes: gripShapes(shown, dragged ? undefined : side, tape, size),
    claimsDrag: (at, reach) => gripAt(ruin, at, reach) !== undefined,
    onDrag({ path, reach, done }) {
      const edit = gripAt(ruin, path[0]!, reach)?.(path.at(-1)!);
      setDragged(edit);
      if (!done || !edit) return;
      if (edit.command.type !== 'change-part') tool.go(state({}));
      void send(edit.command).then(() => setDragged(undefined));
    },
    onTap(at, reach) {
      const handled = handleAt(ruin, at, 0.75 * reach)?.of;
      const floor = handled && 'region' in handled ? floorsOf(ruin).indexOf(handled) : undefined;
      const next = !handled ? tapRuin(ruin, at, reach, chosen) : 'kind' in handled ? { side: handled } : { floor };
      const other = !next && hits.piece(at, reach, now().play.terrain);
      if (other && other.kind === 'ruin' && other.id !== piece.id) tool.go({ kind: 'ruin', piece: other.id, closeUp });
      else tool.go(state({ chosen: next?.floor !== undefined && next.floor === chosen.floor ? chosen : next }));
    },
  };
  const { shapes = [], ...gestures } = tracing ? traced : mending;
  const traceButton = (what: 'wall' | 'floor'): ReactNode => (
    <button
      aria-pressed={tracing === what && !ruin.floor}
      onClick={() => tool.go(state({ tracing: tracing === what ? undefined : what }))}
    >
      Add a {what}
    </button>
  );
  return (
    <>
      <OnStage
        {...gestures}
        overlay={NOTHING}
        shapes={[...ruinShapes(shown.piece, eye), ...shapes]}
        closeUp={closeUp ? silhouette : undefined}
      />
      <RuinVerdict piece={piece} tool={tool} />
      {ruin.floor ? (
        <FloorInspector
          ruin={ruin}
          onRedraw={() => tool.go(state({ chosen, tracing: 'floor' }))}
          onRemoved={() => tool.go(state({}))}
        />
      ) : (
        <SideInspector
          ruin={ruin}
          side={side}
          onMake={(kind) => tool.go(state({ chosen: remake(ruin, side!, kind, chosen.fullHeight) }))}
        />
      )}
      <ButtonRow>
        {traceButton('wall')}
        {traceButton('floor')}
        <button onClick={() => tool.go({ kind: 'ground', at: piece.outline[0]!, piece: piece.id })}>
          Kind, outline…
        </button>
      </ButtonRow>
      <p className={tracing ? 'note' : 'muted'}>{HINTS[tracing ?? 'idle']}</p>
    </>
  );
}

/** Other pieces and the models would only be in the way of checking this one. */
const NOTHING = [] as const;

/** One ruin's walls and floors. */
export function RuinChosen({ piece: id, ...state }: StateProps<'ruin'>): ReactNode {
  const piece = usePlay(({ terrain }) => terrain.find((one) => one.id === id)!);
  return <Mending key={id} piece={piece} {...state} />;
}
