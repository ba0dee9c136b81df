interface TabMemory {
  read(): string | undefined;
  write(text: string): void;
}

/** A browser may be set to store nothing. */
export function ifAllowed<T>(access: () => T): T | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}

/** A text that outlasts a reload of the page. */
export const tabMemory = (key: string): TabMemory => ({
  read: () => ifAllowed(() => sessionStorage.getItem(key)) ?? undefined,
  write: (text) => ifAllowed(() => sessionStorage.setItem(key, text)),
});
