import type { ReactNode } from 'react';

export function FilePicker(props: { label: string; accept?: string; onPick(file: File): void }): ReactNode {
  return (
    <label className="button">
      {props.label}
      <input
        className="unseen"
        type="file"
        accept={props.accept}
        onChange={({ target }) => {
          if (target.files?.[0]) props.onPick(target.files[0]);
          // So that the same file can be chosen again after it has been mended.
          target.value = '';
        }}
      />
    </label>
  );
}
