// Reads and writes the sections of a wasm module.

class Reader {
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

  /** Reads bytes that follow their count. */
  sized() {
    const size = this.number();
    return this.bytes.subarray(this.at, this.at += size);
  }
}

/** Writes a number that reads the same as signed and as unsigned. @param {number} value @returns {number[]} */
const leb = (value) => value < 64 ? [value] : [value & 127 | 128, ...leb(value >>> 7)];

/** @param {Buffer} bytes */
const sized = (bytes) => Buffer.concat([Buffer.from(leb(bytes.length)), bytes]);

const headerSize = 8, dataSection = 11, i32Const = 0x41, end = 0x0b;

/** @param {Buffer} section */
function readMemory(section) {
  const reader = new Reader(section), segments = Array.from({ length: reader.number() }, () => {
    const [kind, op, address, last] = [reader.number(), reader.number(), reader.number(), reader.number()];
    if (kind !== 0 || op !== i32Const || last !== end) throw new Error('a data segment has no plain address');
    return { address, bytes: reader.sized() };
  });
  const memory = Buffer.alloc(segments.reduce((size, { address, bytes }) => Math.max(size, address + bytes.length), 0));
  for (const { address, bytes } of segments) bytes.copy(memory, address);
  return memory;
}

/** Leaves out only long runs of zeros. Go leaves out short ones too, whose addresses cost more after gzip than the zeros do. @param {Buffer} memory */
function writeMemory(memory) {
  const gap = Buffer.alloc(1024), segments = [];
  for (let from = 0, to; ; from = to) {
    while (memory[from] === 0) from++;
    if (from === memory.length) return Buffer.concat([Buffer.from(leb(segments.length)), ...segments]);
    to = memory.indexOf(gap, from);
    if (to < 0) to = memory.length;
    segments.push(Buffer.concat([Buffer.from([0, i32Const, ...leb(from), end]), sized(memory.subarray(from, to))]));
  }
}

/** Returns a module whose first memory has been edited. @param {Buffer} module @param {(memory: Buffer) => void} edit */
export function editMemory(module, edit) {
  const reader = new Reader(module.subarray(headerSize)), parts = [module.subarray(0, headerSize)];
  while (reader.at < reader.bytes.length) {
    const id = reader.number();
    let section = reader.sized();
    if (id === dataSection) {
      const memory = readMemory(section);
      edit(memory);
      section = writeMemory(memory);
    }
    parts.push(Buffer.from([id]), sized(section));
  }
  return Buffer.concat(parts);
}
