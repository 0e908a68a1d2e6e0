import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';

import { load } from '../src/index.js';
import { needsBrowser, open, program, root, serve, start } from './harness.js';
import { playOnline } from './online.js';

const footwork = await load(), server = program('bindings/js/test/server');

test('Node plays with rollback', async (t) => playOnline(footwork, await start(t, server), { over: 'websocket', swaps: true }));

test('Node plays with saved moves', async (t) => playOnline(footwork, await start(t, server, '-saved-moves'), { over: 'websocket' }));

test('a wrong address, level or server is named', async (t) => {
  await assert.rejects(footwork.connect('ftp://127.0.0.1'), { kind: 'argument', message: /HOST:PORT/ });
  await assert.rejects(footwork.connect(await start(t, server), { ticket: 'ticket-a', level: 'course' }), { kind: 'refused', message: /level/ });
  await assert.rejects(footwork.connect(await serve(t, root)), { kind: 'disconnected', message: /404/ });
  const fetch = t.mock.method(globalThis, 'fetch', () => Promise.reject(new Error()));
  await assert.rejects(footwork.connect('http://game.example', { ticket: 'secret' }), { kind: 'argument', message: /https/ });
  assert.equal(fetch.mock.callCount(), 0);
  await assert.rejects(footwork.connect('game.example'), { kind: 'disconnected', message: /cannot reach https:\/\/game.example:7777/ });
});

test('Chromium', needsBrowser, async (t) => {
  const page = await open(t, await serve(t, join(root, 'bindings/js')));
  const play = async (options, ...flags) => page.evaluate(async ([url, options]) => {
    globalThis.footwork ??= await (await import('/src/index.js')).load();
    await (await import('/test/online.js')).playOnline(globalThis.footwork, url, options);
  }, [await start(t, server, ...flags), options]);
  const keys = new Set();
  page.on('request', (request) => keys.add(request.headers()['footwork-session']));
  page.on('websocket', (socket) => assert.doesNotMatch(socket.url(), /ticket/));

  await t.test('plays with rollback over WebTransport', () => play({ over: 'webtransport', swaps: true }));
  await t.test('plays with saved moves, and datagrams as Safari has them', async () => {
    await page.evaluate(() => {
      const datagrams = globalThis.WebTransportDatagramDuplexStream.prototype;
      datagrams.createWritable ??= Object.getOwnPropertyDescriptor(datagrams, 'writable').get;
      delete datagrams.writable;
    });
    await play({ transport: 'webtransport' }, '-saved-moves');
  });
  await t.test('falls back to WebSocket where UDP gets no answer', async () => {
    await page.evaluate(() => { globalThis.WebTransport = class { ready = new Promise(() => {}); closed = this.ready; close() {} }; });
    await play({ over: 'websocket' });
  });
  assert.equal([...keys].filter(Boolean).length, 9, 'each client has a session key of its own');
});
