// The ways to reach footwork serve. docs/serving.md describes its routes.

/**
 * The session is a random key, by which the server knows a player again.
 * @typedef {{url: string, token: string, session: string}} Server
 * @typedef {{send: (packet: Uint8Array<ArrayBuffer>) => void, close: () => void}} Link
 * @typedef {{packet: (packet: Uint8Array) => void, closed: (reason: string, forGood: boolean) => void}} Listener
 */

/** An answer that no second try would change. */
export class Refusal extends Error {}

const forGoodCode = 4000;

/** @param {Server} server @param {string} path */
export async function ask(server, path, method = 'GET') {
  const url = new URL(path, server.url);
  if (url.protocol !== 'https:' && !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname)) {
    throw new Refusal("beyond loopback the server's address must begin with https://, so that the token is encrypted");
  }
  const headers = { 'Footwork-Session': server.session, ...(server.token ? { Authorization: `Bearer ${server.token}` } : {}) };
  const response = await fetch(url, { method, headers, redirect: 'error' })
    .catch(() => { throw new Error(`cannot reach ${server.url}; is footwork serve running, and is this page's origin allowed?`); });
  if (!response.ok) throw new (response.status === 401 ? Refusal : Error)(await response.text());
  return response;
}

/** A page cannot give a connection headers, so it trades the token for a pass that works once. @param {Server} server */
async function connectURL(server) {
  const url = new URL('/connect', server.url);
  url.searchParams.set('pass', await (await ask(server, '/pass', 'POST')).text());
  return url;
}

/** @param {Server} server @param {Listener} on @returns {Promise<Link>} */
export async function overWebSocket(server, on) {
  const socket = new WebSocket((await connectURL(server)).href.replace(/^http/, 'ws'));
  socket.binaryType = 'arraybuffer';
  socket.onmessage = ({ data }) => on.packet(new Uint8Array(data));
  return new Promise((resolve, reject) => {
    socket.onerror = () => reject(new Error('the WebSocket was refused; the server may be full'));
    socket.onopen = () => {
      socket.onclose = ({ reason, code }) => on.closed(reason, code === forGoodCode);
      resolve({ send: (packet) => socket.send(packet), close: () => socket.close() });
    };
  });
}

/** @param {Server} server @param {Listener} on @returns {Promise<Link>} */
export async function overWebTransport(server, on) {
  /** @type {{certificate_sha256?: string}} */
  const { certificate_sha256: hash } = await (await ask(server, '/match')).json();
  const value = Uint8Array.from(hash?.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  const url = await connectURL(server);
  const session = new WebTransport(`https://${url.host}${url.pathname}${url.search}`, hash ? { serverCertificateHashes: [{ algorithm: 'sha-256', value }] } : {});
  /** @type {Promise<WebTransportCloseInfo>} */
  const closed = session.closed.catch((error) => ({ reason: error.message }));
  await session.ready;
  closed.then(({ reason, closeCode }) => on.closed(reason ?? '', closeCode === forGoodCode));
  // The usual queues hold one datagram, too few for what gathers during a long frame.
  Object.assign(session.datagrams, { incomingHighWaterMark: 64, outgoingHighWaterMark: 64 });
  const ignore = () => {}; // closed tells of every failure
  session.datagrams.readable.pipeTo(new WritableStream({ write: on.packet })).catch(ignore);
  /** @type {{writable: WritableStream, createWritable?: () => WritableStream}} */
  const datagrams = session.datagrams; // Safari has only the second, and older browsers only the first
  const writer = (datagrams.createWritable?.() ?? datagrams.writable).getWriter();
  return { send: (packet) => void writer.write(packet).catch(ignore), close: () => session.close() };
}
