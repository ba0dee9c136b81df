const BREAKS = /[\t-\r\u0085\u2028\u2029]+/g;
const UNSEEN = /[\p{Cc}\p{Bidi_Control}]/gu;

/** Text without the characters that would break its line, reverse what follows it or command a terminal. */
export function plainText(text: string): string {
  const plain = text.replace(BREAKS, ' ').replace(UNSEEN, '');
  // A saved name that has nothing else must still be a name.
  return plain === text ? text : plain.trim() || '\uFFFD';
}

/** The same for every string in some JSON, so that names which matched each other still do. */
export function withPlainText(value: unknown): unknown {
  if (typeof value === 'string') return plainText(value);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(withPlainText);
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [plainText(key), withPlainText(field)]));
}
