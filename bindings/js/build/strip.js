// Takes out of Go's function table what only stack traces read: names, files, lines and inlined calls. The linker has
// no flag for that. What the collector, growing stacks and recover need stays. The layouts are in Go's runtime/symtab.go.

const magic = Buffer.from([0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8]);
const field = { name: 4, stackSizes: 16, files: 20, lines: 24, tableCount: 28, unit: 32, startLine: 36, dataCount: 43, tables: 44 };
const traceTables = [0, 2, 3]; // PCDATA_UnsafePoint, for signals that wasm lacks; InlTreeIndex and ArgLiveIndex
const traceData = [3, 5, 6, 7]; // FUNCDATA_InlTree, ArgInfo, ArgLiveInfo and WrapInfo
const noData = 0xffffffff, findfunctabWord = 19, gofuncWord = 40;

/** Items end to end, of which only those that are kept stay, once each. */
class Pool {
  #kept = new Map();
  #size;

  /** @param {Buffer} bytes @param {Buffer} first What is at offset 0. */
  constructor(bytes, first) {
    this.bytes = bytes;
    this.before = Buffer.from(bytes);
    this.#size = first.copy(bytes.fill(0));
  }

  /** Returns the new offset of an item. @param {number} from @param {number} to */
  keep(from, to) {
    const key = this.before.toString('latin1', from, to);
    if (!this.#kept.has(key)) {
      this.#kept.set(key, this.#size);
      this.#size += this.before.copy(this.bytes, this.#size, from, to);
    }
    return this.#kept.get(key);
  }
}

/** A table is pairs of varints, up to a pair after the first that begins with zero. @param {Buffer} bytes @param {number} at */
function endOfTable(bytes, at) {
  do {
    while (bytes[at++] & 128);
    while (bytes[at++] & 128);
  } while (bytes[at] !== 0);
  return at + 1;
}

/**
 * Go's index of its functions has 16 buckets for each, from which it searches onwards. Now each search starts at most 255 before its function.
 * @param {Buffer} index @param {number} count
 */
function coarsen(index, count) {
  const bucket = Buffer.alloc(20), size = 16 * bucket.length;
  for (let i = 0; i < count; i++) {
    if (index.readUInt32LE(i * size) + index[i * size + 4] !== i) throw new Error("Go's index of its functions is not as it was");
    bucket.writeUInt32LE(i & ~255);
    if (i + 1 < count) index.fill(bucket, i * size, (i + 1) * size);
  }
}

/** @param {Buffer} memory */
export function stripTraces(memory) {
  /** @param {number} at */
  const word = (at) => memory.readUInt32LE(at), header = memory.indexOf(magic);
  const [namesAt, unitsAt, , tablesAt, functionsAt] = [4, 5, 6, 7, 8].map((i) => header + word(header + 8 * i));
  const moduleData = memory.indexOf(Buffer.from(new BigUint64Array([BigInt(header), BigInt(namesAt)]).buffer));
  if (header < 0 || moduleData < 0) throw new Error("Go's function table is not where it was");
  const dataAt = word(moduleData + 8 * gofuncWord);
  coarsen(memory.subarray(word(moduleData + 8 * findfunctabWord)), word(header + 8));

  // The runtime knows its own goroutines by their prefix and two of reflect's stubs by name, and expects the shape
  // of a method's name in a panic through a nil pointer.
  const anyName = 'unknown.(*type).function\0', names = new Pool(memory.subarray(namesAt, unitsAt), Buffer.from(`${anyName}runtime.(*type).function\0`));
  const tables = new Pool(memory.subarray(tablesAt, functionsAt), Buffer.alloc(1));
  /** @param {number} at */
  const keepTable = (at) => word(at) && memory.writeUInt32LE(tables.keep(word(at), endOfTable(tables.before, word(at))), at);
  /** Whether each offset into the functions' data is needed. @type {Map<number, boolean>} */
  const needed = new Map();

  for (let i = 0; i < word(header + 8); i++) {
    const f = functionsAt + word(functionsAt + 8 * i + 4), from = word(f + field.name), to = names.before.indexOf(0, from) + 1;
    const name = names.before.toString('latin1', from, to - 1), isStub = name === 'reflect.makeFuncStub' || name === 'reflect.methodValueCall';
    memory.writeUInt32LE(isStub ? names.keep(from, to) : name.startsWith('runtime.') ? anyName.length : 0, f + field.name);
    for (const unused of [field.files, field.lines, field.unit, field.startLine]) memory.writeUInt32LE(0, f + unused);
    keepTable(f + field.stackSizes);
    let at = f + field.tables;
    for (let kind = 0; kind < word(f + field.tableCount); kind++, at += 4) {
      if (traceTables.includes(kind)) memory.writeUInt32LE(0, at);
      else keepTable(at);
    }
    for (let kind = 0; kind < memory[f + field.dataCount]; kind++, at += 4) {
      needed.set(word(at), needed.get(word(at)) || !traceData.includes(kind));
      if (traceData.includes(kind)) memory.writeUInt32LE(noData, at);
    }
  }
  memory.fill(0, unitsAt, tablesAt);
  needed.delete(noData);
  const offsets = [...needed.keys()].sort((a, b) => a - b);
  for (let i = 0; i + 1 < offsets.length; i++) if (!needed.get(offsets[i])) memory.fill(0, dataAt + offsets[i], dataAt + offsets[i + 1]);
}
