import { useEffect, useEffectEvent } from 'react';

export interface Shortcut {
  /** As in KeyboardEvent.key, after any of `Ctrl+` (Command on a Mac) and `Shift+`. */
  readonly keys: string;
  /** For the help sheet. */
  readonly does: string;
}

const active = new Set<Shortcut>();

export const activeShortcuts = (): Shortcut[] => [...active];

const isTyping = ({ target }: KeyboardEvent): boolean =>
  target instanceof Element && target.closest('input, textarea, select, dialog') !== null;

function keysOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  // Shift is part of how a sign such as ? is typed, not a modifier of it.
  const shift = shiftKey && /^[a-z]/i.test(key);
  return `${ctrlKey || metaKey ? 'ctrl+' : ''}${shift ? 'shift+' : ''}${key.toLowerCase()}`;
}

/** Hears each key while the component is shown. A listener on `document` comes before those on the window. */
export function useKeyDown(onKey: (event: KeyboardEvent) => void, target: GlobalEventHandlers = window): void {
  const hear = useEffectEvent(onKey);
  useEffect(() => {
    target.addEventListener('keydown', hear);
    return () => target.removeEventListener('keydown', hear);
  }, [target]);
}

/** Runs `action` on a key while the component is shown, except in text fields and dialogs, and lists it in the help. */
export function useShortcut(keys: string, does: string, action: () => void): void {
  useKeyDown((event) => {
    if (isTyping(event) || event.altKey || keysOf(event) !== keys.toLowerCase()) return;
    event.preventDefault();
    // A key that is held a little long must not skip phases or empty the undo history.
    if (!event.repeat || event.key in ARROWS) action();
  });
  useEffect(() => {
    const shortcut = { keys, does };
    active.add(shortcut);
    return () => void active.delete(shortcut);
  }, [keys, does]);
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Takes an arrow key as a step, ten times as long with Shift; undefined for other keys and in text fields. */
export function arrowStep(event: KeyboardEvent): [number, number] | undefined {
  const arrow = ARROWS[event.key];
  if (!arrow || isTyping(event)) return undefined;
  event.preventDefault();
  return event.shiftKey ? [10 * arrow[0], 10 * arrow[1]] : arrow;
}
