// Rewrites a function that Go has compiled into fewer and more regular instructions, which do the same and compress better.
// No arithmetic on floats is touched.
//
// Go gives a function the place to go on from in local 0, and jumps by setting that and going round a loop:
//
//   block loop block block … (br_table (local.get 0)) end CODE end CODE … end end (i32.const 1)
//
// It leaves the outermost block to unwind the stack, when a callee has returned 1.

import { before, constant, make, nest, op, operandsOf } from './instructions.js';

/** @import {Instruction} from './instructions.js' */

/** Turns the place in local 0 into the number of its block, by counting the blocks that begin up to there. @param {number[]} blockOf */
function findBlock(blockOf) {
  const done = make(op.block), list = [done, make(op.get, 0), make(op.eqz32), { ...make(op.brIf), target: done }];
  for (let first = (blockOf.length - 1) & ~63; first >= 0; first -= 64) {
    const starts = blockOf.slice(first, first + 64).reduce((bits, block, i) => i > 0 && block > blockOf[first + i - 1] ? bits | 1n << BigInt(i) : bits, 0n);
    const count = [constant(op.i64, starts), make(op.get, 0), constant(op.i32, -1), ...[op.xor32, op.extend, op.shl64, op.popcnt64, op.wrap].map((code) => make(code))];
    if (first === 0) list.push(...count, make(op.set, 0));
    else list.push(make(op.get, 0), constant(op.i32, first), make(op.atLeast32), make(op.if), ...count,
      constant(op.i32, blockOf[first]), make(op.add32), make(op.set, 0), { ...make(op.br), target: done }, make(op.end));
  }
  return [...list, make(op.end)];
}

/** Makes forward jumps direct, unwinds on the spot, and leaves each block in the table once. It leaves a function of any other form as it is. @param {Instruction[]} list */
function simplifyJumps(list) {
  const tableAt = list.findIndex(({ targets }) => targets), targets = list[tableAt]?.targets ?? [];
  const loopAt = list.findIndex(({ code }) => code === op.loop), loop = loopAt < tableAt ? list[loopAt] : undefined;
  const outermost = list.find(({ code }) => code === op.block), unwinds = before(list, list.length, op.end, op.i32, op.end) && list[list.length - 2].value === 1;
  const blocks = [...new Set(targets)], blockOf = targets.map((block) => blocks.indexOf(block));
  /** @param {number} i */
  const isJump = (i) => loop && list[i]?.code === op.br && list[i].target === loop && before(list, i, op.i32, op.set) && list[i - 1].value === 0 && list[i - 2].value < targets.length;
  /** An indirect call borrows local 0 for a moment. @param {number} i */
  const isIndirect = (i) => before(list, i + 1, op.set, op.i32, op.get, op.callIndirect) && list[i - 3].value === 0;
  const isRegular = list.every(({ code, value, target }, i) => code >= op.get && code <= op.tee && value === 0
    ? isJump(i + 1) || isIndirect(i + 1) || isIndirect(i + 3) || code === op.get && i === tableAt - 1
    : !target || target !== loop || isJump(i));
  if (tableAt < 0 || !isRegular || blockOf.some((block, i) => block < blockOf[i - 1])) return list;

  const startAt = list.findIndex(({ code }) => code === op.block || code === op.loop);
  const out = /** @type {Instruction[]} */ ([]), open = /** @type {Instruction[]} */ ([]);
  list.forEach((next, i) => {
    if (i === startAt) out.push(...findBlock(blockOf));
    if (i === tableAt) {
      out.push({ ...next, targets: blocks });
    } else if (isJump(i)) {
      const block = blockOf[out.splice(-2)[0].value];
      out.push(...open.includes(blocks[block]) ? [{ ...next, target: blocks[block] }] : [constant(op.i32, block), make(op.set, 0), next]);
    } else if (unwinds && next.code === op.brIf && next.target === outermost && open[0] === outermost) {
      out.push(make(op.if), constant(op.i32, 1), make(op.return), make(op.end));
    } else {
      out.push(next);
    }
    nest(open, next);
  });
  return out;
}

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

/** Adds an instruction to a list, and simplifies what that ends in. @param {Instruction[]} out @param {Instruction} next */
function append(out, next) {
  const n = out.push(next), { code } = next;
  if (code === op.nop) out.pop();
  else if (code >= op.firstLoad && code <= op.lastStore) foldOffset(out);
  else if (before(out, n, op.extend, op.wrap)) out.length -= 2;
  else if (before(out, n, op.i64, op.wrap) && out[n - 2].value >= 0) out.splice(-2, 2, constant(op.i32, out[n - 2].value));
  else if (before(out, n, op.i64, op.add64, op.wrap) && out[n - 3].value >= 0) [next, constant(op.i32, out.splice(-3)[0].value), make(op.add32)].reduce(append, out);
  else if (before(out, n, op.extend, op.eqz64)) out.splice(-2, 2, make(op.eqz32));
  else if (before(out, n, op.eqz32, op.eqz32, op.if)) out.splice(-3, 2);
  else if (before(out, n, op.set, op.get) && out[n - 2].value === next.value) out.splice(-2, 2, make(op.tee, next.value));
  else if (before(out, n, op.if, op.br, op.end) && out[n - 2].target !== out[n - 3]) out.splice(-3, 3, { ...out[n - 2], code: op.brIf });
  return out;
}

/** @param {Instruction[]} list */
export const simplify = (list) => simplifyJumps(list).reduce(append, []);
