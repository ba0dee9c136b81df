import tls from 'node:tls';

/** As much of `fetch` as the weights need. */
export type Download = (
  address: string,
  options: { headers: Record<string, string>; signal?: AbortSignal },
) => Promise<{
  readonly ok: boolean;
  readonly status: number;
  readonly headers: { get(name: string): string | null };
  readonly body: AsyncIterable<Uint8Array> | null;
}>;

/** Node 22.15 and later have it. */
const { getCACertificates } = tls as { getCACertificates?(store: 'default' | 'system'): string[] };

/** Node's own `fetch` ignores HTTPS_PROXY and NO_PROXY, and the certificates that a school or an office has installed. */
export const downloadByNode: Download = async (address, options) => {
  const { EnvHttpProxyAgent, fetch } = await import('undici');
  const trust = { ca: getCACertificates && [...getCACertificates('default'), ...getCACertificates('system')] };
  const dispatcher = new EnvHttpProxyAgent({ connect: trust, requestTls: trust, proxyTls: trust });
  return fetch(address, { ...options, dispatcher });
};
