// The routes and the transports of a server, as docs/serving.md describes them.

import { FootworkError } from './error.js';

/**
 * @typedef {'webtransport' | 'websocket'} Transport
 * @typedef {{error: FootworkError, forGood: boolean}} Closure
 * @typedef {{transport: Transport, send: (packet: Uint8Array<ArrayBuffer>) => void, close: (forGood: boolean) => void, closed: Promise<Closure>}} Link
 * @typedef {(packet: Uint8Array) => void} Listener
 * @typedef {{footwork: number, certificate_sha256?: string, backend?: string, added_sets?: number}} Match
 */

const routesVersion = 1, forGoodCode = 4000, refusedCode = 4001;
/** In ms: for WebTransport, before the network is taken to block UDP; for an answer; and for a set or a level. */
const udpPatience = 2000, patience = 10_000, downloadPatience = 120_000;

/** @param {string} address */
function parse(address) {
  const text = String(address).trim(), bare = !text.includes('://');
  const full = bare ? `http://${text}${/:\d+(\/|$)/.test(text) ? '' : ':7777'}` : text.replace(/^ws/, 'http');
  const url = URL.canParse(full) ? new URL(full) : undefined;
  if (typeof address !== 'string' || !url || !/^https?:$/.test(url.protocol) || url.search || url.username) {
    throw new FootworkError('argument', "the server's address must be HOST:PORT or a URL, such as 127.0.0.1:7777 or https://game.example");
  }
  if (url.protocol === 'http:' && !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname)) {
    if (!bare) throw new FootworkError('argument', "beyond loopback the server's address must begin with https://, so that the token is encrypted");
    url.protocol = 'https:';
  }
  url.pathname = url.pathname.replace(/\/?$/, '/');
  return url;
}

/** @param {number} [code] @param {string} [reason] @returns {Closure} */
function closure(code, reason) {
  return { error: new FootworkError(code === refusedCode ? 'refused' : 'disconnected', reason || 'the connection was closed'), forGood: code === forGoodCode };
}

/** @template T @param {Promise<T>} promise @param {number} ms @returns {Promise<T>} */
function within(promise, ms) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new FootworkError('disconnected', 'the server has not answered')), ms);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/**
 * The key by which a server knows a player again. Each server has its own, or one could take the player's character on another.
 * @param {URL} url @param {Pick<Storage, 'getItem' | 'setItem'>} [storage]
 */
function sessionKey(url, storage) {
  const name = `footwork ${url.href}`, key = storage?.getItem(name) ?? crypto.getRandomValues(new Uint32Array(4)).join('-').padEnd(16, '-');
  storage?.setItem(name, key);
  return key;
}

export class Server {
  #url;
  /** @type {Record<string, string>} */
  #headers;

  /** @param {string} address @param {string} [ticket] @param {Pick<Storage, 'getItem' | 'setItem'>} [storage] */
  constructor(address, ticket = '', storage = undefined) {
    if (!/^[!-~]*$/.test(ticket = String(ticket).trim())) throw new FootworkError('argument', 'a token or a ticket must be ASCII with no spaces');
    this.#url = parse(address);
    this.#headers = { 'Footwork-Session': sessionKey(this.#url, storage), ...ticket && { Authorization: `Bearer ${ticket}` } };
  }

  /** @param {string} route */
  async #ask(route, method = 'GET', ms = patience) {
    const unreachable = () => {
      throw new FootworkError('disconnected', `cannot reach ${this.#url.origin}; is the server running, and is this page's origin allowed?`);
    };
    const response = await fetch(new URL(route, this.#url), { method, headers: this.#headers, redirect: 'error', signal: AbortSignal.timeout(ms) }).catch(unreachable);
    const body = new Uint8Array(await response.arrayBuffer().catch(unreachable));
    if (response.ok) return body;
    throw new FootworkError(response.status === 401 ? 'refused' : 'disconnected',
      `the server answered ${response.status} at /${route}: ${new TextDecoder().decode(body.subarray(0, 200)).trim()}`);
  }

  /** @param {string} route */
  download(route) { return this.#ask(route, 'GET', downloadPatience); }

  /** @returns {Promise<Match>} */
  async match() {
    const match = await new Response(await this.#ask('match')).json().catch(() => null);
    if (match?.footwork === routesVersion) return match;
    throw new FootworkError('refused', match?.footwork
      ? `the server has protocol ${match.footwork} and this client protocol ${routesVersion}; use the same Footwork on both`
      : 'what answers there is not a Footwork server');
  }

  /** With no transport, it tries WebTransport and then WebSocket. @param {Match} match @param {Listener} on @param {Transport} [transport] */
  async dial(match, on, transport) {
    if (transport === 'websocket' || !transport && !globalThis.WebTransport) return this.#overWebSocket(on);
    if (transport) return this.#overWebTransport(match, on, patience);
    return this.#overWebTransport(match, on, udpPatience).catch(() => this.#overWebSocket(on));
  }

  /** A page cannot give a connection headers, so it trades its ticket for a pass that works once. */
  async #connectURL() {
    const url = new URL('connect', this.#url);
    url.searchParams.set('pass', new TextDecoder().decode(await this.#ask('pass', 'POST')));
    return url;
  }

  /** @param {Listener} on @returns {Promise<Link>} */
  async #overWebSocket(on) {
    if (!globalThis.WebSocket) throw new FootworkError('unsupported', 'there is no WebSocket here; use Node 22, or start Node 20 with --experimental-websocket');
    const socket = new WebSocket((await this.#connectURL()).href.replace(/^http/, 'ws'));
    socket.binaryType = 'arraybuffer';
    await within(new Promise((resolve, reject) => {
      socket.onopen = resolve;
      socket.onerror = () => reject(new FootworkError('disconnected', 'the WebSocket was refused; the server may be full'));
    }), patience).catch((error) => { socket.close(); throw error; });
    socket.onmessage = ({ data }) => on(new Uint8Array(data));
    return {
      transport: 'websocket',
      send: (packet) => { if (socket.readyState === socket.OPEN) socket.send(packet); },
      close: (forGood) => socket.close(forGood ? forGoodCode : 1000),
      closed: new Promise((resolve) => { socket.onclose = ({ code, reason }) => resolve(closure(code, reason)); }),
    };
  }

  /** @param {Match} match @param {Listener} on @param {number} ms @returns {Promise<Link>} */
  async #overWebTransport({ certificate_sha256: hash }, on, ms) {
    if (!globalThis.WebTransport) throw new FootworkError('unsupported', 'there is no WebTransport here');
    const { host, search } = await this.#connectURL(), value = Uint8Array.from(hash?.match(/../g) ?? [], (pair) => parseInt(pair, 16));
    const session = new WebTransport(`https://${host}/connect${search}`, hash ? { serverCertificateHashes: [{ algorithm: 'sha-256', value }] } : {});
    const closed = session.closed.then(({ closeCode, reason }) => closure(closeCode, reason), (error) => closure(0, error.message));
    await within(session.ready, ms).catch((error) => {
      session.close();
      throw new FootworkError('disconnected', `WebTransport has failed: ${error.message}`);
    });
    // The usual queues hold one datagram, too few for what gathers during a long frame.
    Object.assign(session.datagrams, { incomingHighWaterMark: 64, outgoingHighWaterMark: 64 });
    const ignore = () => {}; // closed tells of every failure
    session.datagrams.readable.pipeTo(new WritableStream({ write: on })).catch(ignore);
    /** @type {{writable: WritableStream, createWritable?: () => WritableStream}} */
    const datagrams = session.datagrams; // Safari has only the second, and older browsers only the first
    const writer = (datagrams.createWritable?.() ?? datagrams.writable).getWriter();
    return {
      transport: 'webtransport',
      send: (packet) => void writer.write(packet).catch(ignore),
      close: (forGood) => session.close({ closeCode: forGood ? forGoodCode : 0 }),
      closed,
    };
  }
}
