import { usePlay, type Tool } from '../use-play';
import { Layouts, ProjectedLayout } from './Layouts';
import { useZoneEditor } from './use-zone-editor';

/** Setting the table up: zones, and layouts to save, share and project. */
export function useLayoutTool(): Tool {
  const { projectedLayout, questions } = usePlay();
  const zones = useZoneEditor();
  const warning = questions.find(({ id }) => id.startsWith('deployment-'));
  if (projectedLayout) return { stage: {}, panel: <ProjectedLayout /> };
  return {
    stage: { shapes: zones.shapes },
    panel: (
      <>
        {zones.panel}
        {warning && <p className="note warn">{warning.text}</p>}
        <Layouts />
      </>
    ),
  };
}
