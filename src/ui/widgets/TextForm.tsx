import type { ComponentProps, ReactNode } from 'react';

interface TextFormProps extends Omit<ComponentProps<'input'>, 'onChange' | 'onSubmit'> {
  readonly label: string;
  onChange(text: string): void;
  onSubmit(): void;
}

/** One field, with its buttons as `children`. `className` is the form's, and the other attributes are the field's. */
export function TextForm({
  label,
  className = 'row',
  children,
  onChange,
  onSubmit,
  ...field
}: TextFormProps): ReactNode {
  return (
    <form className={className} onSubmit={(event) => (event.preventDefault(), onSubmit())}>
      <input
        className="grow"
        aria-label={label}
        {...field}
        placeholder={field.placeholder ?? label}
        onChange={({ target }) => onChange(target.value)}
      />
      {children}
    </form>
  );
}
