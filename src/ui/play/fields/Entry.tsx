import type { ReactNode } from 'react';
import { client } from '../../connection/engine';
import { TextForm } from '../../widgets/TextForm';
import { useKept } from '../../widgets/use-kept';
import { useTape } from '../use-play';
import { parseInches, parseLength } from './typed-lengths';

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
  const [text = '', setText] = useKept(about && `${field.label}: ${about}`);
  const value = parse(text);
  const isWrong = text !== '' && value === undefined;
  const enter = (): void => {
    if (value !== undefined)
      void client.outbox.outcomeOf(() => onEnter(value)).then((taken) => taken && setText(undefined));
  };
  return (
    <TextForm className="play-entry" {...field} aria-invalid={isWrong} value={text} onChange={setText} onSubmit={enter}>
      <button disabled={value === undefined}>Set</button>
    </TextForm>
  );
}

type NumberProps = Omit<EntryProps<number>, 'parse'>;

export const NumberEntry = (props: NumberProps): ReactNode => (
  <Entry {...props} parse={parseInches} inputMode="decimal" />
);

export function LengthEntry({ label, placeholder = label, ...entry }: NumberProps): ReactNode {
  const tape = useTape();
  return (
    <Entry
      {...entry}
      label={label}
      placeholder={tape.centimetres && !placeholder.includes('cm') ? `${placeholder} (cm)` : placeholder}
      parse={(text) => parseLength(tape, text)}
      inputMode="decimal"
    />
  );
}
