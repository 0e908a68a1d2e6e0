// Rewrites runs of instructions into fewer and more regular ones, which do the same and compress better.

import { before, constant, make, op, operandsOf } from './instructions.js';

/** @import {Instruction} from './instructions.js' */

/** Go's memory begins here, so a pointer less a smaller offset is still above zero. */
const firstAddress = 4096;

/** Moves a constant that is added to an address into the load or the store that ends the list. @param {Instruction[]} out */
function foldOffset(out) {
  const access = out[out.length - 1];
  let end = out.length - 1;
  for (let owed = Number(access.code >= op.firstStore); owed > 0;) if (Number.isNaN(owed += operandsOf(out[--end].code) - 1)) return;
  if (!before(out, end, op.i32, op.add32) || !(out[end - 2].value < firstAddress)) return;
  out[out.length - 1] = make(access.code, access.bytes[1], access.value + out[end - 2].value);
  out.splice(end - 2, 2);
}

/** A function does this for its frame, and again for its return address. Local 1 is its copy of the stack pointer. */
const raiseStack = [op.get, op.i32, op.add32, op.tee, op.globalSet];

/** Adds an instruction to a list, and simplifies what that ends in. @param {Instruction[]} out @param {Instruction} next */
function append(out, next) {
  const n = out.push(next), { code } = next;
  if (code >= op.firstLoad && code <= op.lastStore) foldOffset(out);
  else if (before(out, n, op.extend, op.wrap)) out.length -= 2;
  else if (before(out, n, op.i64, op.wrap) && out[n - 2].value >= 0) out.splice(-2, 2, constant(op.i32, out[n - 2].value));
  else if (before(out, n, op.i64, op.add64, op.wrap) && out[n - 3].value >= 0) [next, constant(op.i32, out.splice(-3)[0].value), make(op.add32)].reduce(append, out);
  else if (before(out, n, op.extend, op.eqz64)) out.splice(-2, 2, make(op.eqz32));
  else if (before(out, n, op.eqz32, op.eqz32, op.if)) out.splice(-3, 2);
  else if (before(out, n, op.eqz32, op.eqz32, op.brIf)) out.splice(-3, 2);
  else if (before(out, n, ...raiseStack, ...raiseStack, op.i32, op.return) && [12, 9, 7, 4].every((i) => out[n - i].value === 1) && out[n - 11].value > 0) {
    out.splice(-12, 10, out[n - 12], constant(op.i32, out[n - 11].value + out[n - 6].value), out[n - 5], out[n - 3]);
  } else if (before(out, n, op.set, op.get) && out[n - 2].value === next.value) out.splice(-2, 2, make(op.tee, next.value));
  else if (before(out, n, op.if, op.br, op.end) && out[n - 2].target !== out[n - 3]) out.splice(-3, 3, { ...out[n - 2], code: op.brIf });
  return out;
}

/** @param {Instruction[]} list */
export const simplify = (list) => list.reduce(append, []);
