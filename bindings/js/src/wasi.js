// The little of WASI that Go's runtime asks for: a clock, random bytes and somewhere to print. There are no files.

const success = 0, badDescriptor = 8, unsupported = 52;

/**
 * @param {WebAssembly.Module} module
 * @param {() => {bytes: Uint8Array, i32: Int32Array}} memory
 * @returns {WebAssembly.Imports}
 */
export function systemFor(module, memory) {
  const decoder = new TextDecoder();
  let line = '';
  /** @param {number} count @param {number} size */
  const none = (count, size) => {
    const { i32 } = memory();
    return i32[count >>> 2] = i32[size >>> 2] = success;
  };
  /** @type {Record<string, (...args: number[]) => number>} */
  const calls = {
    args_sizes_get: none,
    environ_sizes_get: none,
    fd_prestat_get: () => badDescriptor,
    sched_yield: () => success,
    // A page cannot sleep. Go sees that nothing has happened, and looks at the clock again.
    poll_oneoff: (_subscriptions, _events, _count, happened) => none(happened, happened),
    clock_time_get(clock, _precision, into) {
      const { i32 } = memory(), nanoseconds = 1e6 * (clock === 0 ? Date.now() : performance.now() + 1);
      i32[into >>> 2] = nanoseconds % 2 ** 32;
      i32[(into >>> 2) + 1] = nanoseconds / 2 ** 32;
      return success;
    },
    random_get(into, size) {
      memory().bytes.set(crypto.getRandomValues(new Uint8Array(size)), into >>> 0);
      return success;
    },
    fd_write(_descriptor, parts, count, written) {
      const { bytes, i32 } = memory();
      i32[written >>> 2] = 0;
      for (let at = parts >>> 2; count-- > 0; at += 2) {
        line += decoder.decode(bytes.subarray(i32[at] >>> 0).subarray(0, i32[at + 1]), { stream: true });
        i32[written >>> 2] += i32[at + 1];
      }
      if (line.endsWith('\n')) {
        console.error(line.trimEnd());
        line = '';
      }
      return success;
    },
    proc_exit() {
      throw new Error('Footwork has stopped, perhaps for lack of memory; call load() again');
    },
  };
  for (const { name } of WebAssembly.Module.imports(module)) calls[name] ??= () => unsupported;
  return { wasi_snapshot_preview1: calls };
}
