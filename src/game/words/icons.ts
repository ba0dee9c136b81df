/** The pictures that stand for a unit's states on the table. `overlay/icons.ts` draws them. */
export type Icon =
  | 'move'
  | 'fast'
  | 'back'
  | 'charge'
  | 'melee'
  | 'fired'
  | 'ready'
  | 'marked'
  | 'exposed'
  | 'hidden'
  | 'down'
  | 'shaken'
  | 'scattered'
  | 'formation'
  | 'arrived'
  | 'done'
  | 'height';

/** The icon of each of a ruleset's markers. */
export type MarkerIcons = Readonly<Record<string, Icon>>;

export const iconOf = (icons: MarkerIcons | undefined, marker: string): Icon | undefined =>
  icons && Object.hasOwn(icons, marker) ? icons[marker] : undefined;
