import { useState, type ReactNode } from 'react';
import type { Effect } from '../../game/army/army';
import { parseLength } from '../../game/words/length-text';
import { send } from '../connection/engine';
import { ButtonRow } from '../play/fields/Buttons';
import { TextField } from '../play/fields/ProfileFields';
import { usePlay } from '../play/use-play';
import { Dialog } from '../widgets/Dialog';
import './lists.css';

/** Inches. More is a slip. */
const LONGEST = 100;

/** `2`, `+2` or `-4`, in inches; 0 if it is blank, and undefined if it is wrong. */
function changeIn(text = ''): number | undefined {
  const [, sign, length = ''] = /^([-−–+]?)\s*(.*)$/.exec(text.trim()) ?? [];
  const inches = text.trim() === '' ? 0 : parseLength(length);
  return inches === undefined || inches > LONGEST ? undefined : sign && sign !== '+' ? -inches : inches;
}

/** Asks what special rules that the app does not know do to distances. */
export function RulesDialog({ rules, onClose }: { rules: readonly string[]; onClose(): void }): ReactNode {
  const effects = usePlay(({ ruleset }) => ruleset.ruleEffects ?? []);
  const [typed, setTyped] = useState<Readonly<Record<string, string>>>({});
  const type = (place: string, text: string): void => setTyped({ ...typed, [place]: text });
  const effectOf = (rule: string): Effect =>
    Object.fromEntries(
      effects.map(({ key }) => [key, changeIn(typed[`${key} ${rule}`]) ?? 0] as const).filter(([, inches]) => inches),
    );
  const save = async (): Promise<void> => {
    if (await send({ type: 'explain-rules', rules: rules.map((name) => ({ name, effect: effectOf(name) })) }))
      onClose();
  };
  return (
    <Dialog title="Special rules" onClose={onClose}>
      <p className="muted">
        Type the inches that a rule adds, such as 2, or takes off, such as -4. Leave the rest blank. It is remembered
        for later games.
      </p>
      {rules.map((rule) => (
        <section key={rule} className="stack" aria-label={rule}>
          <h3>{rule}</h3>
          <div className="list-numbers">
            {effects
              .filter(({ isSwitch }) => !isSwitch)
              .map(({ key, label }) => (
                <TextField
                  key={key}
                  label={label}
                  value={typed[`${key} ${rule}`] ?? ''}
                  fault={changeIn(typed[`${key} ${rule}`]) === undefined ? 'Not a likely number.' : undefined}
                  onChange={(text) => type(`${key} ${rule}`, text)}
                />
              ))}
          </div>
          <ButtonRow>
            {effects
              .filter(({ isSwitch }) => isSwitch)
              .map(({ key, label }) => {
                const isOn = Boolean(typed[`${key} ${rule}`]);
                return (
                  <button key={key} aria-pressed={isOn} onClick={() => type(`${key} ${rule}`, isOn ? '' : '1')}>
                    {label}
                  </button>
                );
              })}
          </ButtonRow>
        </section>
      ))}
      <div className="list-actions stack">
        <button
          className="primary"
          disabled={Object.values(typed).some((text) => changeIn(text) === undefined)}
          onClick={() => void save()}
        >
          Remember
        </button>
      </div>
    </Dialog>
  );
}
