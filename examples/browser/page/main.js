// Joins a match, and on each frame passes the keys to the wasm client and draws what it predicts.

import { Refusal, ask, overWebSocket, overWebTransport } from './connect.js';
import { draw } from './draw.js';

/**
 * What client/main.go and wasm_exec.js give.
 * @typedef {{x: number, y: number, yaw: number, held: string[], mode: string}} Input
 * @typedef {{error?: string, refused: boolean, characters: import('./draw.js').Character[], poses: number[][], confirmed: number, ahead: number,
 *   bodies: number, corrections: number, lateInputs: number, roundTrip: number}} Frame
 * @typedef {{error?: string, pieces: import('./draw.js').Piece[], receive: (packet: Uint8Array) => void,
 *   frame: (input: Input, send: import('./connect.js').Link['send']) => Frame, release: () => void}} Client
 * @typedef {{Go: new () => {importObject: WebAssembly.Imports, run: (instance: WebAssembly.Instance) => void},
 *   footworkJoin: (set: Uint8Array, level: Uint8Array) => Client}} Wasm
 */
const wasm = /** @type {Wasm} */ (/** @type {unknown} */ (globalThis));

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag */
const find = (tag) => /** @type {HTMLElementTagNameMap[Tag]} */ (document.querySelector(tag));
const form = find('form'), button = find('button'), status = find('output'), canvas = find('canvas');

/** @type {Set<string>} */
const keys = new Set();
addEventListener('keydown', (event) => event.target === document.body && keys.add(event.code));
addEventListener('keyup', (event) => keys.delete(event.code));
addEventListener('blur', () => keys.clear());

const buttons = Object.entries({ Space: 'jump', ShiftLeft: 'sprint', ShiftRight: 'sprint', KeyC: 'crouch', KeyE: 'dash' });
let yaw = 0;

/** @returns {Input} */
function readInput() {
  /** @param {string[]} codes */
  const down = (...codes) => Number(codes.some((code) => keys.has(code)));
  const x = down('KeyD', 'ArrowRight') - down('KeyA', 'ArrowLeft'), y = down('KeyW', 'ArrowUp') - down('KeyS', 'ArrowDown');
  if (x || y) yaw = Math.atan2(y, x) * 180 / Math.PI;
  return { x, y, yaw, mode: down('KeyR') ? 'ragdoll' : '', held: buttons.filter(([code]) => keys.has(code)).map(([, name]) => name) };
}

/** @param {Frame} frame */
function describe({ characters: [{ mode, feet }, ...others], confirmed, ahead, bodies, roundTrip, corrections, lateInputs }) {
  return `${mode} at ${feet.map(Math.round).join(', ')} · others ${others.length} · tick ${confirmed} + ${ahead} predicted`
    + ` · bodies ${bodies} · round trip ${roundTrip} ms · corrections ${corrections} · late inputs ${lateInputs}`;
}

/** @typedef {{reason: string, forGood: boolean, played: boolean}} Ending */

/**
 * Plays until a connection ends.
 * @param {Client} client @param {(on: import('./connect.js').Listener) => Promise<import('./connect.js').Link>} connect
 * @returns {Promise<Ending>}
 */
async function playOnce(client, connect) {
  /** @type {Ending} */
  const ending = { reason: '', forGood: false, played: false };
  let wake = () => {}, request = 0;
  const link = await connect({
    // A hidden tab gets no animation frames and few timers, so the server's packets keep it going.
    packet: (packet) => { if (!ending.reason) client.receive(packet); if (document.hidden) wake(); },
    closed: (reason, forGood) => { Object.assign(ending, { reason: reason || 'the connection was closed', forGood }); wake(); },
  });
  onpagehide = link.close;
  while (!ending.reason) {
    await new Promise((resolve) => { request = requestAnimationFrame(wake = () => resolve(null)); });
    cancelAnimationFrame(request);
    const frame = client.frame(readInput(), link.send);
    if (frame.error) {
      ending.reason ||= frame.error;
      ending.forGood ||= frame.refused;
    } else if (frame.characters.length > 0) {
      ending.played = true;
      if (!document.hidden) draw(canvas, client.pieces, frame.poses, frame.characters);
      status.value = describe(frame);
    }
  }
  link.close();
  return ending;
}

/** Plays, and comes back after each drop. It returns why it could not. @param {FormData} choices */
async function play(choices) {
  const url = String(choices.get('server'));
  // A key outlasts a reload. Each server has its own, or one could take the player's character on another.
  const session = sessionStorage[`footwork ${new URL(url).origin}`] ??= crypto.getRandomValues(new Uint32Array(4)).join('-').padEnd(16, '-');
  const server = { url, token: String(choices.get('token')).trim(), session };
  const [set, level] = await Promise.all(['/set', '/level'].map(async (path) => new Uint8Array(await (await ask(server, path)).arrayBuffer())));
  const connect = choices.get('transport') === 'WebSocket' ? overWebSocket : overWebTransport;
  const triesAfterADrop = 60; // a second apart
  for (let tries = 0; ; tries--) {
    const client = wasm.footworkJoin(set, level);
    if (client.error) return client.error;
    const { reason, forGood, played } = await playOnce(client, (on) => connect(server, on))
      .catch((error) => ({ reason: error.message, forGood: error instanceof Refusal, played: false }));
    client.release();
    if (played) tries = triesAfterADrop;
    if (forGood || tries === 0) return reason;
    status.value = `Connecting again: ${reason}`;
    if (!played) await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  /** @type {HTMLElement} */ (document.activeElement).blur();
  button.disabled = true;
  status.value = 'Joining…';
  status.value = `Not connected: ${await play(new FormData(form)).catch((error) => error.message)}`;
  button.disabled = false;
});

const go = new wasm.Go();
go.run((await WebAssembly.instantiateStreaming(fetch('client.wasm'), go.importObject)).instance);
button.disabled = false;
status.value = 'Ready to join.';
