import type { ReactNode } from 'react';

export function FilePicker(props: {
  label: string;
  accept?: string;
  multiple?: boolean;
  onPick(file: File, ...more: File[]): void;
}): ReactNode {
  return (
    <label className="button">
      {props.label}
      <input
        className="unseen"
        type="file"
        accept={props.accept}
        multiple={props.multiple}
        onChange={({ target }) => {
          const [file, ...more] = target.files ?? [];
          if (file) props.onPick(file, ...more);
          // So that the same file can be chosen again after it has been mended.
          target.value = '';
        }}
      />
    </label>
  );
}
