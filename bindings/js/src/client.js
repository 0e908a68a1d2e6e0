import { bytesOf } from './core.js';
import { FootworkError, choose } from './error.js';
import { Level, MovementSet, handleOf, unbundle } from './files.js';
import { Server } from './server.js';
import { View } from './sim.js';
import { axesNumber } from './vector.js';

/**
 * @typedef {object} ConnectOptions
 * @property {string} [ticket] The player's own, or the server's join token.
 * @property {import('./vector.js').Axes} [axes]
 * @property {import('./server.js').Transport} [transport] Without it WebTransport, or WebSocket where that fails.
 * @property {Level | string} [level] The server's level, which is otherwise fetched from it.
 * @property {(MovementSet | string)[]} [sets] The sets that the match began with, of which the first is otherwise fetched.
 * @property {number} [reconnectWindow] For how many seconds it tries to come back after a drop. It is 60 unless given.
 * @property {Pick<Storage, 'getItem' | 'setItem'>} [storage] With sessionStorage, a reloaded page gets the same character.
 * @property {(client: Client) => void} [onConnect] Is called when the player is in the match, and each time that they have come back.
 * @property {(message: Uint8Array) => void} [onMessage] Is given each of the server's messages, after its connection's onConnect.
 * @property {(error: FootworkError) => void} [onClose] Is called if the match is over for this player, but not by close().
 */

const maxPacket = 1200, maxMessage = 65536;
/** In ms: how long the game may go without an update before the client makes its own, and about how long it waits between tries. */
const idleLimit = 250, retryPause = 500;

/** A player's end of a match. It connects again by itself after a drop, and stands still meanwhile. */
export class Client extends View {
  /** The player's character, or null while there is none. @type {import('./character.js').Character | null} */
  player = null;
  /** Whether the player is in the match, and not coming back. */
  connected = false;
  /** Why the match is over for this player, once it is. @type {FootworkError | null} */
  error = null;
  /** The figures of this connection. Times are in seconds. */
  stats = { roundTrip: 0, lead: 0, corrections: 0, lateInputs: 0, bytesSent: 0, bytesReceived: 0 };

  #server;
  #options;
  #yUp;
  /** @type {import('./server.js').Link | undefined} */
  #link;
  #addedSets = 0;
  #updatedAt = 0;
  #gameUpdatedAt = 0;
  #giveUpAt = 0;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;
  /** Until it has first joined. @type {{resolve: (client: Client) => void, reject: (error: Error) => void} | undefined} */
  #joining;

  /** @internal @param {import('./core.js').Core} core @param {number} handle @param {Server} server @param {ConnectOptions} options */
  constructor(core, handle, server, options) {
    super(core, handle);
    this.#server = server;
    this.#options = options;
    this.#yUp = options.axes !== 'footwork' && options.axes !== 'unreal';
  }

  /** @internal @param {import('./core.js').Core} core @param {string} address @param {ConnectOptions} options @returns {Promise<Client>} */
  static async connect(core, address, options) {
    const axes = axesNumber(options.axes), server = new Server(address, options.ticket, options.storage);
    if (options.transport !== undefined) choose('transport', options.transport, ['webtransport', 'websocket']);
    const match = await server.match();
    const [level, set] = await Promise.all([
      options.level ?? server.download('level').then((bundle) => new Level(core, unbundle(core, 'level', bundle))),
      options.sets?.[0] ?? server.download('set').then((bundle) => new MovementSet(core, unbundle(core, 'set', bundle))),
    ]);
    const model = Number(match.backend === 'saved_moves');
    const client = new Client(core, core.fw.fw_client_create(handleOf(core, 'level', level), handleOf(core, 'set', set), axes, model), server, options);
    for (const more of options.sets?.slice(1) ?? []) client.addSet(more);
    return new Promise((resolve, reject) => {
      client.#joining = { resolve, reject };
      client.#timer = setInterval(() => client.#keepGoing(), 50);
      client.#dial();
    });
  }

  /** Which transport it is on, or null while it is away. */
  get transport() { return this.#link?.transport ?? null; }

  /** Call this once a frame. It sends the player's input, predicts, and calls the hooks. It throws once the match is over. */
  update() {
    this.#gameUpdatedAt = performance.now();
    this.#step();
    if (this.error) throw this.error;
  }

  /**
   * Sends one of the game's own messages, and returns false if it is away. A text is sent as UTF-8. Reliable
   * messages arrive once and in order, unless the connection drops.
   * @param {string | ArrayBuffer | ArrayBufferView} message
   */
  send(message, reliable = true) {
    if (this.error) throw this.error;
    const { core } = this, bytes = bytesOf(message), at = core.scratch.reserve(bytes.length);
    if (!this.connected) return false;
    core.bytes.set(bytes, at);
    core.check(core.fw.fw_send_message(this.handle, at, bytes.length, Number(reliable)));
    return true;
  }

  /** Gives it a set before the server adds it, which spares it a reconnection. @param {MovementSet | string} set */
  addSet(set) { this.core.check(this.core.fw.fw_client_add_set(this.handle, handleOf(this.core, 'set', set))); }

  /** Drops the connection and makes another, as when the device has changed networks. */
  reconnect() {
    if (this.#link) this.#drop(new FootworkError('disconnected', 'the client is connecting again'));
  }

  /** Leaves the match for good, and frees the client. */
  close() { this.free(); }

  /** @override */
  free() {
    if (this.#link) { // a last try at the messages that are queued
      this.core.fw.fw_update(this.handle, idleLimit / 1000);
      this.#sendPackets();
    }
    this.#end(new FootworkError('disconnected', 'the client has been closed'), true);
    super.free();
  }

  /** @internal @override @param {import('./character.js').Character} character */
  steers(character) { return character === this.player; }

  /** A hidden tab gets no animation frames and few timers, so the server's packets call this too. */
  #keepGoing() {
    if (this.#joining || globalThis.document?.hidden || performance.now() - this.#gameUpdatedAt > idleLimit) this.#step();
  }

  /** @param {boolean} [closed] The server has closed the connection, and its reason counts before the client's own. */
  #step(closed) {
    const { core } = this, link = this.#link, now = performance.now(), elapsed = (now - this.#updatedAt) / 1000;
    if (!link) return;
    this.#updatedAt = now;
    try {
      if (this.connected) this.sendInputs();
      core.check(core.fw.fw_update(this.handle, elapsed));
    } catch (error) {
      if (!(error instanceof FootworkError)) throw error;
      return closed ? undefined : this.#drop(error);
    }
    this.#sendPackets();
    if (!this.#readStatus()) return;
    this.#follow(this.readCharacters());
    if (!this.connected) {
      this.connected = true;
      this.#giveUpAt = 0;
      this.#joining?.resolve(this);
      this.#joining = undefined;
      this.#options.onConnect?.(this);
    }
    this.deliverEvents();
    while (this.#link === link) {
      const at = core.scratch.reserve(maxMessage), size = core.check(core.fw.fw_poll_message(this.handle, at, maxMessage));
      if (size === 0) break;
      this.#options.onMessage?.(core.bytes.slice(at, at + size));
    }
  }

  #sendPackets() {
    const { core } = this, at = core.scratch.reserve(maxPacket);
    for (let size; (size = core.check(core.fw.fw_poll_packet(this.handle, at, maxPacket))) > 0 && size <= maxPacket;) {
      this.#link?.send(core.bytes.slice(at, at + size));
    }
  }

  /** Reads an fw_client_stats, and returns whether it has had the server's state. */
  #readStatus() {
    const { core, stats } = this, at = core.scratch.reserve(56), first = at >>> 3;
    core.check(core.fw.fw_client_status(this.handle, at));
    stats.roundTrip = core.f64[first + 1];
    stats.lead = core.f64[first + 2];
    stats.corrections = core.f64[first + 3];
    stats.lateInputs = core.f64[first + 4];
    stats.bytesSent = core.f64[first + 5];
    stats.bytesReceived = core.f64[first + 6];
    return core.i32[(at + 4) >>> 2] !== 0;
  }

  /** A new player looks the way that it faces. @param {Client['player']} player */
  #follow(player) {
    if (player === this.player) return;
    if (this.player) this.player.steered = this.player.swaps = false;
    this.player = player;
    if (!player) return;
    player.swaps = true;
    player.look(Math.atan2(player.rotation[this.#yUp ? 1 : 2], player.rotation[3]) * 360 / Math.PI);
  }

  /** @param {FootworkError} [refusal] The last one, which stands unless the server has added a set since. */
  async #dial(refusal) {
    const { core } = this;
    try {
      const match = await this.#server.match().catch((error) => { throw refusal ?? error; });
      if (refusal && this.#addedSets >= (match.added_sets ?? 0)) throw refusal;
      for (; this.#addedSets < (match.added_sets ?? 0); this.#addedSets++) {
        this.addSet(new MovementSet(core, unbundle(core, 'set', await this.#server.download(`sets/${this.#addedSets + 1}`))));
      }
      /** @type {import('./server.js').Link | undefined} */
      let link = undefined;
      const isCurrent = () => link !== undefined && link === this.#link;
      link = await this.#server.dial(match, (packet) => { if (isCurrent()) this.#receive(packet); }, this.#options.transport);
      if (this.error) return link.close(true);
      this.#link = link;
      link.closed.then((closure) => { if (isCurrent()) this.#lose(closure); });
      this.#updatedAt = performance.now();
      core.check(core.fw.fw_client_restart(this.handle));
      this.#step();
    } catch (thrown) {
      const error = thrown instanceof FootworkError ? thrown : new FootworkError('disconnected', String(thrown));
      if (error.kind === 'disconnected') this.#retry(error);
      else this.#end(error);
    }
  }

  /** @param {Uint8Array} packet */
  #receive(packet) {
    const { core } = this, at = core.scratch.reserve(maxPacket);
    if (packet.length > maxPacket) return;
    core.bytes.set(packet, at);
    core.check(core.fw.fw_receive_packet(this.handle, at, packet.length, (performance.now() - this.#updatedAt) / 1000));
    this.#keepGoing();
  }

  /** @param {import('./server.js').Closure} closure */
  #lose({ error, forGood }) {
    const link = this.#link;
    this.#step(true); // the last packets may have messages
    if (this.#link !== link) return;
    if (forGood) this.#end(error);
    else this.#drop(error);
  }

  /** @param {FootworkError} error */
  #drop(error) {
    this.#link?.close(false);
    this.#link = undefined;
    this.connected = false;
    if (error.kind === 'refused') this.#dial(error);
    else this.#retry(error);
  }

  /** @param {FootworkError} error */
  #retry(error) {
    const now = performance.now(), pause = this.#giveUpAt ? retryPause * (0.5 + Math.random()) : 0; // those who dropped together return apart
    this.#giveUpAt ||= now + 1000 * (this.#options.reconnectWindow ?? 60);
    if (this.#joining || now + pause >= this.#giveUpAt) this.#end(error);
    else setTimeout(() => this.error ?? this.#dial(), pause);
  }

  /** @param {FootworkError} error */
  #end(error, byTheGame = false) {
    if (this.error) return;
    this.error = error;
    clearInterval(this.#timer);
    this.#link?.close(true);
    this.#link = undefined;
    this.connected = false;
    if (this.#joining) {
      this.#joining.reject(error);
      this.free();
    } else if (!byTheGame) {
      this.#options.onClose?.(error);
    }
  }
}
