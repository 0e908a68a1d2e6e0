// The third-person camera. The Go process sweeps its boom through the level, and says how much of it is free.

import { Z, add, clamp, cross, distance, dot, ease, radians, rotate, sub, unit, zero } from './maths.js';

/** @import { Vec } from './maths.js' */
/** @import { Frame } from './protocol.js' */
/** @typedef {{eye: Vec, right: Vec, up: Vec, forward: Vec, boom: number, through: boolean}} Viewpoint Through says that it is beyond a wall. */

const restingPitch = -17, steepestPitch = 85;
const shortestBoom = 150, longestBoom = 3000;
/** Rates, per second, at which the camera catches up with a step, a crouch and a clear view. */
const stepRate = 11, crouchRate = 12, boomRate = 4;
/** The most, in cm, that the camera lags on stairs. */
const greatestLag = 60;
/** A body that is longer than any before it has the camera back by at least this many of its lengths. */
const lengthsBack = 2.5;

/** Rather than come nearer than this many of the character's heights, the camera goes through a wall, and sees through it. */
const nearest = 1.5;
/** The tangent of the most that it aims above or below the player. */
const greatestAim = 0.3;

export class Camera {
  yaw = 0;
  pitch = restingPitch;
  /** How far back it would like to be, in cm. */
  wanted = 700;
  #boom = this.wanted;
  #stepped = 0;
  #height = 0;
  #length = 0;
  #aim = 0;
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
  follow({ player, before, stepped, view, lift }, free, dt) {
    const cut = player.teleports !== this.#teleports || distance(player.feet, this.#feet) > longestBoom;
    const time = cut ? Infinity : dt;
    this.#teleports = player.teleports;
    this.#feet = player.feet;
    this.#stepped = clamp(ease(this.#stepped, stepped, stepRate, time), stepped - greatestLag, stepped + greatestLag);
    this.#height = ease(this.#height, player.halfHeight + lift, crouchRate, time);
    const length = 2 * Math.max(player.half[0], player.half[1]);
    if (length > this.#length) this.wanted = clamp(lengthsBack * (this.#length = length), this.wanted, longestBoom);
    // It has no length until the Go process has heard how long it should be.
    this.#boom = Math.min(free, ease(this.#boom || free, free, boomRate, time));

    const yaw = this.yaw * radians, pitch = this.pitch * radians;
    const forward = rotate(view, [Math.cos(yaw) * Math.cos(pitch), Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch)]);
    const right = unit(cross(forward, rotate(view, Z)));
    const pivot = add(player.centre, rotate(view, Z), this.#height - player.halfHeight + this.#stepped - stepped);
    // Looking up, it may come nearer, and so stays over the floor.
    const boom = Math.max(this.#boom, Math.min(nearest * 2 * Math.max(...player.half) * Math.cos(Math.max(pitch, 0)) ** 2, this.wanted));
    // It aims between the player and where that was before an edit, so that both paths are in view.
    const apart = before ? dot(sub(before.centre, player.centre), rotate(view, Z)) : 0;
    this.#aim = ease(this.#aim, clamp(0.75 * apart / (boom || 1), -greatestAim, greatestAim), crouchRate, time);
    const aimed = unit(add(forward, cross(right, forward), this.#aim));
    return { eye: add(pivot, forward, -boom), right, up: cross(right, aimed), forward: aimed, boom, through: boom > free };
  }
}
