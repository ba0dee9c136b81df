import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { scratchFolder } from '../../../test/support/app';
import { WeightsKeeper } from '../../engine/terrain/weights-keeper';
import { Weights } from './weights';

const BYTES = randomBytes(200_000);
const PUBLISHED = {
  repository: 'someone/network',
  revision: 'abc123',
  file: 'model.safetensors',
  bytes: BYTES.length,
  sha256: createHash('sha256').update(BYTES).digest('hex'),
};

/** A hub on loopback, which gives each request the next of `answers`. */
async function weightsFrom(...answers) {
  const starts: number[] = [];
  const hub = createServer((request, response) => {
    starts.push(Number(/bytes=(\d+)-/.exec(request.headers.range!)![1]));
    if (request.url !== '/someone/network/resolve/abc123/model.safetensors') return response.writeHead(404).end();
    answers.shift()(response, starts.at(-1));
  });
  await once(hub.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => (hub.closeAllConnections(), void hub.close()));
  const address = `http://127.0.0.1:${hub.address().port}`;
  return { starts, weights: new Weights(join(scratchFolder(), 'weights'), PUBLISHED, address) };
}

const theRest = (response, start) => response.writeHead(206).end(BYTES.subarray(start));
const half = (response) => response.writeHead(206).end(BYTES.subarray(0, 100_000));

describe('fetching the weights', () => {
  it('goes on from where it stopped, and counts them as there only when they are whole', async () => {
    const { weights, starts } = await weightsFrom(half, theRest);
    await expect(weights.fetch()).rejects.toThrow(/ended early.*goes on from where it stopped/);
    expect(await weights.find()).toBeUndefined();
    const onProgress = vi.fn();
    await weights.fetch({ onProgress });
    expect(starts).toEqual([0, 100_000]);
    expect(onProgress.mock.calls[0][0]).toBeGreaterThan(0.5);
    expect(onProgress).toHaveBeenLastCalledWith(1);
    expect(readFileSync((await weights.find())!).equals(BYTES)).toBe(true);
  });

  it('starts again with a hub that sends the whole file', async () => {
    const { weights } = await weightsFrom(half, (response) => response.end(BYTES));
    await expect(weights.fetch()).rejects.toThrow();
    await weights.fetch();
    expect(await weights.find()).toBe(weights.path);
  });

  it.each([
    ['other', randomBytes(BYTES.length)],
    ['too many', Buffer.concat([BYTES, BYTES])],
  ])('keeps nothing of %s bytes', async (_, wrong) => {
    const { weights, starts } = await weightsFrom((response) => response.end(wrong), theRest);
    await expect(weights.fetch()).rejects.toThrow(/hash is not that of the weights/);
    expect(existsSync(weights.path)).toBe(false);
    await weights.fetch();
    expect(starts).toEqual([0, 0]);
  });

  it('names the address and the answer when it is refused', async () => {
    const { weights } = await weightsFrom((response) => response.writeHead(403).end());
    await expect(weights.fetch()).rejects.toThrow(`${weights.address}: the hub answered 403`);
  });

  it('keeps nothing of a block page, and nor does that cost what has arrived', async () => {
    const page = (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Blocked</h1>');
    const { weights, starts } = await weightsFrom(half, page, theRest);
    await expect(weights.fetch()).rejects.toThrow(/ended early/);
    await expect(weights.fetch()).rejects.toThrow(/a web page came in place of the weights/);
    await weights.fetch();
    expect([starts, await weights.find()]).toEqual([[0, 100_000, 100_000], weights.path]);
  });

  it('starts again by itself if what it went on from was something else', async () => {
    const { weights, starts } = await weightsFrom((response) => response.end('Blocked'), theRest, theRest);
    await expect(weights.fetch()).rejects.toThrow(/ended early/);
    await weights.fetch();
    expect([starts, await weights.find()]).toEqual([[0, 7, 0], weights.path]);
  });

  it('goes through the proxy that the environment names, unless that leaves the hub out', async () => {
    const tunnels: string[] = [];
    const proxy = createServer().on('connect', ({ url }, client) => {
      tunnels.push(url!);
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      pipeline(client, connect(Number(url!.split(':')[1]), '127.0.0.1'), client, () => undefined);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => (vi.unstubAllEnvs(), void proxy.close()));
    vi.stubEnv('http_proxy', `http://127.0.0.1:${proxy.address().port}`);
    const [{ weights }, { weights: nearby }] = [await weightsFrom(theRest), await weightsFrom(theRest)];
    vi.stubEnv('no_proxy', '');
    await weights.fetch();
    vi.stubEnv('no_proxy', '127.0.0.1');
    await nearby.fetch();
    expect(tunnels).toEqual([new URL(weights.address).host]);
  });

  it('can be cancelled', async () => {
    const { weights } = await weightsFrom((response) => response.writeHead(206).write(BYTES.subarray(0, 1000)));
    const cancel = new AbortController();
    await expect(weights.fetch({ signal: cancel.signal, onProgress: () => cancel.abort() })).rejects.toThrow(/abort/);
  });
});

describe('weights from a folder', () => {
  it('are taken if they are the right ones, and found out if they are damaged later', async () => {
    const { weights, starts } = await weightsFrom();
    const stick = join(scratchFolder(), 'USB stick');
    mkdirSync(stick);
    await expect(weights.takeFrom(stick)).rejects.toThrow(/USB stick: it does not hold the model.safetensors/);
    writeFileSync(join(stick, 'model.safetensors'), BYTES);
    await weights.takeFrom(stick);
    expect([await weights.find(), starts]).toEqual([weights.path, []]);
  });

  it('says that a file of the right size is damaged, until it is fetched again', async () => {
    const whole = (response) => response.end(BYTES);
    const { weights } = await weightsFrom(whole, whole);
    await weights.fetch();
    writeFileSync(weights.path, Buffer.from(BYTES).fill(0, 5000, 5100));
    await expect(weights.find()).rejects.toThrow(/safetensors: the survey’s weights are damaged/);

    const notify = vi.fn();
    const keeper = new WeightsKeeper(weights, notify);
    await keeper.look();
    expect(keeper.state).toBe('missing');
    expect(notify).toHaveBeenLastCalledWith('damaged-weights', expect.stringMatching(/damaged/));
    expect(await keeper.get()).toBe(true);
    expect(notify).toHaveBeenLastCalledWith('damaged-weights', undefined);
  });
});
