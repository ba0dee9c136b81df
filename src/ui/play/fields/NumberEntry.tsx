import type { ReactNode } from 'react';
import { useEngine } from '../../connection/context';
import { TextForm } from '../../widgets/TextForm';
import { useKept } from '../../widgets/use-kept';

/** `12.5`, `12,5`, `12"` and, as tapes are marked, `12 1/2`. Undefined for anything else. */
export function parseInches(text: string): number | undefined {
  const bare = text.trim().replace(/\s*("|″|”|in|inches)$/i, '');
  const [, whole = '0', over, under] = /^(?:(\d+)[ -]+)?(\d+)\/([1-9]\d*)$/.exec(bare) ?? [];
  if (over) return Number(over) < Number(under) ? Number(whole) + Number(over) / Number(under) : undefined;
  return /^(\d+([.,]\d*)?|[.,]\d+)$/.test(bare) ? Number(bare.replace(',', '.')) : undefined;
}

interface EntryProps<T> {
  readonly label: string;
  readonly placeholder?: string;
  /** Undefined if the text cannot be read. */
  parse(text: string): T | undefined;
  onEnter(value: T): void;
  readonly inputMode?: 'decimal';
  /** Names what the field is for, so that its text is still there when the field comes back. */
  readonly about?: string;
}

/** A short field with its own button. It keeps its text until the engine has taken it. */
export function Entry<T>({ parse, onEnter, about, ...field }: EntryProps<T>): ReactNode {
  const { outbox } = useEngine().client;
  const [text = '', setText] = useKept(about && `${field.label}: ${about}`);
  const value = parse(text);
  const isWrong = text !== '' && value === undefined;
  const enter = (): void => {
    if (value !== undefined) void outbox.outcomeOf(() => onEnter(value)).then((taken) => taken && setText(undefined));
  };
  return (
    <TextForm className="play-entry" {...field} aria-invalid={isWrong} value={text} onChange={setText} onSubmit={enter}>
      <button disabled={value === undefined}>Set</button>
    </TextForm>
  );
}

export const NumberEntry = (props: Omit<EntryProps<number>, 'parse'>): ReactNode => (
  <Entry {...props} parse={parseInches} inputMode="decimal" />
);
