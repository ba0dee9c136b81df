import { computed, signal } from '@preact/signals-core';
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { isIPv4 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { messageOf, Refusal } from '../../protocol/refusal';
import type { Sharing } from '../../protocol/state';
import { Saves, type Unsaved } from '../../storage/disk/saves';
import type { PhoneLink, PhoneLinkFile } from '../../storage/rig/phone-link';
import { openDoorOrAnyPort, type Door, type Usher } from './door';
import { rankNetworks, type Network } from './networks';
import type { Handler } from './pages';

const EVERY_ADDRESS = '0.0.0.0';
const USUAL_PORT = 4243;
const MAX_PLAYER_MESSAGE_BYTES = 64 * 1024;
const MAX_PLAYERS = 32;
export const LINK_LASTS_MS = 12 * 3600_000;

const newCodes = (): Pick<PhoneLink, 'token' | 'endsAt'> => ({
  token: randomBytes(16).toString('base64url'),
  endsAt: Date.now() + LINK_LASTS_MS,
});

const networksOn = (address: string): Network[] =>
  address === EVERY_ADDRESS ? rankNetworks(networkInterfaces()) : [{ name: address, address }];

/** The door for players' phones. It is a listener of its own, which exists only while the host has it turned on. */
export class PhoneDoor {
  private readonly opened = signal<{ readonly door: Door; readonly link: PhoneLink }>();
  /** Listing the adapters takes milliseconds, too long for every update. */
  private readonly networks = signal<readonly Network[]>([]);
  private readonly saves = new Saves('the phones’ codes', (cause) =>
    this.warn(cause && `This change to the phones will not outlast a restart. ${cause}.`),
  );

  constructor(
    private readonly ui: Handler,
    private readonly file: PhoneLinkFile,
    private readonly warn: (message: string | undefined) => void,
    private readonly address?: string,
  ) {}

  /** The clock is read, since a timer stands still while a laptop sleeps. */
  get hasExpired(): boolean {
    return this.opened.value !== undefined && Date.now() >= this.opened.value.link.endsAt;
  }

  readonly invitations = computed((): Pick<Sharing, 'links' | 'networks' | 'endsAt'> => {
    if (!this.opened.value) return { links: [], networks: [] };
    const { port, token, endsAt } = this.opened.value.link;
    // The token rides in the fragment, which browsers do not send with requests for the page.
    const link = (address: string, side: string): string => `http://${address}:${port}/#${side}=${token}`;
    return {
      links: this.networks.value.map(({ address }) => [link(address, 'near'), link(address, 'far')]),
      networks: this.networks.value.map(({ name }) => name),
      endsAt,
    };
  });

  /** The computer may have joined another network. */
  lookForNetworks(): void {
    if (this.opened.value) this.networks.value = networksOn(this.opened.value.link.address);
  }

  async turnOn(hub: Usher): Promise<void> {
    const { address = EVERY_ADDRESS } = this;
    if (networksOn(address).length === 0) {
      throw new Refusal(
        'no-network',
        'This computer is on no network. Join the same Wi-Fi as the phones, or a hotspot.',
      );
    }
    if (this.opened.value) return;
    await this.listen(hub, { ...newCodes(), address, port: USUAL_PORT });
    await this.save();
  }

  /** Lets the phones back in that had joined before a restart. It listens on no more addresses than it did then. */
  async resume(hub: Usher): Promise<void> {
    try {
      const link = await this.file.load();
      if (!link) return;
      const left = link.endsAt - Date.now();
      if (left <= 0 || left > LINK_LASTS_MS) return await this.save();
      const port = await this.listen(hub, { ...link, address: this.address ?? link.address });
      if (port === link.port) return;
      await this.save();
      this.warn('Another program has taken the phones’ port, so the players must scan their codes again.');
    } catch (error) {
      await this.save();
      this.warn(`The phones could not be let back in; turn them on again under Phones. ${messageOf(error)}.`);
    }
  }

  async revoke(): Promise<void> {
    if (!this.opened.value) return;
    this.opened.value = { ...this.opened.value, link: { ...this.opened.value.link, ...newCodes() } };
    await Promise.all([this.opened.value.door.expel(), this.save()]);
  }

  async turnOff(): Promise<void> {
    const opened = this.opened.value;
    if (!opened) return;
    this.opened.value = undefined;
    await Promise.all([opened.door.expel(), this.save()]);
    await opened.door.close();
  }

  /** For the app's end. The link stays on disk, and the phones keep trying. */
  async close(): Promise<Unsaved[]> {
    const opened = this.opened.value;
    this.opened.value = undefined;
    await opened?.door.close();
    return this.saves.flush();
  }

  private async listen(hub: Usher, link: PhoneLink): Promise<number> {
    const door = await openDoorOrAnyPort(
      {
        address: link.address,
        port: link.port,
        isOwnName: isIPv4,
        roleOf: (query) => (this.isToken(query.get('token')) ? 'player' : undefined),
        maxMessageBytes: MAX_PLAYER_MESSAGE_BYTES,
        deflates: true,
        maxSockets: MAX_PLAYERS,
        folders: [this.ui],
      },
      () => Promise.resolve(hub),
    );
    this.opened.value = { door, link: { ...link, port: door.port } };
    this.lookForNetworks();
    return door.port;
  }

  private save(): Promise<void> {
    const link = this.opened.value?.link;
    return this.saves.save(() => this.file.save(link));
  }

  private isToken(given: string | null): boolean {
    if (!this.opened.value || this.hasExpired) return false;
    const [a, b] = [Buffer.from(given ?? ''), Buffer.from(this.opened.value.link.token)];
    return a.length === b.length && timingSafeEqual(a, b);
  }
}
