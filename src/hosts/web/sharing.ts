import { randomBytes, timingSafeEqual } from 'node:crypto';
import { isIPv4 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { messageOf, Refusal } from '../../protocol/refusal';
import type { Sharing } from '../../protocol/state';
import type { PhoneLink, PhoneLinkFile } from '../../storage/rig/phone-link';
import { openDoorOrAnyPort, type Door } from './door';
import type { Hub } from './hub';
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
  private opened?: { readonly door: Door; link: PhoneLink };
  /** Listing the adapters takes milliseconds, too long for every update. */
  private networks: readonly Network[] = [];

  constructor(
    private readonly ui: Handler,
    private readonly file: PhoneLinkFile,
    private readonly warn: (message: string | undefined) => void,
    private readonly address?: string,
  ) {}

  /** The clock is read, since a timer stands still while a laptop sleeps. */
  get hasExpired(): boolean {
    return this.opened !== undefined && Date.now() >= this.opened.link.endsAt;
  }

  invitations(): Pick<Sharing, 'links' | 'networks' | 'endsAt'> {
    if (!this.opened) return { links: [], networks: [] };
    const { port, token, endsAt } = this.opened.link;
    // The token rides in the fragment, which browsers do not send with requests for the page.
    const link = (address: string, side: string): string => `http://${address}:${port}/#${side}=${token}`;
    return {
      links: this.networks.map(({ address }) => [link(address, 'near'), link(address, 'far')]),
      networks: this.networks.map(({ name }) => name),
      endsAt,
    };
  }

  /** The computer may have joined another network. */
  lookForNetworks(): void {
    if (this.opened) this.networks = networksOn(this.opened.link.address);
  }

  async turnOn(hub: Hub): Promise<void> {
    const { address = EVERY_ADDRESS } = this;
    if (networksOn(address).length === 0) {
      throw new Refusal(
        'no-network',
        'This computer is on no network. Join the same Wi-Fi as the phones, or a hotspot.',
      );
    }
    if (this.opened) return;
    await this.listen(hub, { ...newCodes(), address, port: USUAL_PORT });
    await this.save();
  }

  /** Lets the phones back in that had joined before a restart. It listens on no more addresses than it did then. */
  async resume(hub: Hub): Promise<void> {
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
    if (!this.opened) return;
    this.opened.link = { ...this.opened.link, ...newCodes() };
    this.opened.door.expel();
    await this.save();
  }

  async turnOff(): Promise<void> {
    if (!this.opened) return;
    this.opened.door.expel();
    await this.close();
    await this.save();
  }

  /** For the app's end. The link stays on disk, and the phones keep trying. */
  async close(): Promise<void> {
    const { opened } = this;
    this.opened = undefined;
    await opened?.door.close();
  }

  private async listen(hub: Hub, link: PhoneLink): Promise<number> {
    const door = await openDoorOrAnyPort(
      {
        address: link.address,
        port: link.port,
        isOwnName: isIPv4,
        roleOf: (query) => (this.isToken(query.get('token')) ? 'player' : undefined),
        maxMessageBytes: MAX_PLAYER_MESSAGE_BYTES,
        maxSockets: MAX_PLAYERS,
        folders: [this.ui],
      },
      () => Promise.resolve(hub),
    );
    this.opened = { door, link: { ...link, port: door.port } };
    this.lookForNetworks();
    return door.port;
  }

  private async save(): Promise<void> {
    await this.file.save(this.opened?.link).then(
      () => this.warn(undefined),
      (error: unknown) => this.warn(`This change to the phones will not outlast a restart. ${messageOf(error)}.`),
    );
  }

  private isToken(given: string | null): boolean {
    if (!this.opened || this.hasExpired) return false;
    const [a, b] = [Buffer.from(given ?? ''), Buffer.from(this.opened.link.token)];
    return a.length === b.length && timingSafeEqual(a, b);
  }
}
