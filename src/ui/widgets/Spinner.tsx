import type { ReactNode } from 'react';

export function Spinner({ children }: { children: ReactNode }): ReactNode {
  return (
    <span className="busy" role="status">
      <span className="spinner" aria-hidden />
      {children}
    </span>
  );
}
