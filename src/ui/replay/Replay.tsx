import { useMemo, useState, type ReactNode } from 'react';
import { bookmarkIn } from '../../game/history/journal';
import type { UnitId } from '../../game/ids';
import { findUnit, nameOf } from '../../game/units/units';
import { plural } from '../../game/words/wording';
import { battlePage } from '../../play/replay/battle-page';
import { frameOf, type Frame } from '../../play/replay/frame';
import type { ReplayStep } from '../../play/replay/timeline';
import type { Command } from '../connection/commands';
import type { Ruleset } from '../../rules/ruleset';
import { RULESETS } from '../../rules/rulesets';
import { ButtonRow } from '../play/fields/Buttons';
import { usePlay } from '../play/use-play';
import { download } from '../widgets/download';
import { Spinner } from '../widgets/Spinner';
import { showToast } from '../widgets/Toasts';
import { PastVerdicts } from './PastVerdicts';
import { ReplayMap } from './ReplayMap';
import type { ReplayProps } from './ReplayScreen';
import { Scrubber } from './Scrubber';
import { useRecord, type GameRecord } from './use-record';
import { send } from '../connection/engine';

/** Only a file's last step is checked when it is opened, so an earlier one may make no sense. */
function frameIfWhole(step: ReplayStep, ruleset: Ruleset, chosen?: UnitId, hides?: boolean): Frame | undefined {
  try {
    return frameOf(step, ruleset, chosen, hides);
  } catch {
    return undefined;
  }
}

/** A browser runs the rules several times slower at first, which would make the slider stick at the first shots. */
function warmUp(steps: readonly ReplayStep[], ruleset: Ruleset): void {
  for (const step of steps.filter(({ entry }) => entry?.action?.type === 'move').slice(0, 8))
    frameIfWhole(step, ruleset);
}

function Steps({ record: { journal, steps }, kept, onClose, onPlay }: ReplayProps & { record: GameRecord }): ReactNode {
  const questions = usePlay((play) => play.questions);
  // The present game's rule holds for an earlier one too, which may have been played from the same places.
  const hides = usePlay((play) => play.rangesHidden);
  // A running game opens at its end, and stays there as it goes on until the player steps back.
  const [wanted, setWanted] = useState(kept ? 0 : Infinity);
  const [chosen, setChosen] = useState<UnitId>();
  const index = Math.min(wanted, steps.length - 1);
  const [step, { game: latest }] = [steps[index]!, steps.at(-1)!.after];
  const ruleset = RULESETS.find(({ id }) => id === latest.ruleset)!;
  useState(() => warmUp(steps, ruleset));
  const frame = useMemo(() => frameIfWhole(step, ruleset, chosen, hides), [step, ruleset, chosen, hides]);
  const unit = frame && findUnit(frame.board.game, frame.unit);

  const playOn = (command: Command): void => void send(command).then((done) => done && onPlay());
  const to = bookmarkIn(journal, step.entries);
  // Whoever looks at a unit's move and asks for it back means where its trail starts.
  const hasMoved = step.entry?.kind === 'table' && frame?.movers.some((id) => id === unit?.id);
  const unitTo = hasMoved ? bookmarkIn(journal, steps[index - 1]!.entries) : to;
  const savePage = (): void => {
    try {
      download(`${ruleset.id}-turn-${latest.turn}-battle.html`, battlePage(journal, ruleset));
    } catch {
      showToast('The page cannot be made, since a step was damaged in the saved game.');
    }
  };
  return (
    <main className="screen play">
      {frame ? <ReplayMap frame={frame} onTap={setChosen} /> : <div />}
      <aside className="panel">
        <header className="play-turn">
          <p role="status" aria-label="Replay step">
            <small>
              Replay · step {index + 1} of {steps.length}
            </small>{' '}
            <b>{frame?.heading}</b>
          </p>
          <button onClick={onClose}>
            Close
            {questions.length > 0 && !kept && (
              <span className="play-badge" title={plural(questions.length, 'open question')}>
                {questions.length}
              </span>
            )}
          </button>
        </header>
        <Scrubber steps={steps} index={index} round={ruleset.flow.round} onGo={setWanted} />
        <div className="panel-body">
          <section className="note step" aria-label="What happened">
            <p>{frame?.text ?? 'This step was damaged in the saved game.'}</p>
            {frame?.grounds && <small>The verdict given: {frame.grounds}</small>}
          </section>
          <ButtonRow>
            {kept ? (
              <button onClick={() => playOn({ type: 'open-kept', name: kept })}>Open this game</button>
            ) : (
              <>
                {unit && (
                  <button
                    className="primary replay-put-back"
                    onClick={() => playOn({ type: 'put-back', to: unitTo, unit: unit.id })}
                  >
                    Put it back
                    <small>
                      {nameOf(unit)}, as it stood {hasMoved ? 'before this move' : 'at this step'}
                    </small>
                  </button>
                )}
                <button onClick={() => playOn({ type: 'put-back', to })}>Put all back</button>
              </>
            )}
            <button onClick={savePage}>Save as a page…</button>
          </ButtonRow>
          {frame && <PastVerdicts frame={frame} />}
        </div>
      </aside>
    </main>
  );
}

export default function Replay(props: ReplayProps): ReactNode {
  const { record, fault } = useRecord(props.kept);
  if (record) return <Steps {...props} record={record} />;
  return (
    <main className="splash">
      <div className="stack">
        {fault ? <p role="alert">{fault}</p> : <Spinner>Reading the game…</Spinner>}
        <button onClick={props.onClose}>Close</button>
      </div>
    </main>
  );
}
