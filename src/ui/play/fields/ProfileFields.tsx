import type { ReactNode } from 'react';
import { doubtAbout } from '../../../game/army/oddities';
import { LIMITS } from '../../../game/fields';
import { pick } from '../../connection/engine';
import '../../lists/lists.css';
import { usePlay } from '../use-play';
import { groupDraftOf, parseAmount, readDraft, withText, type Draft, type Faults, type Texts } from './profile-draft';

interface TextFieldProps {
  readonly label: string;
  readonly value: string;
  readonly fault?: string;
  /** Shown like a fault, but it stops nothing. */
  readonly doubt?: string;
  readonly placeholder?: string;
  readonly numeric?: boolean;
  /** For a list, which needs the whole row. */
  readonly long?: boolean;
  onChange(value: string): void;
}

export function TextField({
  label,
  value,
  fault,
  doubt,
  placeholder,
  numeric,
  long,
  onChange,
}: TextFieldProps): ReactNode {
  const Input = long ? 'textarea' : 'input';
  return (
    <label className={`field ${long ? 'list-long' : numeric ? '' : 'play-wide'}`}>
      {label}
      <Input
        aria-label={label}
        aria-invalid={fault !== undefined}
        inputMode={numeric ? 'decimal' : undefined}
        {...{ value, placeholder }}
        onChange={({ target }) => onChange(target.value)}
      />
      {fault ? <small>{fault}</small> : doubt && <small className="list-gap">{doubt}</small>}
    </label>
  );
}

interface FieldsProps {
  readonly texts: Texts;
  readonly faults: Faults;
  /** What a group leaves blank is its unit's. */
  readonly unit?: Texts;
  onChange(key: string, text: string): void;
}

function Fields({ texts, faults, unit, onChange }: FieldsProps): ReactNode {
  const { ruleset, statistics: all } = usePlay(pick('ruleset', 'statistics'));
  const { specialRules, weaponRules } = ruleset;
  const statistics = all.filter(({ key }) => key in texts || ruleset.statistics.some((own) => own.key === key));
  const field = (key: string, label: string, more: Partial<TextFieldProps> = { numeric: true }): ReactNode => (
    <TextField
      key={key}
      label={label}
      value={texts[key] ?? ''}
      fault={faults[key]}
      doubt={key === 'height' || key === 'move' ? doubtAbout(key, parseAmount(texts[key] ?? '')) : undefined}
      {...more}
      {...(unit && !more.long && key !== 'name' && key !== 'size' && { placeholder: unit[key] })}
      onChange={(value) => onChange(key, value)}
    />
  );
  const keywords = weaponRules.length > 0 ? ` [${weaponRules.join(', ')}]` : '';
  return (
    <div className="play-fields">
      {field('name', unit ? 'Model name' : 'Unit name', {})}
      {field('base', 'Base (mm)', { placeholder: '32, 75x42 oval or hull' })}
      {field('size', 'Models')}
      {field('move', 'Move')}
      {statistics.map(({ key, label, short }) => field(key, label.includes(' ') ? short : label))}
      {field('height', 'Height (in)', { numeric: true, placeholder: 'auto' })}
      {unit
        ? field('weapons', 'Each carries', { long: true, placeholder: 'The usual weapons' })
        : field('weapons', 'Weapons and ranges', { long: true, placeholder: `Rifle 24; 1x Launcher 36${keywords}` })}
      {field('rules', 'Special rules', { long: true, placeholder: unit ? undefined : specialRules.join('; ') })}
    </div>
  );
}

export function ProfileFields({ draft, onChange }: { draft: Draft; onChange(draft: Draft): void }): ReactNode {
  const statistics = usePlay((play) => play.statistics);
  const { faults, groupFaults } = readDraft(draft, statistics);
  const { groups } = draft;
  const setGroups = (next: Draft['groups']): void => onChange({ ...draft, groups: next });
  return (
    <>
      <Fields texts={draft.texts} faults={faults} onChange={(key, text) => onChange(withText(draft, key, text))} />
      {groups.map((group, i) => (
        <details
          key={i}
          className="list-group"
          name="group"
          ref={(details) => void (details && group.texts.name === '' && (details.open = true))}
        >
          <summary>
            {group.texts.size} × {group.texts.name}{' '}
            {Object.keys(groupFaults[i]!).length > 0 && <small className="list-gap">Needs mending</small>}
          </summary>
          <Fields
            texts={group.texts}
            faults={groupFaults[i]!}
            unit={draft.texts}
            onChange={(key, text) => setGroups(groups.with(i, withText(group, key, text)))}
          />
          <button onClick={() => setGroups(groups.toSpliced(i, 1))}>Make these like the rest</button>
        </details>
      ))}
      {groups.length < LIMITS.groups && (
        <button className="list-aside" onClick={() => setGroups([...groups, groupDraftOf({ name: '', size: 1 })])}>
          Some models differ…
        </button>
      )}
    </>
  );
}
