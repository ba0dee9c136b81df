import { existsSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { readJson, scratchFolder } from '../../../test/support/app';
import { connect } from '../../../test/support/engine-client';
import { NOT_INVITED } from '../../protocol/messages';
import { LINK_LASTS_MS } from './sharing';
import { startWebHost } from './web-host';

const noVision = () => ({ post: () => undefined, kill: () => undefined });
const start = (dataFolder) =>
  startWebHost({ dataFolder, modelsFolder: 'models', port: 0, shareOn: '127.0.0.1', spawnVision: noVision });

let folder, app, host;
beforeEach(async () => {
  folder = join(scratchFolder(), 'data');
  app = await start(folder);
  host = connect(app.url);
});
afterEach(() => (vi.useRealTimers(), app.close()));

async function restart(meanwhile = () => {}) {
  await app.close();
  meanwhile();
  app = await start(folder);
  host = connect(app.url);
  return host.until(() => true);
}

const statusOf = (url, path, headers = {}) =>
  new Promise((resolve, reject) => {
    const { hostname, port } = new URL(url);
    request({ hostname, port, path, headers, agent: false }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end();
  });

async function invite() {
  await host.send({ type: 'share', on: true });
  const [[link]] = host.state.sharing.links;
  return { link, token: link.split('=')[1] };
}

describe('the host’s own address', () => {
  it('refuses pages and sockets to other sites', async () => {
    const path = '/demo/1-deployed.jpg';
    expect(await statusOf(app.url, path)).toBe(200);
    expect(await statusOf(app.url, path, { host: 'other.example' })).toBe(403);
    expect(await statusOf(app.url, path, { origin: 'http://other.example' })).toBe(403);
    expect(await connect(app.url, 'host', { origin: 'http://other.example' }).ended).toMatch('403');
    expect(await connect(app.url, 'host', { headers: { host: 'other.example' } }).ended).toMatch('403');
  });

  it('carries out commands while a question waits for a picture', async () => {
    const question = host.request({ type: 'find-outline' });
    const command = host.send({ type: 'set-ring', inches: 7 }).then(() => 'command');
    expect(await Promise.race([question, command])).toBe('command');
  });

  it('serves nothing outside its folders', async () => {
    for (const path of ['/demo/../setup.json', '/demo/%2e%2e/setup.json', '/print/..%2fpackage.json']) {
      expect(await statusOf(app.url, path), path).toBe(404);
    }
  });

  it('lets a stream watch but not act', async () => {
    const viewer = connect(app.url, 'viewer');
    expect((await viewer.request({ type: 'set-ring', inches: 3 })).refusal.code).toBe('host-only');
    expect(viewer.state).not.toHaveProperty('rig');
  });

  it('keeps a second copy of the app off the same games, until it closes', async () => {
    await expect(start(folder)).rejects.toThrow(`already running at ${app.url}`);
    await app.close();
    app = await start(folder);
  });
});

describe('a command that waits for the camera', () => {
  it.each([{ type: 'find-markers' }, { type: 'learn-table', learn: true }])(
    'holds up no other: $type',
    async (command) => {
      let answered = false;
      const slow = host.request(command).finally(() => (answered = true));
      await host.send({ type: 'next-phase', turn: 1, phase: 0 });
      expect([host.state.play.phase, answered]).toEqual([1, false]);
      await host.send({ type: 'use-models' });
      expect((await slow).refusal.message).toBe('The detector was restarted. Try again.');
    },
  );
});

describe('phones', () => {
  it('cannot join until the host allows it, nor after it is turned off', async () => {
    expect((await host.until(() => true)).sharing.links).toEqual([]);
    const { link, token } = await invite();
    const phone = connect(link, `token=${token}`);
    await host.until(({ sharing }) => sharing.players === 1);
    await host.send({ type: 'share', on: false });
    await phone.ended;
    await expect(statusOf(link, '/')).rejects.toThrow('ECONNREFUSED');
  });

  it('are refused with a missing, wrong or revoked token', async () => {
    const { link, token } = await invite();
    const phone = connect(link, `token=${token}`);
    await phone.send({ type: 'set-ring', inches: 7 });
    expect(await statusOf(link, `/table.jpg?token=${token}`)).toBe(404);
    await host.send({ type: 'revoke-codes' });
    expect(await phone.ended).toBe(NOT_INVITED);

    for (const query of ['', 'host', 'token=', `token=${'A'.repeat(token.length)}`, `token=${token}`]) {
      const stranger = connect(link, query);
      expect(await stranger.ended, query).toBe(NOT_INVITED);
      expect(stranger.state).toBeUndefined();
      expect(await statusOf(link, `/table.jpg?${query}`)).toBe(403);
    }
    const { token: next } = await invite();
    expect((await connect(link, `token=${next}`).until(() => true)).measuring.ring).toBe(7);
  });

  it('can only play, and are told nothing of files, devices or tokens', async () => {
    const { link, token } = await invite();
    const phone = connect(link, `token=${token}`);
    const image = { width: 1920, height: 1080 };
    for (const command of [
      { type: 'use-models', folder },
      { type: 'use-source', source: { kind: 'demo', label: '' }, size: image },
      { type: 'calibrate', setup: { ...readJson('demo/setup.json'), image } },
      { type: 'find-markers' },
      { type: 'learn-table', learn: true },
      { type: 'delete-rig', name: 'Club' },
      { type: 'set-projector', settings: {} },
      { type: 'share', on: false },
      { type: 'revoke-codes' },
      { type: 'set-bare-mat', show: false },
      { type: 'set-bare-mat', show: true },
    ]) {
      expect((await phone.request(command)).refusal?.code, command.type).toBe('host-only');
    }
    for (const field of ['rig', 'vision', 'sharing', 'notices']) expect(phone.state).not.toHaveProperty(field);
    await host.send({ type: 'open-army', army: 'Red Horde' });
    expect(host.state.library.openArmy.name).toBe('Red Horde');
    await phone.send({ type: 'set-ring', inches: 7 });
    expect(JSON.stringify(phone.state)).not.toContain('Red Horde');
    expect(await statusOf(link, '/demo/1-deployed.jpg')).toBe(404);
  });

  it('have their messages validated, and limited in size and rate', async () => {
    const { link, token } = await invite();
    const [phone, garbled, huge] = [0, 1, 2].map(() => connect(link, `token=${token}`));
    expect((await phone.request({ type: 'set-ring', inches: 1e9 })).refusal.code).toBe('invalid');
    for (const [client, text, code] of [
      [garbled, '{', 1008],
      [huge, 'x'.repeat(70_000), 1009],
    ] as const) {
      await client.until(() => true);
      client.socket.send(text);
      expect(await client.ended).toBe(code);
    }
    phone.events.setMaxListeners(0);
    const replies = await Promise.all(
      Array.from({ length: 300 }, () => phone.request({ type: 'set-ring', inches: 5 })),
    );
    expect(replies.filter(({ refusal }) => refusal?.code === 'too-fast').length).toBeGreaterThan(100);
    await host.send({ type: 'set-ring', inches: 9 });
  });

  it('may send a command again after a reconnect, and it is carried out once', async () => {
    const { link, token } = await invite();
    const send = () => connect(link, `token=${token}`).request({ type: 'set-ring', inches: 4 }, 'the-same-tap');
    await send();
    await host.send({ type: 'set-ring', inches: 20 });
    expect((await send()).refusal).toBeUndefined();
    expect((await connect(app.url).until(() => true)).measuring.ring).toBe(20);
  });

  it('step the ring from where it is, and no farther than its ends', async () => {
    const { link, token } = await invite();
    const phone = connect(link, `token=${token}`);
    await host.send({ type: 'set-ring', inches: 2 });
    await Promise.all([-1, -1, 1, 1, 1].map((by) => phone.send({ type: 'step-ring', by })));
    expect((await connect(app.url).until(() => true)).measuring.ring).toBe(4);
  });
});

describe('the phones’ link', () => {
  const wait12Hours = () => vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + LINK_LASTS_MS });

  it('outlasts a restart, and a phone is not told to give up', async () => {
    const { link, token } = await invite();
    const phone = connect(link, `token=${token}`);
    await phone.until(() => true);
    expect((await restart()).sharing.links[0][0]).toBe(link);
    expect(await phone.ended).not.toBe(NOT_INVITED);
    await connect(link, `token=${token}`).send({ type: 'set-ring', inches: 7 });
  });

  it('stays revoked after a restart', async () => {
    const { link, token } = await invite();
    await host.send({ type: 'revoke-codes' });
    const { links } = host.state.sharing;
    expect((await restart()).sharing.links).toEqual(links);
    expect(await connect(link, `token=${token}`).ended).toBe(NOT_INVITED);
  });

  it.each([
    ['Turn off', () => host.send({ type: 'share', on: false })],
    ['a new game', () => host.send({ type: 'new-game', ruleset: 'm42', keepTable: true })],
    ['12 hours', wait12Hours],
  ])('ends for good with %s', async (_, end) => {
    const { link, token } = await invite();
    const phone = connect(link, `token=${token}`);
    await phone.until(() => true);
    await end();
    expect(await phone.ended).toBe(NOT_INVITED);
    expect((await restart()).sharing.links).toEqual([]);
    expect(existsSync(join(folder, 'phones.json'))).toBe(false);
  });

  it('outlasts choosing the rules', async () => {
    const { link, token } = await invite();
    await host.send({ type: 'new-game', ruleset: 'opr', keepTable: true, keepPhones: true });
    await connect(link, `token=${token}`).send({ type: 'set-ring', inches: 7 });
    expect((await restart()).sharing.links[0][0]).toBe(link);
  });

  it('runs out while the app is closed', async () => {
    await invite();
    expect((await restart(wait12Hours)).sharing.links).toEqual([]);
  });

  it('stays shut when its file is damaged, and the host is told', async () => {
    await invite();
    const { sharing, notices } = await restart(() => writeFileSync(join(folder, 'phones.json'), '{"token":""}'));
    expect(sharing.links).toEqual([]);
    expect(notices[0].message).toMatch('could not be let back in');
  });
});
