import { Client } from './client.js';
import { Core } from './core.js';
import { FootworkError } from './error.js';
import { Level, MovementSet, handleOf, loadFile } from './files.js';
import { Sim } from './sim.js';
import { axesNumber } from './vector.js';

export { AnimationData, Limb } from './animation.js';
export { Character } from './character.js';
export { Piece } from './piece.js';
export { Client, FootworkError, Level, MovementSet, Sim };

/**
 * @typedef {import('./vector.js').Axes} Axes
 * @typedef {import('./vector.js').Vector} Vector
 * @typedef {import('./vector.js').Quaternion} Quaternion
 * @typedef {import('./files.js').Files} Files
 * @typedef {import('./files.js').Triangles} Triangles
 * @typedef {import('./sim.js').Spawn} Spawn
 * @typedef {import('./sim.js').MoveEvent} MoveEvent
 * @typedef {import('./sim.js').Hit} Hit
 * @typedef {import('./client.js').ConnectOptions} ConnectOptions
 */

export class Footwork {
  #core;

  /** @internal @param {Core} core */
  constructor(core) { this.#core = core; }

  /** Loads one of the files, or a built-in set such as 'third_person'. @param {string} name @param {Files} files */
  loadSet(name, files = {}) { return new MovementSet(this.#core, loadFile(this.#core, 'set', name, files)); }

  /** Loads one of the files, or a built-in level such as 'course'. @param {string} name @param {Files} files */
  loadLevel(name, files = {}) { return new Level(this.#core, loadFile(this.#core, 'level', name, files)); }

  /** Makes a world that plays offline. Its axes are those of three.js unless given. @param {{level: Level | string, axes?: Axes, tickRate?: number}} options */
  createSim(options) {
    const core = this.#core, { level, axes, tickRate = 60 } = { ...options };
    return new Sim(core, core.fw.fw_sim_create(handleOf(core, 'level', level), axesNumber(axes), tickRate));
  }

  /** Joins a match at HOST:PORT or a URL, and resolves once the player is in it. @param {string} address @param {ConnectOptions} options */
  connect(address, options = {}) { return Client.connect(this.#core, address, { ...options }); }
}

/** @param {string | URL | BufferSource | WebAssembly.Module} wasm */
async function compile(wasm) {
  if (wasm instanceof WebAssembly.Module) return wasm;
  if (typeof wasm !== 'string' && !(wasm instanceof URL)) return WebAssembly.compile(wasm);
  // An import of node:fs would trouble bundlers.
  const fs = /** @type {{process?: {getBuiltinModule?: Function}}} */ (globalThis).process?.getBuiltinModule?.('node:fs/promises');
  if (fs && String(wasm).startsWith('file:')) return WebAssembly.compile(await fs.readFile(new URL(wasm)));
  const response = await fetch(wasm);
  if (!response.ok) throw new Error(`the answer is ${response.status}`);
  const streams = response.headers.get('Content-Type') === 'application/wasm';
  return streams ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

/**
 * Starts Footwork. One serves any number of sims and clients.
 * @param {{wasm?: string | URL | BufferSource | WebAssembly.Module}} options Where footwork.wasm is, if a bundler has not brought it along.
 */
export async function load({ wasm = new URL('../dist/footwork.wasm', import.meta.url) } = {}) {
  const module = await compile(wasm).catch((error) => {
    throw new FootworkError('file', `footwork.wasm does not load (${error.message}); say where it is with load({wasm})`);
  });
  return new Footwork(await new Core().start(module));
}
