import { useEffect, useRef, useState, type ReactNode } from 'react';
import { MM_PER_INCH, type TableSize } from '../../geometry/spaces';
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
  /** Told whether the field holds such a text, which stays there to be mended. */
  onMistyped?(label: string, isMistyped: boolean): void;
}

export function InchesField({ label, value, range, placeholder, onChange, onMistyped }: InchesFieldProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  const inRange = (number: number): number | undefined =>
    number >= range.min && number <= range.max ? number : undefined;
  const read = (text: string): number | undefined => inRange(parseInches(text) ?? NaN);
  const invalid = Boolean(typed?.trim()) && read(typed!) === undefined;
  useEffect(() => {
    onMistyped?.(label, invalid);
    return () => onMistyped?.(label, false);
  }, [onMistyped, label, invalid]);
  const asMillimetres = invalid && inRange(Number(typed) / MM_PER_INCH);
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
        onBlur={() => invalid || setTyped(undefined)}
      />
      {invalid && (
        <small role="alert">
          {`${range.min} to ${range.max} in.`}
          {asMillimetres && ` ${typed} mm is ${asMillimetres.toFixed(1)} in.`}
        </small>
      )}
    </label>
  );
}

interface TableSizeProps extends Pick<InchesFieldProps, 'onMistyped'> {
  readonly table: TableSize;
  onChange(table: TableSize): void;
}

export function TableSizeFields({ table, onChange, onMistyped }: TableSizeProps): ReactNode {
  // On the way to 1120 a field holds 112, which must not stay as the size.
  const beforeTyping = useRef(table);
  const [choices, setChoices] = useState(0);
  const choose = (size: TableSize): void => {
    setChoices(choices + 1);
    onChange(size);
  };
  const field = (side: keyof TableSize, label: string): ReactNode => (
    <InchesField
      key={`${side} ${choices}`}
      label={label}
      value={table[side]}
      range={TABLE_SIDE}
      onChange={(value) => onChange({ ...table, [side]: value ?? beforeTyping.current[side] })}
      onMistyped={onMistyped}
    />
  );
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
        onChange={([long, short]) => choose({ width: long, depth: short })}
      />
      <div className="row fields" onFocus={() => (beforeTyping.current = table)}>
        {field('width', 'Top edge (in)')}
        <button
          className="quiet"
          aria-label="Swap the two sides"
          title="Swap the two sides"
          onClick={() => choose({ width: depth, depth: width })}
        >
          ⇄
        </button>
        {field('depth', 'Side edge (in)')}
      </div>
    </>
  );
}
