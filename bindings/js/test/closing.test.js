// Each way in which a connection can end, with stand-ins for the server and its sockets, so that the test sets the order.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { load } from '../src/index.js';

const footwork = await load(), reason = 'no such level', disconnect = Uint8Array.of(2, reason.length, ...Buffer.from(reason));

/** Starts to connect, and returns the server's end once the client has said hello. */
async function greeted(t, transport, backend) {
  const end = { match: { footwork: 1, backend }, dialed: 0 };
  t.mock.method(globalThis, 'fetch', async () => end.match ? Response.json(end.match) : Promise.reject(new Error('gone')));
  await new Promise((hello) => {
    globalThis.WebSocket = class {
      send = hello;
      constructor() {
        Object.assign(end, { dialed: end.dialed + 1, send: (data) => this.onmessage({ data }), close: (code, reason) => this.onclose({ code, reason }) });
        setTimeout(() => this.onopen());
      }
      close() {}
    };
    globalThis.WebTransport = class {
      ready = Promise.resolve(end.dialed++);
      closed = new Promise((resolve) => { end.close = (closeCode, reason) => resolve({ closeCode, reason }); });
      datagrams = { readable: new ReadableStream({ start(queue) { end.send = (data) => queue.enqueue(data); } }), writable: new WritableStream({ write: hello }) };
      close() {}
    };
    end.joined = footwork.connect('127.0.0.1', { transport, level: 'course', sets: ['cmc'] });
  });
  return end;
}

for (const transport of ['websocket', 'webtransport']) {
  for (const backend of ['rollback', 'saved_moves']) {
    const message = `${backend.replace('_', '')}: the client was refused: ${reason}`, refused = { kind: 'refused', message };
    const kicked = { kind: 'disconnected', message: 'time is up' };
    for (const [name, want, act] of [
      ['a refusal in a packet', refused, (end) => end.send(disconnect)],
      ['a refusal in a close', refused, (end) => end.close(4001, message)],
      ['a refusal by a server that has since gone', refused, (end) => { end.match = null; end.close(4001, message); }],
      ['a kick before the first snapshot', kicked, (end) => { end.match.added_sets = 1; end.close(4000, 'time is up'); }],
      ['a kick of a page that was frozen', kicked, (end, t) => {
        const later = performance.now() + 60_000;
        t.mock.method(performance, 'now', () => later);
        end.close(4000, 'time is up');
      }],
    ]) {
      test(`${name} is final, over ${transport} with ${backend}`, async (t) => {
        const end = await greeted(t, transport, backend);
        act(end, t);
        await assert.rejects(end.joined, want);
        assert.equal(end.dialed, 1);
      });
    }
  }
}
