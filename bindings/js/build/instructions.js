// Reads and writes the instructions of a function, as far as Go uses them.

import { Reader } from './module.js';

export const op = {
  unreachable: 0x00, nop: 0x01, block: 0x02, loop: 0x03, if: 0x04, end: 0x0b, br: 0x0c, brIf: 0x0d, brTable: 0x0e, return: 0x0f, call: 0x10, callIndirect: 0x11,
  select: 0x1b, get: 0x20, set: 0x21, tee: 0x22, globalGet: 0x23, globalSet: 0x24,
  firstLoad: 0x28, load64: 0x29, loadF64: 0x2b, firstStore: 0x36, store64: 0x37, storeF64: 0x39, lastStore: 0x3e, i32: 0x41, i64: 0x42, f32: 0x43, f64: 0x44,
  eqz32: 0x45, below32: 0x49, eqz64: 0x50, add32: 0x6a, sub32: 0x6b, xor32: 0x73, popcnt64: 0x7b, add64: 0x7c, shl64: 0x86, minF64: 0xa4, maxF64: 0xa5,
  wrap: 0xa7, extend: 0xad, prefix: 0xfc,
};

/**
 * The value is the last number in its bytes, or NaN for a constant that is negative or large. A branch has the block that it leaves.
 * @typedef {{code: number, value: number, bytes: Uint8Array | number[], target?: Instruction, targets?: Instruction[]}} Instruction
 */

/** @param {number} value @returns {number[]} */
const unsigned = (value) => value < 128 ? [value] : [value & 127 | 128, ...unsigned(value >>> 7)];

/** @param {bigint} value @returns {number[]} */
const signed = (value) => value >= -64n && value < 64n ? [Number(value & 127n)] : [Number(value & 127n) | 128, ...signed(value >> 7n)];

/** @param {number} code */
const opensBlock = (code) => code >= op.block && code <= op.if;

/** @param {number} code @param {number[]} numbers @returns {Instruction} */
export const make = (code, ...numbers) => ({ code, value: numbers.at(-1) ?? 0, bytes: opensBlock(code) ? [code, 0x40] : [code, ...numbers.flatMap(unsigned)] });

/** @param {number} code @param {number | bigint} value @returns {Instruction} */
export const constant = (code, value) => ({ code, value: Number(value), bytes: [code, ...signed(BigInt.asIntN(64, BigInt(value)))] });

/** Keeps the list of the blocks that are open after an instruction. @param {Instruction[]} open @param {Instruction} instruction */
export function nest(open, instruction) {
  if (opensBlock(instruction.code)) open.push(instruction);
  else if (instruction.code === op.end) open.pop();
}

/** Whether these codes come just before an index. @param {Instruction[]} list @param {number} end @param {number[]} codes */
export function before(list, end, ...codes) {
  for (let i = codes.length; i-- > 0;) if (list[--end]?.code !== codes[i]) return false;
  return true;
}

/** How many values an instruction takes if all that it does is to give one, or else NaN. @param {number} code */
export function operandsOf(code) {
  if (code === op.get || code === op.globalGet || code >= op.i32 && code <= op.f64) return 0;
  if (code >= op.firstLoad && code < op.firstStore || code === op.tee || code === op.eqz32 || code === op.eqz64 || code >= op.wrap && code <= 0xc4) return 1;
  if (code >= 0x67 && code <= 0x69 || code >= 0x79 && code <= 0x7b || code >= 0x8b && code <= 0x91 || code >= 0x99 && code <= 0x9f) return 1;
  return code > op.eqz32 && code < op.wrap ? 2 : NaN;
}

/** @param {Reader} reader @param {Instruction[]} open @returns {Instruction} */
function decode(reader, open) {
  const from = reader.at, code = reader.bytes[reader.at++], label = () => open[open.length - 1 - reader.number()];
  let value = 0, target, targets;
  if (code === op.br || code === op.brIf) target = label();
  else if (code === op.brTable) targets = Array.from({ length: reader.number() + 1 }, label);
  else if (code === op.callIndirect || code >= op.firstLoad && code <= op.lastStore) value = (reader.number(), reader.number());
  else if (opensBlock(code) || code === op.call || code === op.prefix || code >= op.get && code <= op.i64) value = reader.number();
  else if (code === op.f32 || code === op.f64) reader.at += code === op.f32 ? 4 : 8;
  if (code === op.prefix) reader.at += value === 10 ? 2 : Number(value === 11); // the memories of copy and fill
  if ((code === op.i32 || code === op.i64) && (reader.bytes[reader.at - 1] & 64 || value >= 2 ** 30)) value = NaN;
  return { code, value, bytes: reader.bytes.subarray(from, reader.at), target, targets };
}

/** Returns a function's body with other instructions. @param {Buffer} body @param {(list: Instruction[]) => Instruction[]} change */
export function changeInstructions(body, change) {
  const reader = new Reader(body), whole = make(op.block), open = [whole], list = [];
  for (let numbers = 2 * reader.number(); numbers > 0; numbers--) reader.number(); // the locals
  const bytes = [...body.subarray(0, reader.at)];
  while (reader.at < body.length) nest(open, list[list.length] = decode(reader, open));
  /** @param {Instruction} block */
  const label = (block) => unsigned(open.length - 1 - open.lastIndexOf(block));
  open.push(whole);
  for (const instruction of change(list)) {
    const { code, target, targets } = instruction;
    const own = target ? [code, ...label(target)] : targets ? [code, ...unsigned(targets.length - 1), ...targets.flatMap(label)] : instruction.bytes;
    for (let i = 0; i < own.length; i++) bytes.push(own[i]);
    nest(open, instruction);
  }
  return Buffer.from(bytes);
}
