// The wasm module and its memory. bindings/c/footwork.h documents each function, and has the structs whose offsets are used here.

import { FootworkError } from './error.js';
import { systemFor } from './wasi.js';

/** @type {import('./error.js').ErrorKind[]} */
const errorKinds = ['internal', 'argument', 'handle', 'busy', 'file', 'unsupported', 'refused', 'disconnected', 'internal'];
const encoder = new TextEncoder(), decoder = new TextDecoder();

/** A buffer in the module's memory. It keeps nothing when it grows. */
class Scratch {
  #core;
  #at = 0;
  size = 0;

  /** @param {Core} core */
  constructor(core) { this.#core = core; }

  /** Returns the address of at least so many bytes. @param {number} size */
  reserve(size) {
    if (size > this.size || this.size === 0) {
      const larger = Math.max(size, 2 * this.size, 2048), at = this.#core.lend(larger);
      this.#core.fw.fw_return(this.#at);
      this.#at = at;
      this.size = larger;
    }
    return this.#at;
  }
}

export class Core {
  // Any call may grow the memory, which empties these. So read them after the call's check.
  bytes = new Uint8Array();
  i32 = new Int32Array();
  f64 = new Float64Array();
  /** @type {Record<string, (...args: number[]) => number>} */
  fw = {};
  /** For the structs of one call. */
  scratch = new Scratch(this);
  #texts = [new Scratch(this), new Scratch(this)];
  /** @type {Map<number, string>} */
  #names = new Map();
  /** @type {WebAssembly.Memory | undefined} */
  #memory;

  /** @param {WebAssembly.Module} module */
  async start(module) {
    const { exports } = await WebAssembly.instantiate(module, systemFor(module, () => this.#look()));
    this.fw = /** @type {Core['fw']} */ ({ ...exports });
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.fw._initialize();
    return this.#look();
  }

  #look() {
    if (this.bytes.length === 0 && this.#memory) {
      const { buffer } = this.#memory;
      this.bytes = new Uint8Array(buffer);
      this.i32 = new Int32Array(buffer);
      this.f64 = new Float64Array(buffer);
    }
    return this;
  }

  /** Returns a call's result, or throws its error. @param {number} result */
  check(result) {
    if (this.#look() && result >= 0) return result;
    const message = this.readText((at, size) => this.fw.fw_error_message(result, at, size)), at = this.scratch.reserve(12);
    this.check(this.fw.fw_error_place(result, at));
    const [file, line, column] = this.i32.subarray(at >>> 2);
    throw new FootworkError(errorKinds[-result & 15], message, this.name(file), line, column);
  }

  /**
   * Makes a call that reads a file. One that nests thousands deep fills the engine's stack, and Go cannot go on from there.
   * @param {() => number} call
   */
  parse(call) {
    try {
      return call();
    } catch (error) {
      if (error instanceof FootworkError) throw error;
      const stopped = new FootworkError('internal', `Footwork has stopped on a file that is too large or too deeply nested (${error}); call load() again`);
      for (const name of Object.keys(this.fw)) this.fw[name] = () => { throw stopped; };
      this.fw.fw_free = this.fw.fw_return = () => 0;
      throw stopped;
    }
  }

  /** @param {number} size */
  lend(size) {
    const at = size < 2 ** 31 ? this.fw.fw_lend(Math.max(size, 1)) >>> 0 : 0;
    if (this.#look() && at === 0) throw new FootworkError('argument', `${size} bytes are more than the 1 GB that a call takes`);
    return at;
  }

  /**
   * Gives a call a copy of some data, which may be large.
   * @param {ArrayBufferView} data @param {(at: number) => number} call
   */
  withCopy(data, call) {
    const at = this.lend(data.byteLength);
    try {
      this.bytes.set(bytesOf(data), at);
      return this.check(call(at));
    } finally {
      this.fw.fw_return(at);
    }
  }

  /**
   * Has a call list its items in the scratch, however many there are, and returns their count.
   * @param {(handle: number, at: number, capacity: number) => number} call @param {number} handle @param {number} size
   */
  list(call, handle, size) {
    for (let count = 0; ;) {
      const at = this.scratch.reserve(count * size), capacity = (this.scratch.size - this.scratch.size % size) / size;
      count = this.check(call(handle, at, capacity));
      if (count <= capacity) return count;
    }
  }

  /** Writes a text for the next call, which may have two. @param {string} text */
  text(text, slot = 0) {
    if (typeof text !== 'string' || text.includes('\0')) throw new FootworkError('argument', `a name must be a text, and not ${JSON.stringify(text)}`);
    const at = this.#texts[slot].reserve(3 * text.length + 1), { bytes } = this.#look();
    let size = 0;
    for (; size < text.length && text.charCodeAt(size) < 128; size++) bytes[at + size] = text.charCodeAt(size); // the encoder makes garbage
    if (size < text.length) size = encoder.encodeInto(text, bytes.subarray(at)).written;
    bytes[at + size] = 0;
    return at;
  }

  /** @param {(at: number, capacity: number) => number} call @returns {string} */
  readText(call) {
    const size = this.check(call(0, 0)), at = this.scratch.reserve(size);
    this.check(call(at, size));
    return decoder.decode(this.bytes.subarray(at, at + size - 1));
  }

  /** @param {number} number */
  name(number) {
    let name = this.#names.get(number);
    if (name === undefined) {
      const at = this.fw.fw_name(number) >>> 0, { bytes } = this.#look();
      this.#names.set(number, name = decoder.decode(bytes.subarray(at, bytes.indexOf(0, at))));
    }
    return name;
  }

  /** Fills an array from the doubles at an address. @param {number[]} into @param {number} at */
  read(into, at) {
    const { f64 } = this, first = at >>> 3;
    for (let i = 0; i < into.length; i++) into[i] = f64[first + i] + 0; // never -0
  }
}

/** @param {string | ArrayBuffer | ArrayBufferView} data */
export function bytesOf(data) {
  if (data instanceof Uint8Array) return data;
  if (typeof data === 'string') return encoder.encode(data);
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  throw new FootworkError('argument', `data must be a text, an ArrayBuffer or a typed array, and not ${data}`);
}

const unreachable = new FinalizationRegistry((/** @type {[Core, number]} */[core, handle]) => core.fw.fw_free(handle));

/** Something in the module's memory. It is freed some time after the last reference to it has gone. */
export class Resource {
  /** @internal */
  core;
  /** @internal */
  handle;

  /** @internal @param {Core} core @param {number} handle */
  constructor(core, handle) {
    this.core = core;
    this.handle = core.check(handle);
    unreachable.register(this, [core, handle], this);
  }

  /** Frees it now. What was made from it does not need it any more. */
  free() {
    if (unreachable.unregister(this)) this.core.check(this.core.fw.fw_free(this.handle));
  }
}
