import { useMemo, useState, type ReactNode } from 'react';
import { asPieceId, type ModelId, type PieceId } from '../../../game/ids';
import { TERRAIN_NAMES } from '../../../game/table/terrain';
import { capitalised } from '../../../game/words/wording';
import { outlineFromPath, wallFromPath } from '../../../geometry/drawing';
import { centerOf, moveFootprint, spot } from '../../../geometry/footprint';
import { movePiece } from '../../../geometry/piece';
import { MM_PER_INCH, type Point } from '../../../geometry/spaces';
import { TERRAIN_KINDS, type TerrainKind } from '../../../geometry/terrain';
import { add, subtract } from '../../../geometry/vector';
import { layOutLabels } from '../../../overlay/label-layout';
import { closedLine, haloOf, openLine, rimOf } from '../../../overlay/play/outlines';
import { objectiveFootprint, terrainLabel } from '../../../overlay/play/table-layer';
import type { Shape } from '../../../overlay/shapes';
import type { PlayCommand } from '../../../protocol/play';
import type { Reshaping } from '../../../protocol/survey';
import { useEngine, useTable } from '../../connection/context';
import type { StageDrag } from '../../stage/stage-props';
import { showToast } from '../../widgets/Toasts';
import { useShortcut } from '../../widgets/shortcuts';
import { ButtonRow, CommandButton } from '../fields/Buttons';
import { ModelInspector, USUAL_BASES } from './ModelInspector';
import { TerrainOffer } from '../panels/Notes';
import { newPart, type PartKind } from './PieceParts';
import { MissingWeights, SurveyButtons } from '../panels/Survey';
import { reshaped } from './reshape';
import { OfferInspector, ReshapingButtons, TerrainInspector, USUAL_HEIGHTS } from './TerrainInspector';
import { useHits } from '../tools/use-hits';
import { RESHAPINGS, useOutliner } from './use-outliner';
import { usePlay, type Tool } from '../use-play';

/** What the player has tapped or chosen to do. */
type Subject =
  | { readonly kind: 'model' | 'objective'; readonly id: string }
  | { readonly kind: 'ground'; readonly at: Point; readonly piece?: PieceId }
  | { readonly kind: 'outline'; readonly piece?: PieceId; readonly how?: Reshaping }
  | { readonly kind: 'swap'; readonly first?: ModelId }
  | { readonly kind: 'draw'; readonly terrain: TerrainKind; readonly piece?: PieceId; readonly part?: PartKind };

const CHOSEN = { tone: 'yellow', width: 0.12 } as const;
const GONE = { tone: 'vermilion', width: 0.12, dashed: true } as const;
const WALL_WIDTH = 0.35;

const dot = (at: Point, inches: number): Shape =>
  rimOf({ ...spot(at), diameterMm: inches * MM_PER_INCH }, { ...CHOSEN, width: 0.04, fill: 1 });

function Toolbox({ onChoose }: { onChoose(subject: Subject): void }): ReactNode {
  const { survey } = useTable();
  return (
    <>
      <p>Tap a model, terrain or an objective to correct it, or an empty spot to add one.</p>
      {survey.outlines && <button onClick={() => onChoose({ kind: 'outline' })}>Outline terrain by tapping it</button>}
      <ButtonRow name="Draw terrain">
        {TERRAIN_KINDS.map((terrain) => (
          <button key={terrain} onClick={() => onChoose({ kind: 'draw', terrain })}>
            {capitalised(terrain)}
          </button>
        ))}
      </ButtonRow>
      <button onClick={() => onChoose({ kind: 'swap' })}>Swap two models</button>
      <SurveyButtons />
      <MissingWeights />
    </>
  );
}

function Additions({ at, onAdded }: { at: Point; onAdded(): void }): ReactNode {
  const { send } = usePlay();
  const button = (label: string, command: PlayCommand): ReactNode => (
    <button key={label} onClick={() => void send(command).then(onAdded)}>
      {label}
    </button>
  );
  return (
    <>
      <ButtonRow name="Add a model here (base in mm)">
        {USUAL_BASES.map(([label, base]) => button(label, { type: 'add-model', at, base }))}
      </ButtonRow>
      <ButtonRow>{button('Place an objective here', { type: 'add-objective', at })}</ButtonRow>
    </>
  );
}

/** One tap picks what the camera got wrong, and the next puts it right. */
export function useFixTool(active: boolean): Tool {
  const play = usePlay();
  const { models, table, survey } = useTable();
  const outliner = useOutliner(active);
  const { client } = useEngine();
  const hits = useHits();
  const [subject, setSubject] = useState<Subject>();
  const [preview, setPreview] = useState<Shape>();
  const clear = (): void => setSubject(undefined);
  useShortcut('Escape', 'In Fix, drop what is chosen', clear);
  // A model that stayed chosen would be moved by the first tap after coming back.
  if (!active && subject) clear();
  const finish = (command: PlayCommand): void => void play.send(command).then((done) => done && clear());

  const modelId = subject?.kind === 'model' ? subject.id : subject?.kind === 'swap' ? subject.first : undefined;
  const model = models.find(({ id }) => id === modelId);
  const objective = play.objectives.find(({ id }) => subject?.kind === 'objective' && id === subject.id);
  const ground = subject?.kind === 'ground' ? subject : undefined;
  const outlining = subject?.kind === 'outline' ? subject : undefined;
  const pieces = [...play.terrain, ...play.offers];
  const piece = pieces.find(({ id }) => id === (ground ?? outlining)?.piece);
  const accepted = piece && play.terrain.includes(piece);

  /** An answer that comes after the player has gone on to something else does not bring them back. */
  const showAnswer = (next: Subject | undefined): void => setSubject((now) => (now === subject && next ? next : now));
  const outlineAt = async (at: Point): Promise<void> => {
    const id = await outliner.outline(at);
    showAnswer(id && { kind: 'outline', piece: id });
  };
  const tapToOutline = async (at: Point, reach: number): Promise<void> => {
    if (outlining?.how && accepted) {
      const id = await outliner.reshape(piece.id, outlining.how, at);
      return showAnswer(id && (outlining.how === 'split' ? { kind: 'outline' } : outlining));
    }
    const known = hits.piece(at, reach, pieces);
    if (!known) return outlineAt(at);
    if (play.offers.includes(known)) void play.send({ type: 'settle-terrain', accept: true, offers: [known.id] });
    setSubject({ kind: 'outline', piece: known.id });
  };

  const onTap: Tool['stage']['onTap'] = (at, reach) => {
    if (subject?.kind === 'draw') return showToast('Drag to draw.');
    if (outlining) return void tapToOutline(at, reach);
    if (subject?.kind === 'swap') {
      const tapped = hits.model(at, reach)?.id;
      if (!tapped || !subject.first || tapped === subject.first) return setSubject({ kind: 'swap', first: tapped });
      setSubject({ kind: 'swap' });
      return void play.send({ type: 'swap', models: [subject.first, tapped] });
    }
    if (objective) return finish({ type: 'move-objective', id: objective.id, to: at });
    // A missed model may stand right beside a found one, so only a tap on or very near a base picks it.
    const tapped = hits.model(at, model ? 0 : Math.min(reach, 0.3));
    if (model && (!tapped || tapped === model)) return finish({ type: 'move-model', model: model.id, to: at });
    const marker = hits.objective(at, reach);
    if (tapped) setSubject({ kind: 'model', id: tapped.id });
    else if (marker) setSubject({ kind: 'objective', id: marker });
    else setSubject({ kind: 'ground', at, piece: hits.piece(at, reach, pieces)?.id });
  };

  const draw = async (
    { terrain: kind, piece: id, part }: Subject & { kind: 'draw' },
    { path, reach }: StageDrag,
  ): Promise<void> => {
    const [outline, ...holes] =
      (part ?? kind) === 'wall'
        ? (wallFromPath(path, reach / 2, WALL_WIDTH) ?? [])
        : [outlineFromPath(path, reach / 4)!];
    if (!outline) return showToast('That encloses nothing. Draw all the way round the piece.');
    const parent = part && play.terrain.find((one) => one.id === id);
    const change = parent
      ? { parts: [...parent.parts, newPart(parent, part, [outline, ...holes])] }
      : { outline, holes };
    const command: PlayCommand = id
      ? { type: 'edit-terrain', id, ...change }
      : { type: 'add-terrain', kind, outline, holes, height: USUAL_HEIGHTS[kind] };
    const { result, refusal } = await client.request({ type: 'play', command });
    if (refusal) showToast(refusal.message);
    else setSubject({ kind: 'ground', at: outline[0]!, piece: id ?? asPieceId(String(result)) });
  };

  const onDrag = (drag: StageDrag): void => {
    const { path, done, reach } = drag;
    const [from, to] = [path[0]!, path.at(-1)!];
    const show = (shape: Shape): void => setPreview(done ? undefined : shape);
    if (subject?.kind === 'draw') {
      show(openLine(path, CHOSEN));
      if (done) void draw(subject, drag);
    } else if (model) {
      const center = add(centerOf(hits.apparent(model)), subtract(to, from));
      show(rimOf(moveFootprint(model.footprint, center), CHOSEN));
      if (done) void play.send({ type: 'move-model', model: model.id, to: center });
    } else if (piece) {
      const [outline, by, { id }] = [reshaped(piece.outline, from, to, reach), subtract(to, from), piece];
      if (!outline) return;
      show(closedLine(outline === 'moved' ? movePiece(piece, by).footprint[0]! : outline, CHOSEN));
      if (done)
        void play.send(outline === 'moved' ? { type: 'move-terrain', id, by } : { type: 'edit-terrain', id, outline });
    }
  };

  const { terrain } = play;
  const terrainNames = useMemo(() => {
    if (!active) return [];
    const requests = terrain.map((one) => terrainLabel(table!, one));
    return layOutLabels(
      requests,
      models.map(({ footprint }) => footprint),
      table!,
    );
  }, [active, terrain, models, table]);

  const shapes = [
    ...terrainNames,
    ...(active ? play.terrain.filter(({ id }) => survey.gone.includes(id)) : []).map(({ outline }) =>
      closedLine(outline, GONE),
    ),
    ...haloOf(model ? [hits.apparent(model)] : objective ? [objectiveFootprint(objective.at)] : [], 0.2, CHOSEN),
    ...(piece ? [closedLine(piece.outline, CHOSEN)] : []),
    ...(accepted ? piece.outline.map((corner) => dot(corner, 0.25)) : []),
    ...(ground ? [dot(ground.at, 0.4)] : []),
    ...(preview ? [preview] : []),
  ];

  const inspector = (): ReactNode => {
    if (subject?.kind === 'swap') {
      return (
        <p>{model ? 'Now tap the other one.' : 'Tap two models to exchange their units, leadership and weapons.'}</p>
      );
    }
    if (subject?.kind === 'draw') {
      if (subject.part)
        return (
          <p>{subject.part === 'wall' ? 'Drag along the wall.' : 'Drag round the floor, as if it lay on the table.'}</p>
        );
      const where = subject.terrain === 'wall' ? 'along' : 'round the foot of';
      return <p>{`Drag ${where} the ${TERRAIN_NAMES[subject.terrain]}.`}</p>;
    }
    if (model) return <ModelInspector model={model} />;
    if (objective) {
      return (
        <>
          <p>
            <b>{objective.name}</b>. <span className="muted">Tap the table to move it there.</span>
          </p>
          <CommandButton label="Remove objective" command={{ type: 'remove-objective', id: objective.id }} />
        </>
      );
    }
    if (!ground && !outlining) return undefined;
    const redraw = (part?: PartKind): void =>
      setSubject({ kind: 'draw', terrain: piece!.kind, piece: piece!.id, part });
    return (
      <>
        {outlining && (
          <p>{outlining.how && accepted ? RESHAPINGS[outlining.how].hint : 'Tap each piece of terrain.'}</p>
        )}
        {accepted && survey.outlines && (
          <ReshapingButtons
            chosen={outlining?.how}
            onChoose={(how) => setSubject({ kind: 'outline', piece: piece.id, how })}
          />
        )}
        {piece && (accepted ? <TerrainInspector piece={piece} onDraw={redraw} /> : <OfferInspector offer={piece} />)}
        {ground && !piece && survey.outlines && (
          <button className="primary" onClick={() => void outlineAt(ground.at)}>
            Outline the terrain here
          </button>
        )}
        {ground && <Additions at={ground.at} onAdded={clear} />}
      </>
    );
  };

  const inspecting = inspector();
  const drags = subject?.kind === 'draw' || (subject?.kind === 'model' && model) || accepted;
  return {
    stage: { shapes, onTap, onDrag: drags ? onDrag : undefined },
    panel: inspecting ? (
      <div className="stack play-inspector">
        <button className="play-done" onClick={clear}>
          Done
        </button>
        {inspecting}
      </div>
    ) : (
      <>
        <TerrainOffer />
        <Toolbox onChoose={setSubject} />
      </>
    ),
  };
}
