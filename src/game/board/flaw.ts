/** What can be wrong with the picture of some part of the table, so that nothing seen there can be trusted. */
export type Flaw = 'blurred' | 'dark' | 'glare';

export const FLAW_WORDS: Readonly<Record<Flaw, { readonly name: string; readonly cure: string }>> = {
  blurred: { name: 'out of focus', cure: 'Wipe the lens, then refocus the camera and lock its focus.' },
  dark: { name: 'too dark', cure: 'Turn on more light, or move whatever is in the way.' },
  glare: { name: 'too bright', cure: 'Shade it from the sun or lamp, or lower the camera’s exposure.' },
};

export const isFlaw = (name: string): name is Flaw => Object.hasOwn(FLAW_WORDS, name);
