import { useSyncExternalStore, type ReactNode } from 'react';
import { Dialog } from '../widgets/Dialog';
import { useSettling } from '../widgets/use-settling';
import { client } from './engine';
import type { TapNews as News } from './outbox';

const { outbox } = client;

function Unsettled({ questions }: { questions: readonly string[] }): ReactNode {
  return (
    <Dialog title="Not settled yet" onClose={() => outbox.dropAll()}>
      {questions.map((text, i) => (
        <p key={i} className="note warn">
          {text}
        </p>
      ))}
      <p>If you go on, the log notes that it was left unanswered.</p>
      <button className="primary" onClick={() => outbox.dropAll()}>
        Go back
      </button>
      <button onClick={() => outbox.goOn()}>Go on anyway</button>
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
  if (held?.by === 'questions') return <Unsettled questions={held.questions} />;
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
