import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { capitalised } from '../../../game/words/wording';
import { TERRAIN_KINDS } from '../../../geometry/terrain';
import { floating } from '../../../overlay/label-layout';
import { closedLine } from '../../../overlay/play/outlines';
import { terrainLabel } from '../../../overlay/play/table-layer';
import type { Shape } from '../../../overlay/shapes';
import { now, useTable } from '../../connection/engine';
import { useShortcut } from '../../widgets/shortcuts';
import { ButtonRow } from '../fields/Buttons';
import { TerrainOffer } from '../panels/Notes';
import { MissingWeights, SurveyButtons } from '../panels/Survey';
import { ToolPanel } from '../tools/ToolPanel';
import { OnStage } from '../tools/ToolStage';
import { useHits } from '../tools/use-hits';
import { useTape, usePlay } from '../use-play';
import { IDLE, type Fixing, type FixState, type StateProps } from './fix-state';
import { ModelChosen, ObjectiveChosen, Swapping } from './model-states';
import { useRuinToCheck } from './ruin-round';
import { RuinChosen } from './ruin-states';
import { Drawing, GroundChosen, Outlining } from './terrain-states';
import { useOutliner } from './use-outliner';

const GONE = { tone: 'vermilion', width: 0.12, dashed: true } as const;

/** Each piece's name, and the outlines of those that have been moved away. */
function useTerrainMarks(): Shape[] {
  const table = useTable((state) => state.table);
  const [terrain, gone] = [usePlay((play) => play.terrain), useTable(({ survey }) => survey.gone)];
  const tape = useTape();
  return useMemo(() => {
    const names = terrain.map((piece) => terrainLabel(table!, tape, piece));
    const moved = terrain.filter(({ id }) => gone.includes(id));
    return [...floating(names), ...moved.map(({ outline }) => closedLine(outline, GONE))];
  }, [terrain, gone, table, tape]);
}

function Idle({ tool: { marks, go, choose } }: StateProps<'idle'>): ReactNode {
  const canOutline = useTable(({ survey }) => survey.outlines);
  return (
    <>
      <OnStage shapes={marks} onTap={choose} />
      <TerrainOffer onCheck={(piece) => go({ kind: 'ruin', piece, closeUp: true })} />
      <p>Tap a model, terrain or an objective to correct it, or an empty spot to add one.</p>
      {canOutline && <button onClick={() => go({ kind: 'outline' })}>Outline terrain by tapping it</button>}
      <ButtonRow name="Draw terrain">
        {TERRAIN_KINDS.map((terrain) => (
          <button key={terrain} onClick={() => go({ kind: 'draw', terrain })}>
            {capitalised(terrain)}
          </button>
        ))}
      </ButtonRow>
      <button onClick={() => go({ kind: 'swap' })}>Swap two models</button>
      <SurveyButtons />
      <MissingWeights />
    </>
  );
}

/** One tap picks what the camera got wrong, and the next puts it right. */
export function FixTool(): ReactNode {
  const hits = useHits();
  const [toCheck, setToCheck] = useRuinToCheck();
  const [state, go] = useState<FixState>(toCheck ? { kind: 'ruin', piece: toCheck, closeUp: true } : IDLE);
  useEffect(() => void (toCheck && setToCheck(undefined)));
  // It may have been removed, here or on another screen, and an undo may bring it back.
  const isGone = useTable(({ models, play }) =>
    state.kind === 'ruin'
      ? !play.terrain.some(({ id, kind }) => id === state.piece && kind === 'ruin')
      : 'id' in state && !(state.kind === 'model' ? models : play.objectives).some(({ id }) => id === state.id),
  );
  useShortcut('Escape', 'In the Table tab, drop what is chosen', () => go(IDLE));
  const tool: Fixing = {
    marks: useTerrainMarks(),
    outliner: useOutliner(),
    go,
    goIfStillHere: (next) => go((present) => (present === state ? next : present)),
    choose(at, reach) {
      const { terrain, offers } = now().play;
      // A missed model may stand right beside a found one, so only a tap on or very near a base picks it.
      const [model, objective] = [hits.model(at, Math.min(reach, 0.3)), hits.objective(at, reach)];
      if (model) go({ kind: 'model', id: model.id });
      else if (objective) go({ kind: 'objective', id: objective });
      else go({ kind: 'ground', at, piece: hits.piece(at, reach, [...terrain, ...offers])?.id });
    },
  };
  const shown: FixState = isGone ? IDLE : state;
  return (
    <ToolPanel>
      {shown.kind === 'idle' ? (
        <Idle tool={tool} />
      ) : (
        <div className="stack play-inspector">
          <button className="play-done" onClick={() => go(IDLE)}>
            Done
          </button>
          {shown.kind === 'model' && <ModelChosen {...shown} tool={tool} />}
          {shown.kind === 'objective' && <ObjectiveChosen {...shown} tool={tool} />}
          {shown.kind === 'swap' && <Swapping {...shown} tool={tool} />}
          {shown.kind === 'ground' && <GroundChosen {...shown} tool={tool} />}
          {shown.kind === 'ruin' && <RuinChosen {...shown} tool={tool} />}
          {shown.kind === 'outline' && <Outlining {...shown} tool={tool} />}
          {shown.kind === 'draw' && <Drawing {...shown} tool={tool} />}
        </div>
      )}
    </ToolPanel>
  );
}
