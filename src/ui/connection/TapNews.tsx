import { useSyncExternalStore, type ReactNode } from 'react';
import { Dialog } from '../widgets/Dialog';
import { useSettling } from '../widgets/use-settling';
import { client } from './engine';
import type { TapNews as News } from './outbox';

const { outbox } = client;

const WARNINGS = {
  questions: { title: 'Not settled yet', hint: 'If you go on, the log notes what was left open.', yes: 'Go on anyway' },
  rules: { title: 'Against the rules', hint: 'If you both agree to it, the log notes that.', yes: 'Allow it' },
};

function Warning({ by, questions }: { by: keyof typeof WARNINGS; questions: readonly string[] }): ReactNode {
  const { title, hint, yes } = WARNINGS[by];
  return (
    <Dialog title={title} onClose={() => outbox.dropAll()}>
      {questions.map((text, i) => (
        <p key={i} className="note warn">
          {text}
        </p>
      ))}
      <p>{hint}</p>
      <button className="primary" onClick={() => outbox.dropAll()}>
        Go back
      </button>
      <button onClick={() => outbox.goOn()}>{yes}</button>
    </Dialog>
  );
}

function LostTaps({ lost }: { lost: News['lost'] }): ReactNode {
  const ok = useSettling<HTMLButtonElement>(lost.length);
  return (
    <Dialog title="Not carried out" onClose={() => outbox.forgetLost()}>
      {lost.map(({ label, why }, i) => (
        <p key={i} className="note bad">
          <b>{label}.</b> {why}
        </p>
      ))}
      <button className="primary" ref={ok} onClick={() => outbox.forgetLost()}>
        OK
      </button>
    </Dialog>
  );
}

/** Says which of this screen's taps are waiting, and holds the player up over any that was not carried out. */
export function TapNews(): ReactNode {
  const { kept, lost, held } = useSyncExternalStore(client.subscribe, () => outbox.news);
  if (lost.length > 0) return <LostTaps lost={lost} />;
  if (held && held.by !== 'camera') return <Warning {...held} />;
  return (
    kept.length > 0 && (
      <section className="banner warn kept-taps" aria-label="Kept taps">
        <span>
          <b>Waiting for the {held ? 'camera' : 'host'}:</b> {kept.join(', ')}
        </span>
        {held && <button onClick={() => outbox.dropAll()}>Cancel</button>}
      </section>
    )
  );
}
