import type { ReactNode } from 'react';
import type { DoubtView } from '../../../play/screens/play-state';
import { LackEntry } from '../../lists/LackEntry';
import { RulesDialog } from '../../lists/RulesDialog';
import { DialogButton } from '../../widgets/DialogButton';
import { ButtonRow } from '../fields/Buttons';
import { Answers } from './Questions';

/** What is unsure about a verdict, each with what settles it. */
export function Doubts({ doubts }: { doubts: readonly DoubtView[] }): ReactNode {
  return doubts
    .filter(({ isRepeat }) => !isRepeat)
    .map((doubt) => {
      const { id, minor, lack, rules } = doubt;
      return (
        <section key={id} className="play-doubt" aria-label="Doubt" data-minor={minor}>
          <Answers question={doubt}>
            {rules && (
              <DialogButton label="Yes…">{(close) => <RulesDialog rules={rules} onClose={close} />}</DialogButton>
            )}
          </Answers>
          {lack && (
            <ButtonRow>
              <LackEntry lack={lack} />
            </ButtonRow>
          )}
        </section>
      );
    });
}
