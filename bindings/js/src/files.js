import { Resource, bytesOf } from './core.js';
import { FootworkError } from './error.js';
import { axesNumber } from './vector.js';

/**
 * A mesh. With no indices, each three vertices are a triangle. Its name among the files must end in .glb.
 * @typedef {{positions: ArrayLike<number>, indices?: ArrayLike<number>, axes?: import('./vector.js').Axes}} Triangles
 */
/**
 * A set or a level and all that it names, by path.
 * @typedef {Record<string, string | ArrayBuffer | ArrayBufferView | Triangles>} Files
 */

class Loaded extends Resource {
  /** What is allowed in it, but probably not meant. */
  get warnings() {
    return this.core.readText((at, size) => this.core.fw.fw_warnings(this.handle, at, size)).split('\n').filter(Boolean);
  }
}

/** How a character moves. */
export class MovementSet extends Loaded {}

export class Level extends Loaded {}

/** @internal @param {ArrayLike<number>} positions */
export function floatsOf(positions) {
  if (!(positions?.length % 3 === 0)) throw new FootworkError('argument', 'positions must be an array with three numbers to a vertex');
  return positions instanceof Float32Array ? positions : Float32Array.from(positions);
}

/** @param {Resource} folder @param {string} name @param {Files[string]} file */
function add({ core, handle }, name, file) {
  if (!(file instanceof Object && 'positions' in file)) {
    const bytes = bytesOf(file);
    return core.withCopy(bytes, (at) => core.fw.fw_files_add(handle, core.text(name), at, bytes.length));
  }
  const positions = floatsOf(file.positions), indices = Uint32Array.from(file.indices ?? []), axes = axesNumber(file.axes);
  return core.withCopy(positions, (vertices) => core.withCopy(indices, (order) =>
    core.fw.fw_files_add_triangles(handle, core.text(name), axes, vertices, positions.length / 3, order, indices.length)));
}

/**
 * Returns the handle of a set or a level.
 * @internal
 * @param {import('./core.js').Core} core @param {'set' | 'level'} kind @param {string} name @param {Files} files
 */
export function loadFile(core, kind, name, files) {
  const folder = new Resource(core, core.fw.fw_files_create());
  try {
    for (const [path, file] of Object.entries(files ?? {})) add(folder, path, file);
    const path = core.text(name);
    return core.parse(() => core.fw[`fw_${kind}_load`](folder.handle, path));
  } finally {
    folder.free();
  }
}

/** @internal @param {import('./core.js').Core} core @param {'set' | 'level'} kind @param {Uint8Array} bundle */
export const unbundle = (core, kind, bundle) => core.withCopy(bundle, (at) => core.parse(() => core.fw[`fw_${kind}_unbundle`](at, bundle.length)));

/** @type {WeakMap<import('./core.js').Core, Map<string, MovementSet | Level>>} */
const builtIn = new WeakMap();

/**
 * Returns the handle of what has been loaded, or of a built-in name, which is loaded once.
 * @internal
 * @param {import('./core.js').Core} core @param {'set' | 'level'} kind @param {MovementSet | Level | string} given
 */
export function handleOf(core, kind, given) {
  if (given instanceof Loaded && given.core === core) return given.handle;
  if (typeof given !== 'string') throw new FootworkError('argument', `a ${kind} must be a built-in name, or what this Footwork has loaded`);
  const known = builtIn.get(core) ?? new Map(), key = `${kind} ${given}`;
  if (!known.has(key)) builtIn.set(core, known.set(key, new Loaded(core, loadFile(core, kind, given, {}))));
  return /** @type {Loaded} */ (known.get(key)).handle;
}
