import { useMemo, useState, type ReactNode } from 'react';
import type { UnitId } from '../../../game/ids';
import type { Page } from '../pages';
import { Measurement } from '../panels/Notes';
import { Scoreboard } from '../panels/Scoreboard';
import { ToolPanel } from '../tools/ToolPanel';
import { usePlay } from '../use-play';
import { Dock } from './Dock';
import { Pointing } from './Questions';
import { Shooter } from './Shooter';
import { PointingOut, Selecting, Splitting } from './taps';
import { UnitPicker } from './UnitPicker';

type ShootState =
  | { readonly kind: 'selecting' }
  | { readonly kind: 'splitting'; readonly unit: UnitId }
  | { readonly kind: 'pointing'; readonly question: string };

const SELECTING: ShootState = { kind: 'selecting' };

/** One tap on a unit gives its verdicts; with a unit chosen, one tap on a landmark gives the range to it. */
export function ShootTool({ showsScore, goTo }: { showsScore?: boolean; goTo(page: Page): void }): ReactNode {
  const [state, go] = useState(SELECTING);
  const shooter = usePlay(({ selection }) => selection?.unit);
  const question = usePlay(({ questions, guesses, selection }) =>
    [...questions, ...guesses, ...(selection?.targets.flatMap(({ doubts }) => doubts) ?? [])].find(
      ({ id }) => state.kind === 'pointing' && id === state.question,
    ),
  );
  // Another screen may answer the question, or select another unit. If either comes again, that is a new matter.
  if (state.kind === 'pointing' ? !question : state.kind === 'splitting' && state.unit !== shooter) go(SELECTING);
  const asked = question?.id;
  const pointing = useMemo(
    () => ({
      question: asked,
      answer: (next?: string) => go(next ? { kind: 'pointing', question: next } : SELECTING),
    }),
    [asked],
  );
  return (
    <Pointing value={pointing}>
      {state.kind === 'selecting' && <Selecting onSelect={() => goTo('verdicts')} />}
      {state.kind === 'splitting' && <Splitting shooter={state.unit} />}
      {question && <PointingOut question={question} onDone={() => go(SELECTING)} />}
      {showsScore ? (
        <ToolPanel key="score">
          <Scoreboard />
          <button onClick={() => goTo('verdicts')}>Back to the units</button>
        </ToolPanel>
      ) : (
        <ToolPanel key={shooter}>
          <Measurement />
          {shooter ? (
            <Shooter
              splitting={state.kind === 'splitting'}
              onSplit={(on) => go(on ? { kind: 'splitting', unit: shooter } : SELECTING)}
              onPointOut={() => goTo('armies')}
            />
          ) : (
            <UnitPicker goTo={goTo} />
          )}
        </ToolPanel>
      )}
      <Dock onReview={() => goTo('table')} />
    </Pointing>
  );
}
