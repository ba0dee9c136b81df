import type { ReactNode } from 'react';
import { NUMBER_FIELDS, readDraft, type Draft, type Field } from './profile-draft';
import { usePlay } from './use-play';

interface TextFieldProps {
  readonly label: string;
  readonly value: string;
  readonly fault?: string;
  readonly placeholder?: string;
  readonly numeric?: boolean;
  onChange(value: string): void;
}

export function TextField({ label, value, fault, placeholder, numeric, onChange }: TextFieldProps): ReactNode {
  return (
    <label className={numeric ? 'field' : 'field play-wide'}>
      {label}
      <input
        aria-label={label}
        aria-invalid={fault !== undefined}
        inputMode={numeric ? 'decimal' : undefined}
        {...{ value, placeholder }}
        onChange={({ target }) => onChange(target.value)}
      />
      {fault && <small>{fault}</small>}
    </label>
  );
}

const LABELS: Readonly<Record<Field, string>> = {
  name: 'Unit name',
  base: 'Base (mm)',
  size: 'Models',
  move: 'Move',
  leadership: 'Leadership',
  nerve: 'Nerve',
  awareness: 'Awareness',
  height: 'Height (in)',
  weapons: 'Weapons and ranges',
  rules: 'Special rules',
};

export function ProfileFields({ draft, onChange }: { draft: Draft; onChange(draft: Draft): void }): ReactNode {
  const { ruleset } = usePlay();
  const { faults } = readDraft(draft);
  const examples: Partial<Draft> = {
    base: '32, 75x42 oval or hull',
    height: '1.4',
    weapons: 'Rifle 24; 1x Launcher 36',
    rules: ruleset.specialRules.join('; '),
  };
  return (
    <div className="play-fields">
      {(Object.keys(LABELS) as Field[]).map((field) => (
        <TextField
          key={field}
          label={LABELS[field]}
          value={draft[field]}
          fault={faults[field]}
          placeholder={examples[field]}
          numeric={NUMBER_FIELDS.some((numeric) => numeric === field)}
          onChange={(value) => onChange({ ...draft, [field]: value })}
        />
      ))}
    </div>
  );
}
