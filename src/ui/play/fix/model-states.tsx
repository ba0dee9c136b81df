import type { ReactNode } from 'react';
import type { Miniature } from '../../../game/board/miniature';
import type { ModelId } from '../../../game/ids';
import { centerOf, moveFootprint } from '../../../geometry/footprint';
import type { Point } from '../../../geometry/spaces';
import { add, subtract } from '../../../geometry/vector';
import { haloOf, rimOf } from '../../../overlay/play/outlines';
import { objectiveFootprint } from '../../../overlay/play/table-layer';
import { send, useTable } from '../../connection/engine';
import type { StageDrag } from '../../stage/stage-props';
import { CommandButton } from '../fields/Buttons';
import { OnStage } from '../tools/ToolStage';
import { useDrag } from '../tools/use-drag';
import { useHits } from '../tools/use-hits';
import { usePlay } from '../use-play';
import { CHOSEN, IDLE, type StateProps } from './fix-state';
import { ModelInspector } from './ModelInspector';

const useModel = (id: ModelId | undefined): Miniature | undefined =>
  useTable(({ models }) => models.find((model) => model.id === id));

export function ModelChosen({ id, tool }: StateProps<'model'>): ReactNode {
  const [model, hits] = [useModel(id)!, useHits()];
  const draggedTo = ({ path }: StageDrag): Point =>
    add(centerOf(hits.apparent(model)), subtract(path.at(-1)!, path[0]!));
  const { shapes, onDrag } = useDrag(
    (drag) => rimOf(moveFootprint(model.footprint, draggedTo(drag)), CHOSEN),
    (drag) => void send({ type: 'move-model', model: id, to: draggedTo(drag) }),
  );
  const onTap = (to: Point): void => {
    const tapped = hits.model(to, 0)?.id ?? id;
    if (tapped !== id) tool.go({ kind: 'model', id: tapped });
    else void send({ type: 'move-model', model: id, to }).then((done) => done && tool.goIfStillHere(IDLE));
  };
  const halo = haloOf([hits.apparent(model)], 0.2, CHOSEN);
  return (
    <>
      <OnStage shapes={[...tool.marks, ...halo, ...shapes]} onTap={onTap} onDrag={onDrag} />
      <ModelInspector model={model} />
    </>
  );
}

export function ObjectiveChosen({ id, tool }: StateProps<'objective'>): ReactNode {
  const { name, at } = usePlay(({ objectives }) => objectives.find((objective) => objective.id === id)!);
  return (
    <>
      <OnStage
        shapes={[...tool.marks, ...haloOf([objectiveFootprint(at)], 0.2, CHOSEN)]}
        onTap={(to) => void send({ type: 'move-objective', id, to }).then((done) => done && tool.goIfStillHere(IDLE))}
      />
      <p>
        <b>{name}</b>. <span className="muted">Tap the table to move it there.</span>
      </p>
      <CommandButton label="Remove objective" command={{ type: 'remove-objective', id }} />
    </>
  );
}

export function Swapping({ first, tool }: StateProps<'swap'>): ReactNode {
  const [model, hits] = [useModel(first), useHits()];
  const onTap = (at: Point, reach: number): void => {
    const tapped = hits.model(at, reach)?.id;
    if (!tapped || !first || tapped === first) return tool.go({ kind: 'swap', first: tapped });
    tool.go({ kind: 'swap' });
    void send({ type: 'swap', models: [first, tapped] });
  };
  return (
    <>
      <OnStage shapes={[...tool.marks, ...haloOf(model ? [hits.apparent(model)] : [], 0.2, CHOSEN)]} onTap={onTap} />
      <p>{model ? 'Now tap the other one.' : 'Tap two models to exchange their units, leadership and weapons.'}</p>
    </>
  );
}
