import type { ReactNode } from 'react';
import type { PieceId } from '../../../game/ids';
import { TERRAIN_NAMES } from '../../../game/table/terrain';
import { heightOfFloorSeen, underPicture } from '../../../game/table/as-seen';
import { outlineFromPath, wallFromPath } from '../../../geometry/drawing';
import { movePiece } from '../../../geometry/piece';
import type { Region } from '../../../geometry/region';
import type { Point } from '../../../geometry/spaces';
import { USUAL_HEIGHTS } from '../../../geometry/terrain';
import { subtract } from '../../../geometry/vector';
import { closedLine, openLine } from '../../../overlay/play/outlines';
import type { Command } from '../../connection/commands';
import type { PieceView } from '../../../play/screens/play-state';
import type { Reshaping } from '../../../protocol/survey';
import { client, now, send, useTable } from '../../connection/engine';
import type { StageDrag, StageProps } from '../../stage/stage-props';
import { showToast } from '../../widgets/Toasts';
import { ButtonRow } from '../fields/Buttons';
import { OnStage } from '../tools/ToolStage';
import { useDrag } from '../tools/use-drag';
import { useEye, useHits } from '../tools/use-hits';
import { usePlay } from '../use-play';
import { CHOSEN, dot, IDLE, type Fixing, type StateProps } from './fix-state';
import { USUAL_BASES } from './ModelInspector';
import { reshaped } from './reshape';
import { ruinShapes } from './ruin-shapes';
import { tapRuin } from './ruin-states';
import { OfferInspector, ReshapingButtons, TerrainInspector } from './TerrainInspector';
import { RESHAPINGS } from './use-outliner';

const WALL_WIDTH = 0.35;

/** A piece is in the game or on offer, or neither once it is removed. */
const usePiece = (id: PieceId | undefined): { accepted?: PieceView; offer?: PieceView } =>
  usePlay(({ terrain, offers }) => ({
    accepted: terrain.find((piece) => piece.id === id),
    offer: offers.find((piece) => piece.id === id),
  }));

interface PieceProps extends Pick<StageProps, 'shapes' | 'onTap'> {
  readonly id?: PieceId;
  readonly how?: Reshaping;
  readonly tool: Fixing;
}

/** The stage, with the chosen piece if there is one: its outline, which can be dragged once accepted, and its inspector. */
function ChosenPiece({ id, how, tool, shapes = [], onTap }: PieceProps): ReactNode {
  const { accepted: piece, offer } = usePiece(id);
  const canOutline = useTable(({ survey }) => survey.outlines);
  const dragged = ({ path, reach }: StageDrag) => ({
    outline: reshaped(piece!.outline, path[0]!, path.at(-1)!, reach),
    by: subtract(path.at(-1)!, path[0]!),
  });
  const dragging = useDrag(
    (drag) => {
      const { outline, by } = dragged(drag);
      return outline && closedLine(outline === 'moved' ? movePiece(piece!, by).footprint[0]! : outline, CHOSEN);
    },
    (drag) => {
      const { outline, by } = dragged(drag);
      if (outline === 'moved') void send({ type: 'move-terrain', id: id!, by });
      else if (outline) void send({ type: 'edit-terrain', id: id!, outline });
    },
  );
  const outlines = [piece ?? offer ?? []].flat().map(({ outline }) => closedLine(outline, CHOSEN));
  const eye = useEye();
  const built = piece?.kind === 'ruin' ? ruinShapes(piece, eye) : [];
  const corners = piece?.outline.map((corner) => dot(corner, 0.25)) ?? [];
  return (
    <>
      <OnStage
        shapes={[...tool.marks, ...built, ...outlines, ...corners, ...shapes, ...dragging.shapes]}
        onTap={onTap}
        onDrag={piece && dragging.onDrag}
      />
      {piece && canOutline && (
        <ReshapingButtons chosen={how} onChoose={(next) => tool.go({ kind: 'outline', piece: id, how: next })} />
      )}
      {piece ? (
        <TerrainInspector
          piece={piece}
          onDraw={(part) =>
            tool.go(
              part && piece.kind === 'ruin'
                ? { kind: 'ruin', piece: piece.id, tracing: part }
                : { kind: 'draw', terrain: piece.kind, piece: id, part },
            )
          }
          onCheck={() => tool.go({ kind: 'ruin', piece: piece.id, closeUp: true })}
        />
      ) : (
        offer && (
          <OfferInspector
            offer={offer}
            onCheck={() => tool.goIfStillHere({ kind: 'ruin', piece: offer.id, closeUp: true })}
          />
        )
      )}
    </>
  );
}

async function outlineAt(tool: Fixing, at: Point): Promise<void> {
  const piece = await tool.outliner.outline(at);
  if (piece) tool.goIfStillHere({ kind: 'outline', piece });
}

/** A spot, and the piece that it lies on. */
export function GroundChosen({ at, piece, tool }: StateProps<'ground'>): ReactNode {
  const { accepted, offer } = usePiece(piece);
  const canOutline = useTable(({ survey }) => survey.outlines);
  const [eye, hits] = [useEye(), useHits()];
  const onTap = (to: Point, reach: number): void => {
    const chosen = accepted?.kind === 'ruin' && !hits.model(to, 0) && tapRuin({ piece: accepted, eye }, to, reach / 2);
    if (chosen) tool.go({ kind: 'ruin', piece: accepted.id, chosen });
    else tool.choose(to, reach);
  };
  const addition = (label: string, command: Command): ReactNode => (
    <button key={label} onClick={() => void send(command).then(() => tool.goIfStillHere(IDLE))}>
      {label}
    </button>
  );
  return (
    <>
      <ChosenPiece id={piece} tool={tool} shapes={[dot(at, 0.4)]} onTap={onTap} />
      {!accepted && !offer && canOutline && (
        <button className="primary" onClick={() => void outlineAt(tool, at)}>
          Outline the terrain here
        </button>
      )}
      <ButtonRow name="Add a model here (base in mm)">
        {USUAL_BASES.map(([label, base]) => addition(label, { type: 'add-model', at, base }))}
      </ButtonRow>
      <ButtonRow>{addition('Place an objective here', { type: 'add-objective', at })}</ButtonRow>
    </>
  );
}

/** Each tap outlines a piece, or with `how` reshapes the chosen one. */
export function Outlining({ piece, how, tool }: StateProps<'outline'>): ReactNode {
  const [{ accepted }, hits] = [usePiece(piece), useHits()];
  const onTap = async (at: Point, reach: number): Promise<void> => {
    if (how && accepted) {
      const isDone = await tool.outliner.reshape(accepted.id, how, at);
      return void (isDone && how === 'split' && tool.goIfStillHere({ kind: 'outline' }));
    }
    const { terrain, offers } = now().play;
    const known = hits.piece(at, reach, [...terrain, ...offers]);
    if (!known) return outlineAt(tool, at);
    if (offers.includes(known)) void send({ type: 'settle-terrain', accept: true, offers: [known.id] });
    tool.go({ kind: 'outline', piece: known.id });
  };
  return (
    <>
      <p>{how && accepted ? RESHAPINGS[how].hint : 'Tap each piece of terrain.'}</p>
      <ChosenPiece id={piece} {...{ how, tool, onTap }} />
    </>
  );
}

/** A drag makes a new piece, a new outline for `piece`, or a `part` of it. */
export function Drawing({ terrain: kind, piece: id, part, tool }: StateProps<'draw'>): ReactNode {
  const [isWall, eye, { accepted }] = [(part ?? kind) === 'wall', useEye(), usePiece(id)];
  const draw = async ({ path, reach }: StageDrag): Promise<void> => {
    const [outline, ...holes] = isWall
      ? (wallFromPath(path, reach / 2, WALL_WIDTH) ?? [])
      : [outlineFromPath(path, reach / 4)!];
    if (!outline) return showToast('That encloses nothing. Draw all the way round the piece.');
    const top = part === 'floor' && accepted ? heightOfFloorSeen(eye, accepted, outline) : undefined;
    const region: Region = [outline.map((corner) => underPicture(eye, corner, top ?? 0)), ...holes];
    const command = !id
      ? ({ type: 'add-terrain', kind, outline, holes, height: USUAL_HEIGHTS[kind] } as const)
      : part
        ? ({ type: 'add-part', id, kind: part, region, top } as const)
        : ({ type: 'edit-terrain', id, outline, holes } as const);
    const { result, refusal } = await client.request(command);
    if (refusal) showToast(refusal.message);
    else tool.goIfStillHere({ kind: 'ground', at: outline[0]!, piece: id ?? result });
  };
  const { shapes, onDrag } = useDrag(({ path }) => openLine(path, CHOSEN), draw);
  const where = isWall
    ? `along the ${part ?? TERRAIN_NAMES[kind]}`
    : `round the ${part ? 'floor, where you see it' : `foot of the ${TERRAIN_NAMES[kind]}`}`;
  return (
    <>
      <OnStage shapes={[...tool.marks, ...shapes]} onTap={() => showToast('Drag to draw.')} onDrag={onDrag} />
      <p>{`Drag ${where}.`}</p>
    </>
  );
}
