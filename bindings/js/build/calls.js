// Rewrites calls that Go makes to its runtime, where wasm has a shorter way.

import { before, make, op } from './instructions.js';

/** @import {Instruction} from './instructions.js' */

const stackPointer = make(op.get, 1);

/** A call pushes its return address, and reads the stack pointer again afterwards. */
const call = [op.get, op.i32, op.sub32, op.tee, op.globalSet, op.get, op.i64, op.store64, op.i32, op.call], afterCall = [op.globalGet, op.set];

/**
 * Go's min and max of floats are calls. The instructions give the same bits, also for zeros; only which NaN they give may differ.
 * @param {Instruction[]} list @param {(name: string) => number} indexOf
 */
export function inlineMinAndMax(list, indexOf) {
  const codes = new Map([[indexOf('runtime.fmin64'), op.minF64], [indexOf('runtime.fmax64'), op.maxF64]]);
  const out = /** @type {Instruction[]} */ ([]), whole = [...call, ...afterCall, op.brIf];
  for (const next of list) {
    const end = out.push(next), code = next.code === op.brIf && codes.get(out[end - 4]?.value);
    if (!code || !before(out, end, ...whole)) continue;
    out.splice(-whole.length, Infinity, stackPointer, stackPointer, make(op.loadF64, 3, 0), stackPointer, make(op.loadF64, 3, 8), make(code), make(op.storeF64, 3, 16));
  }
  return out;
}

/**
 * Has all of a function's tests for nil share one call of the panic. They differ only in their return addresses, from which
 * the runtime reads the line, which is stripped, and the size of the frame, which is the same.
 * @param {Instruction[]} list Its jumps have been restructured. @param {number} panic
 */
export function shareNilPanics(list, panic) {
  const out = /** @type {Instruction[]} */ ([]), block = make(op.block), whole = [op.if, ...call, ...afterCall, op.if, op.i32, op.return, op.end, op.end];
  let first;
  for (const next of list) {
    const end = out.push(next);
    if (next.code !== op.end || out[end - 8]?.value !== panic || !before(out, end, ...whole)) continue;
    const own = out.splice(-whole.length, Infinity, { ...make(op.brIf), target: block });
    first ??= own.slice(1, 1 + call.length);
  }
  if (!first) return list;
  out.splice(afterCall.length, 0, block); // a function begins as a call ends
  return [...out, ...first, make(op.return), make(op.end)];
}
