// Vectors, rotations and matrices, as plain arrays. Matrices are column-major.

/** @typedef {number[]} Vec x, y, z */
/** @typedef {number[]} Quat x, y, z, w */

export const X = [1, 0, 0], Y = [0, 1, 0], Z = [0, 0, 1], zero = [0, 0, 0], identity = [0, 0, 0, 1];
export const radians = Math.PI / 180;

/** @type {(x: number, low: number, high: number) => number} */
export const clamp = (x, low, high) => Math.min(Math.max(x, low), high);
/** @type {(a: number, b: number, share: number) => number} */
export const lerp = (a, b, share) => a + (b - a) * share;
/**
 * Closes on a target at a rate per second, equally fast at any refresh rate.
 * @type {(x: number, target: number, rate: number, dt: number) => number}
 */
export const ease = (x, target, rate, dt) => lerp(target, x, Math.exp(-rate * dt));

/** @type {(a: Vec, b: Vec, times?: number) => Vec} */
export const add = (a, b, times = 1) => a.map((x, i) => x + b[i] * times);
/** @type {(a: Vec, b: Vec) => Vec} */
export const sub = (a, b) => add(a, b, -1);
/** @type {(a: Vec, times: number) => Vec} */
export const scale = (a, times) => a.map((x) => x * times);
/** @type {(a: Vec, b: Vec, share: number) => Vec} */
export const mix = (a, b, share) => a.map((x, i) => lerp(x, b[i], share));
/** @type {(a: Vec, b: Vec) => number} */
export const dot = (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0);
/** @type {(a: Vec, b: Vec) => Vec} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(a: Vec) => Vec} */
export const unit = (a) => scale(a, 1 / (Math.hypot(...a) || 1));
/** @type {(a: Vec, b: Vec) => number} */
export const distance = (a, b) => Math.hypot(...sub(a, b));

/** @type {(q: Quat, v: Vec) => Vec} */
export const rotate = (q, v) => add(v, cross(q, add(cross(q, v), v, q[3])), 2);
/** @type {(a: Quat, b: Quat, share: number) => Quat} */
export const turn = (a, b, share) => unit(mix(a, dot(a, b) < 0 ? scale(b, -1) : b, share));

/** @type {(a: Quat, b: Quat) => Quat} Turns by b, and then by a. */
export const compose = (a, b) => [...add(add(cross(a, b), b, a[3]), a, b[3]), a[3] * b[3] - dot(a.slice(0, 3), b)];
/** @type {(way: Vec) => Quat} The shortest turn from Z to a direction, or to its opposite if that is nearer. */
export const pointing = (way) => unit([-way[1], way[0], 0, way[2] + (way[2] < 0 ? -1 : 1) * (Math.hypot(...way) || 1)]);

/** @type {(position: Vec, rotation: Quat, size?: Vec) => number[]} */
export const placement = (position, rotation, size = [1, 1, 1]) =>
  [...[X, Y, Z].flatMap((axis, i) => [...scale(rotate(rotation, axis), size[i]), 0]), ...position, 1];

/** @type {(m: number[], v: number[]) => number[]} */
export const transform = (m, v) => [0, 1, 2, 3].map((r) => m[r] * v[0] + m[4 + r] * v[1] + m[8 + r] * v[2] + m[12 + r] * v[3]);
/** @type {(a: number[], b: number[]) => number[]} */
export const multiply = (a, b) => [0, 4, 8, 12].flatMap((column) => transform(a, b.slice(column, column + 4)));

/** @type {(eye: Vec, right: Vec, up: Vec, forward: Vec) => number[]} */
export const viewFrom = (eye, right, up, forward) =>
  [...[0, 1, 2].flatMap((i) => [right[i], up[i], -forward[i], 0]), -dot(right, eye), -dot(up, eye), dot(forward, eye), 1];

/**
 * A projection with no far plane. The lens is the tangents of half the view's width and height.
 * @type {(lens: number[], near: number) => number[]}
 */
export const perspective = (lens, near) => [1 / lens[0], 0, 0, 0, 0, 1 / lens[1], 0, 0, 0, 0, -1, -1, 0, 0, -2 * near, 0];
/** @type {(reach: number, depth: number) => number[]} */
export const orthographic = (reach, depth) => [1 / reach, 0, 0, 0, 0, 1 / reach, 0, 0, 0, 0, -1 / depth, 0, 0, 0, 0, 1];
