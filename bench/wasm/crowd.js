// The crowd benchmark under Node, on the side that its first argument names. The Go program in the folder above runs it.
//
// It reads the work from standard input, and writes its figures and every character's path to standard
// output, as peer.go lays them out. Lengths are in metres, with Y up.

import { buffer } from 'node:stream/consumers';

/**
 * @typedef {object} Work
 * @property {Float32Array} corners Three points for each triangle.
 * @property {[number, number, number][]} spawns
 * @property {number} dt
 * @property {number} radius
 * @property {number} halfHeight
 * @property {number} speed
 * @property {number} jumpSpeed
 * @property {number} gravity
 * @property {number} stepHeight
 * @property {number} slope In radians.
 */

/**
 * @typedef {object} Side
 * @property {(i: number) => void} respawn
 * @property {(i: number, x: number, z: number, jumps: boolean) => void} steer Gives a character its input for a tick.
 * @property {() => void} [step] For a side that moves its characters together, once all have their input.
 * @property {(i: number, into: Float32Array, at: number) => boolean} read Writes a character's centre, and returns whether it is grounded.
 */

const grounded = 1, respawned = 2;

const { buffer: data } = new Uint8Array(await buffer(process.stdin));
let taken = 0;
/** @param {number} count */
const floats = (count) => new Float32Array(data, (taken += 4 * count) - 4 * count, count);
/** @param {Float32Array} words */
const asIntegers = (words) => new Uint32Array(words.buffer, words.byteOffset, words.length);

const [triangles, characters, ticks, warmUp] = asIntegers(floats(8));
const [dt, radius, halfHeight, speed, jumpSpeed, gravity, stepHeight, degrees, lowest] = floats(9);
const corners = floats(9 * triangles), spawns = Array.from({ length: characters }, () => /** @type {[number, number, number]} */ ([...floats(3)]));
const inputs = floats(3 * characters * ticks), jumps = asIntegers(inputs);

/** @type {{start: (work: Work, option: string) => Promise<Side>}} */
const { start } = await import(`./${process.argv[2]}.js`);
const side = await start({ corners, spawns, dt, radius, halfHeight, speed, jumpSpeed, gravity, stepHeight, slope: degrees * Math.PI / 180 }, process.argv[3]);
const samples = new Float32Array(4 * characters * ticks).fill(0), flags = asIntegers(samples);

/** @param {number} first The number of the tick's first input and sample. */
function play(first) {
  for (let i = 0, n = first; i < characters; i++, n++) {
    if (first > 0 && samples[4 * (n - characters) + 1] < lowest) {
      side.respawn(i);
      flags[4 * n + 3] = respawned;
    }
    side.steer(i, inputs[3 * n], inputs[3 * n + 1], jumps[3 * n + 2] !== 0);
  }
  side.step?.();
  for (let i = 0, n = first; i < characters; i++, n++) if (side.read(i, samples, 4 * n)) flags[4 * n + 3] |= grounded;
}

for (let tick = 0; tick < warmUp; tick++) play(tick * characters);
// The engine optimizes on other threads, and the clock is that of the whole process.
for (let busy = Infinity; busy > 10_000;) {
  const before = process.cpuUsage();
  await new Promise((resolve) => setTimeout(resolve, 100));
  busy = process.cpuUsage(before).user;
}
const began = process.cpuUsage();
for (let tick = warmUp; tick < ticks; tick++) play(tick * characters);
const { user, system } = process.cpuUsage(began);

process.stdout.write(new Uint8Array(Float64Array.of(0, 0, 0, (user + system) / 1e6).buffer));
process.stdout.write(new Uint8Array(samples.buffer), () => process.exit());
