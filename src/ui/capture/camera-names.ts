export interface NamedCamera {
  /** The system's name for it. The second of two alike has "(2)" after that. */
  readonly label: string;
  readonly deviceId: string;
}

const keyOf = (deviceId: string): string => `camera-name:${deviceId}`;

/**
 * Set-ups know a camera by its name, since its id may change. While an id lasts it keeps its name, so that one of two
 * alike does not pass for the other when that is unplugged.
 */
export function named(devices: readonly NamedCamera[]): NamedCamera[] {
  const holders = new Map<string, string>();
  for (const { label, deviceId } of devices) {
    const name = localStorage.getItem(keyOf(deviceId));
    if (name?.startsWith(label) && !holders.has(name)) holders.set(name, deviceId);
  }
  return devices.map(({ label, deviceId }) => {
    let name = [...holders].find(([, holder]) => holder === deviceId)?.[0] ?? label;
    for (let copy = 2; (holders.get(name) ?? deviceId) !== deviceId; copy++) name = `${label} (${copy})`;
    holders.set(name, deviceId);
    localStorage.setItem(keyOf(deviceId), name);
    return { label: name, deviceId };
  });
}
