// Reads and writes the sections of a wasm module.

export class Reader {
  at = 0;

  /** @param {Buffer} bytes */
  constructor(bytes) { this.bytes = bytes; }

  /** Reads a number in LEB128 that is not negative. */
  number() {
    let value = 0, byte, scale = 1;
    do {
      byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
      scale *= 128;
    } while (byte & 128);
    return value;
  }

  /** Reads items that follow their count. @template T @param {() => T} read */
  list(read) { return Array.from({ length: this.number() }, read); }

  /** Reads bytes that follow their count. */
  sized() {
    const size = this.number();
    return this.bytes.subarray(this.at, this.at += size);
  }
}

/** Writes a number that reads the same as signed and as unsigned. @param {number} value @returns {number[]} */
export const leb = (value) => value < 64 ? [value] : [value & 127 | 128, ...leb(value >>> 7)];

/** @param {Buffer} bytes */
export const sized = (bytes) => Buffer.concat([Buffer.from(leb(bytes.length)), bytes]);

/** @param {(Buffer | number[])[]} items */
export const listOf = (items) => Buffer.concat([leb(items.length), ...items].map((item) => Buffer.from(item)));

export const section = { names: 0, signatures: 1, imports: 2, types: 3, exports: 7, table: 9, code: 10, data: 11 };
const header = Buffer.from('\0asm\x01\0\0\0'), i32Const = 0x41, end = 0x0b;

/** @param {Buffer} data */
export function readMemory(data) {
  const reader = new Reader(data), segments = reader.list(() => {
    const [kind, op, address, last] = [reader.number(), reader.number(), reader.number(), reader.number()];
    if (kind !== 0 || op !== i32Const || last !== end) throw new Error('a data segment has no plain address');
    return { address, bytes: reader.sized() };
  });
  const memory = Buffer.alloc(segments.reduce((size, { address, bytes }) => Math.max(size, address + bytes.length), 0));
  for (const { address, bytes } of segments) bytes.copy(memory, address);
  return memory;
}

/** Leaves out only long runs of zeros. Go leaves out short ones too, whose addresses cost more after gzip than the zeros do. @param {Buffer} memory */
export function writeMemory(memory) {
  const gap = Buffer.alloc(1024), segments = [];
  for (let from = 0, to; ; from = to) {
    while (memory[from] === 0) from++;
    if (from === memory.length) return listOf(segments);
    to = memory.indexOf(gap, from);
    if (to < 0) to = memory.length;
    segments.push(Buffer.concat([Buffer.from([0, i32Const, ...leb(from), end]), sized(memory.subarray(from, to))]));
  }
}

/** Returns the sections by their ids. Of the custom ones, it keeps only the names. @param {Buffer} module */
export function readSections(module) {
  const reader = new Reader(module.subarray(header.length)), sections = /** @type {Map<number, Buffer>} */ (new Map());
  while (reader.at < reader.bytes.length) {
    const id = reader.number(), bytes = reader.sized();
    if (id !== section.names || new Reader(bytes).sized().toString() === 'name') sections.set(id, bytes);
  }
  return sections;
}

/** @param {Map<number, Buffer>} sections */
export const writeSections = (sections) => Buffer.concat([header, ...[...sections].flatMap(([id, bytes]) => [Buffer.from([id]), sized(bytes)])]);
