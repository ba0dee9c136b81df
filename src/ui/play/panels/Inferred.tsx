import type { ReactNode } from 'react';
import { pick } from '../../connection/engine';
import { useSettling } from '../../widgets/use-settling';
import { CommandButton } from '../fields/Buttons';
import { usePlay } from '../use-play';
import { NewsLine } from './NewsLine';

/** The step that the app has just taken by itself. */
export function Inferred(): ReactNode {
  const { inferred, revision } = usePlay(pick('inferred', 'revision'));
  const line = useSettling<HTMLDivElement>(inferred);
  if (!inferred) return null;
  return (
    <div ref={line} className="play-inferred" aria-live="polite">
      <NewsLine label="Seen on the table" text={inferred}>
        <CommandButton label="Take back" command={{ type: 'undo', revision }} />
      </NewsLine>
    </div>
  );
}
