// Go copies and clears a struct with memory.copy and memory.fill, for which engines call out to C. For a small struct,
// a function that goes word by word is several times faster.

import { before, constant, make, op } from './instructions.js';
import { leb } from './module.js';

/** @import {Instruction} from './instructions.js' */

const copy = 10, fill = 11, i32 = 0x7f, word = 8, largest = 256;

/** Adds a function for each size that is used. */
export class Copiers {
  /** @type {{type: number, body: Buffer}[]} */
  functions = [];
  /** @type {Map<string, Instruction>} */
  #calls = new Map();
  #firstIndex;
  #firstType;

  /** @param {number} firstIndex @param {import('./module.js').Reader} signatures */
  constructor(firstIndex, signatures) {
    this.#firstIndex = firstIndex;
    this.#firstType = signatures.number();
    this.signatures = Buffer.from([...leb(this.#firstType + 2), ...signatures.bytes.subarray(signatures.at), 0x60, 2, i32, i32, 0, 0x60, 1, i32, 0]);
  }

  /** Go's structs are the same or apart, so the last word may overlap the one before. @param {number} kind @param {number} size */
  #call(kind, size) {
    const key = `${kind} ${size}`, known = this.#calls.get(key), list = [];
    if (known) return known;
    for (let next = 0; next < size; next += word) {
      const at = Math.min(next, size - word);
      list.push(make(op.get, 0), ...kind === copy ? [make(op.get, 1), make(op.load64, 3, at)] : [constant(op.i64, 0)], make(op.store64, 3, at));
    }
    const call = make(op.call, this.#firstIndex + this.functions.length);
    this.functions.push({ type: this.#firstType + kind - copy, body: Buffer.from([0, ...list.flatMap(({ bytes }) => [...bytes]), op.end]) });
    this.#calls.set(key, call);
    return call;
  }

  /** @param {Instruction[]} list */
  replace(list) {
    const out = /** @type {Instruction[]} */ ([]);
    for (const next of list) {
      const n = out.push(next), size = out[n - 2]?.value;
      if (!before(out, n, op.i32, op.prefix) || !(size >= word && size <= largest)) continue;
      if (next.value === copy) out.splice(-2, 2, this.#call(copy, size));
      else if (next.value === fill && out[n - 3].code === op.i32 && out[n - 3].value === 0) out.splice(-3, 3, this.#call(fill, size));
    }
    return out;
  }
}
