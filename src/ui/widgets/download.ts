/** Offers data to the player as a file to save. */
export function download(name: string, data: BlobPart): void {
  const link = Object.assign(document.createElement('a'), {
    download: name,
    href: URL.createObjectURL(new Blob([data])),
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The present moment, for a file's name. */
export const timeStamp = (): string => new Date().toISOString().slice(0, 19).replace(/:/g, '-');
