// The third-person camera. The Go process sweeps its boom through the level, and says how much of it is free.

import { Z, add, clamp, cross, distance, ease, radians, rotate, turn, unit, identity, zero } from './maths.js';

/** @import { Quat, Vec } from './maths.js' */
/** @import { Frame } from './protocol.js' */
/** @typedef {{eye: Vec, right: Vec, up: Vec, forward: Vec, boom: number}} Viewpoint */

const restingPitch = -17, steepestPitch = 85;
const shortestBoom = 150, longestBoom = 3000;
/** Rates, per second, at which the camera catches up with a step, a crouch, a new gravity and a clear view. */
const stepRate = 11, crouchRate = 12, tipRate = 6, boomRate = 4;
/** The most, in cm, that the camera lags on stairs. */
const greatestLag = 60;
/** The boom starts this many radii under the top of the capsule, as in camera.go. */
const pivotInset = 0.7;

export class Camera {
  yaw = 0;
  pitch = restingPitch;
  /** How far back it would like to be, in cm. */
  wanted = 700;
  #boom = this.wanted;
  #stepped = 0;
  #height = 0;
  /** @type {Quat} */
  #basis = identity;
  #feet = zero;
  #teleports = NaN;

  /** @type {(yaw: number, pitch: number) => void} */
  look(yaw, pitch) {
    this.yaw = (this.yaw + yaw) % 360;
    this.pitch = clamp(this.pitch + pitch, -steepestPitch, steepestPitch);
  }

  /** @param {number} yaw */
  face(yaw) {
    this.yaw = yaw;
    this.pitch = restingPitch;
    this.#teleports = NaN;
  }

  /** @param {number} times */
  zoom(times) {
    this.wanted = clamp(this.wanted * times, shortestBoom, longestBoom);
  }

  /**
   * @param {Frame} frame
   * @param {number} free How much of the boom is clear of the level.
   * @param {number} dt
   * @returns {Viewpoint}
   */
  follow({ player, stepped, basis }, free, dt) {
    const cut = player.teleports !== this.#teleports || distance(player.feet, this.#feet) > longestBoom;
    const time = cut ? Infinity : dt;
    this.#teleports = player.teleports;
    this.#feet = player.feet;
    this.#stepped = clamp(ease(this.#stepped, stepped, stepRate, time), stepped - greatestLag, stepped + greatestLag);
    this.#height = ease(this.#height, 2 * player.halfHeight - pivotInset * player.radius, crouchRate, time);
    this.#basis = turn(this.#basis, basis, ease(0, 1, tipRate, time));
    // It has no length until the Go process has heard how long it should be.
    this.#boom = Math.min(free, ease(this.#boom || free, free, boomRate, time));

    const yaw = this.yaw * radians, pitch = this.pitch * radians;
    const forward = rotate(this.#basis, [Math.cos(yaw) * Math.cos(pitch), Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch)]);
    const right = unit(cross(forward, rotate(this.#basis, Z)));
    const pivot = add(player.feet, rotate(basis, Z), this.#height + this.#stepped - stepped);
    return { eye: add(pivot, forward, -this.#boom), right, up: cross(right, forward), forward, boom: this.#boom };
  }
}
