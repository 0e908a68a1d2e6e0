import { FootworkError, choose } from './error.js';

/**
 * @typedef {[number, number, number]} Vector
 * @typedef {[number, number, number, number]} Quaternion x, y, z, w
 * @typedef {ArrayLike<number> | {x: number, y: number, z: number}} VectorLike
 * @typedef {ArrayLike<number> | {x: number, y: number, z: number, w: number}} QuaternionLike
 * @typedef {typeof conventions[number]} Axes
 */

const conventions = /** @type {const} */ (['footwork', 'gltf', 'three', 'unity', 'unreal']);

/** @internal @param {Axes} axes */
export const axesNumber = (axes = 'three') => choose('axes', axes, conventions);

/** @internal @returns {Vector} */
export const vector = () => [0, 0, 0];

/** @internal @returns {Quaternion} */
export const quaternion = () => [0, 0, 0, 1];

const given = new Float64Array(4);

/**
 * Checks a vector or a quaternion, and then copies it.
 * @internal
 * @param {Float64Array} into @param {number} first @param {VectorLike | QuaternionLike} from
 */
export function put(into, first, from, count = 3) {
  if (typeof from !== 'object' || from === null) {
    given[0] = NaN;
  } else if ('x' in from) {
    given[0] = from.x;
    given[1] = from.y;
    given[2] = from.z;
    given[3] = 'w' in from ? from.w : NaN;
  } else if (from.length === count) {
    for (let i = 0; i < count; i++) given[i] = from[i];
  } else {
    given[0] = NaN;
  }
  for (let i = 0; i < count; i++) {
    if (given[i] - given[i] !== 0) throw new FootworkError('argument', `${count} finite numbers are needed, and not ${JSON.stringify(from)}`);
  }
  for (let i = 0; i < count; i++) into[first + i] = given[i];
}

/** Sets an array's length only if it differs, since that may free its room. @internal @param {unknown[]} array @param {number} length */
export function trim(array, length) {
  if (array.length !== length) array.length = length;
}
