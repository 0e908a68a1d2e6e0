// The ways to reach footwork serve. docs/serving.md describes its routes.

/**
 * @typedef {{url: string, token: string}} Server
 * @typedef {{send: (packet: Uint8Array<ArrayBuffer>) => void, close: () => void}} Link
 * @typedef {{packet: (packet: Uint8Array) => void, closed: (reason: string) => void}} Listener
 */

/** @param {Server} server @param {string} path */
export async function ask(server, path) {
  const response = await fetch(new URL(path, server.url), { headers: server.token ? { Authorization: `Bearer ${server.token}` } : {} })
    .catch(() => { throw new Error(`cannot reach ${server.url}; is footwork serve running, and is this page's origin allowed?`); });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** A page cannot give a connection headers, so the token goes in the query. @param {Server} server */
function connectURL(server) {
  const url = new URL('/connect', server.url);
  if (server.token) url.searchParams.set('token', server.token);
  return url;
}

/** @param {Server} server @param {Listener} on @returns {Promise<Link>} */
export function overWebSocket(server, on) {
  const socket = new WebSocket(connectURL(server).href.replace(/^http/, 'ws'));
  socket.binaryType = 'arraybuffer';
  socket.onmessage = ({ data }) => on.packet(new Uint8Array(data));
  return new Promise((resolve, reject) => {
    socket.onerror = () => reject(new Error('the WebSocket was refused; the server may be full'));
    socket.onopen = () => {
      socket.onclose = ({ reason }) => on.closed(reason);
      resolve({ send: (packet) => socket.send(packet), close: () => socket.close() });
    };
  });
}

/** @param {Server} server @param {Listener} on @returns {Promise<Link>} */
export async function overWebTransport(server, on) {
  /** @type {{certificate_sha256?: string}} */
  const { certificate_sha256: hash } = await (await ask(server, '/match')).json();
  const value = Uint8Array.from(hash?.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  const url = connectURL(server);
  const session = new WebTransport(`https://${url.host}${url.pathname}${url.search}`, hash ? { serverCertificateHashes: [{ algorithm: 'sha-256', value }] } : {});
  const closed = session.closed.then(({ reason }) => reason ?? '', (error) => error.message);
  await session.ready;
  closed.then(on.closed);
  // The usual queues hold one datagram, too few for what gathers during a long frame.
  Object.assign(session.datagrams, { incomingHighWaterMark: 64, outgoingHighWaterMark: 64 });
  const ignore = () => {}; // closed tells of every failure
  session.datagrams.readable.pipeTo(new WritableStream({ write: on.packet })).catch(ignore);
  const writer = session.datagrams.writable.getWriter();
  return { send: (packet) => void writer.write(packet).catch(ignore), close: () => session.close() };
}
