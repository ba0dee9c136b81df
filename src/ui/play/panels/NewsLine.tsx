import type { ReactNode } from 'react';

interface NewsLineProps {
  /** Names it for a screen reader. */
  readonly label: string;
  readonly text: string;
  readonly tint?: 'good' | 'warn' | 'bad';
  /** Its one button. */
  readonly children?: ReactNode;
}

/** Something that has just happened, in a strip as low as a button. It needs no answer. */
export function NewsLine({ label, text, tint, children }: NewsLineProps): ReactNode {
  return (
    <section className={`play-news ${tint ?? ''}`} aria-label={label}>
      <p>{text}</p>
      {children}
    </section>
  );
}
