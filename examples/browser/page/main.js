// Joins a match, and on each frame passes the keys to the wasm client and draws what it predicts.

import { ask, overWebSocket, overWebTransport } from './connect.js';
import { draw } from './draw.js';

/**
 * What client/main.go and wasm_exec.js give.
 * @typedef {{x: number, y: number, yaw: number, held: string[], mode: string}} Input
 * @typedef {{error?: string, characters: import('./draw.js').Character[], poses: number[][], confirmed: number, ahead: number,
 *   bodies: number, corrections: number, lateInputs: number, roundTrip: number}} Frame
 * @typedef {{error?: string, pieces: import('./draw.js').Piece[], receive: (packet: Uint8Array) => void,
 *   frame: (input: Input) => Frame}} Client
 * @typedef {{Go: new () => {importObject: WebAssembly.Imports, run: (instance: WebAssembly.Instance) => void},
 *   footworkJoin: (set: Uint8Array, level: Uint8Array, send: import('./connect.js').Link['send']) => Client}} Wasm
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

/** Plays until the connection ends, and returns why it did. @param {FormData} choices */
async function play(choices) {
  const server = { url: String(choices.get('server')), token: String(choices.get('token')).trim() };
  const [set, level] = await Promise.all(['/set', '/level'].map(async (path) => new Uint8Array(await (await ask(server, path)).arrayBuffer())));
  const client = wasm.footworkJoin(set, level, (packet) => link.send(packet));
  if (client.error) return client.error;
  let ended = '';
  const connect = choices.get('transport') === 'WebSocket' ? overWebSocket : overWebTransport;
  const link = await connect(server, {
    packet: (packet) => client.receive(packet),
    closed: (reason) => { ended = reason || 'the connection was closed'; },
  });
  onpagehide = link.close;
  for (;;) {
    await new Promise(requestAnimationFrame);
    const frame = client.frame(readInput());
    if (frame.error || ended) {
      link.close();
      return ended || frame.error;
    }
    if (frame.characters.length === 0) continue;
    draw(canvas, client.pieces, frame.poses, frame.characters);
    status.value = describe(frame);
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
