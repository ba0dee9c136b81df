import type { ReactNode } from 'react';
import { headingOf } from '../../../game/words/log-text';
import { pick } from '../../connection/engine';
import { ReplayScreen } from '../../replay/ReplayScreen';
import { DialogButton } from '../../widgets/DialogButton';
import { CommandButton } from '../fields/Buttons';
import { usePlay } from '../use-play';

const PAGE = 200;

/** Newest first, under a heading for each phase. */
export function LogPanel({ onPlay }: { onPlay(): void }): ReactNode {
  const { log, logLength, ruleset } = usePlay(pick('log', 'logLength', 'ruleset'));
  if (logLength === 0) return <p className="muted">Nothing has happened yet.</p>;
  const entries = log.toReversed();
  const headings = entries.map((entry) => headingOf(ruleset.round, entry));
  return (
    <>
      <DialogButton label="Replay…">{(close) => <ReplayScreen onClose={close} onPlay={onPlay} />}</DialogButton>
      <ol className="column play-log" aria-label="Battle log">
        {entries.map(({ text, detail }, i) => (
          <li key={logLength - i}>
            {headings[i] !== headings[i - 1] && <h3>{headings[i]}</h3>}
            <p>{text}</p>
            {detail && <small className="muted">{detail}</small>}
          </li>
        ))}
      </ol>
      {log.length < logLength && (
        <CommandButton
          label="Show earlier"
          command={{ type: 'show-log', length: Math.min(logLength, log.length + PAGE) }}
        />
      )}
    </>
  );
}
