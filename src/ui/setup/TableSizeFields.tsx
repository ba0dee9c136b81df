import { useState, type ReactNode } from 'react';
import type { TableSize } from '../../geometry/spaces';
import { TABLE_SIDE, USUAL_TABLES } from '../../optics/setup';
import { parseInches } from '../play/fields/typed-lengths';
import { Choice } from '../widgets/Choice';

interface InchesFieldProps {
  readonly label: string;
  readonly value: number | undefined;
  readonly range: { readonly min: number; readonly max: number };
  readonly placeholder?: string;
  /** Called with undefined while the text is not a number in range. */
  onChange(value: number | undefined): void;
}

export function InchesField({ label, value, range, placeholder, onChange }: InchesFieldProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  const read = (text: string): number | undefined => {
    const number = parseInches(text) ?? NaN;
    return number >= range.min && number <= range.max ? number : undefined;
  };
  const invalid = Boolean(typed) && read(typed!) === undefined;
  return (
    <label className="field">
      {label}
      <input
        inputMode="decimal"
        value={typed ?? value ?? ''}
        placeholder={placeholder}
        aria-invalid={invalid}
        onChange={({ target }) => {
          setTyped(target.value);
          onChange(read(target.value));
        }}
        onBlur={() => setTyped(undefined)}
      />
      {invalid && <small role="alert">{`${range.min} to ${range.max} in`}</small>}
    </label>
  );
}

export function TableSizeFields({
  table,
  onChange,
}: {
  table: TableSize;
  onChange(table: TableSize): void;
}): ReactNode {
  const { width, depth } = table;
  const usual = USUAL_TABLES.find(
    ([long, short]) => long === Math.max(width, depth) && short === Math.min(width, depth),
  );
  return (
    <>
      <Choice
        label="Table size"
        options={USUAL_TABLES.map((size) => [size, size.join(' × ')] as const)}
        value={usual}
        onChange={([long, short]) => onChange({ width: long, depth: short })}
      />
      <div className="row fields">
        <InchesField
          label="Top edge (in)"
          value={width}
          range={TABLE_SIDE}
          onChange={(value) => value && onChange({ width: value, depth })}
        />
        <button
          className="quiet"
          aria-label="Swap the two sides"
          title="Swap the two sides"
          onClick={() => onChange({ width: depth, depth: width })}
        >
          ⇄
        </button>
        <InchesField
          label="Side edge (in)"
          value={depth}
          range={TABLE_SIDE}
          onChange={(value) => value && onChange({ width, depth: value })}
        />
      </div>
    </>
  );
}
