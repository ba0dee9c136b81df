import type { ReactNode } from 'react';
import { ToolPanel } from '../tools/ToolPanel';
import { usePlay } from '../use-play';
import { Layouts, ProjectedLayout } from './Layouts';
import { ZoneEditor } from './ZoneEditor';

/** Setting the table up: zones, and layouts to save, share and project. */
export function LayoutTool(): ReactNode {
  const projected = usePlay((play) => play.projectedLayout);
  const warning = usePlay(({ questions }) => questions.find(({ id }) => id.startsWith('deployment-'))?.text);
  return (
    <ToolPanel>
      {projected ? (
        <ProjectedLayout {...projected} />
      ) : (
        <>
          <ZoneEditor />
          {warning && <p className="note warn">{warning}</p>}
          <Layouts />
        </>
      )}
    </ToolPanel>
  );
}
