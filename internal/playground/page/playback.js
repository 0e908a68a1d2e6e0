// Turns ticks, which arrive unevenly, into steady motion at the display's own rate.

import { clamp, ease, lerp, mix, turn } from './maths.js';

/** @import { Before, DrawnCharacter, Figure, Frame, Sample, Status } from './protocol.js' */

/** How many ticks the picture trails the newest, so that there is nearly always one to move towards. */
const trailing = 1.6;
/** How quickly, per second, the picture's clock follows the arrivals. More passes their jitter on. */
const following = 2;
/** A clock that is this many seconds out jumps instead. */
const maxDrift = 0.1;
const framesKept = 32;

export class Playback {
  /** @type {Frame[]} The latest ticks, in order and with none missing. */
  frames = [];
  /** @type {Sample[]} All that can be scrubbed through. */
  samples = [];
  /** @type {Status} */
  status = { oldest: 0, newest: 0, played: 0, paused: false, timeScale: 1, boom: 0, signs: [], link: { rtt: 0, jitter: 0, loss: 0, savedMoves: false }, take: { from: 0, to: 0, looping: false } };
  /** @type {Before} */
  before = { from: 0, samples: [] };
  #arrived = 0;
  #playhead = 0;

  /**
   * @param {Frame} frame
   * @param {Status} status
   * @param {number} now In seconds.
   */
  add(frame, status, now) {
    const { tick } = frame.sample;
    const follows = this.frames.at(-1)?.sample.tick === tick - 1;
    this.frames = follows ? [...this.frames.slice(1 - framesKept), frame] : [frame];
    this.status = status;
    this.#arrived = now;
    while (this.samples[0]?.tick < status.oldest) this.samples.shift();
    if (tick === status.newest) {
      while ((this.samples.at(-1)?.tick ?? -1) >= tick) this.samples.pop();
      this.samples.push(frame.sample);
    }
  }

  /** @param {Sample[]} samples In place of those from their first tick on. */
  replace(samples) {
    this.samples = [...this.samples.filter(({ tick }) => tick < samples[0].tick), ...samples];
  }

  /**
   * Returns what to draw now.
   * @param {number} now In seconds.
   * @param {number} dt Since the last call.
   * @param {number} rate Ticks a second at full speed.
   * @returns {Frame | undefined}
   */
  advance(now, dt, rate) {
    const newest = this.frames.at(-1);
    if (!newest || this.status.paused) return newest;
    const perSecond = rate * this.status.timeScale, first = this.frames[0].sample.tick;
    const target = newest.sample.tick + (now - this.#arrived) * perSecond - trailing;
    const steady = this.#playhead + dt * perSecond;
    this.#playhead = Math.abs(target - steady) > Math.max(maxDrift * perSecond, 2) ? target : ease(steady, target, following, dt);
    const at = clamp(this.#playhead, first, newest.sample.tick) - first, index = Math.floor(at);
    return between(this.frames[index], this.frames[index + 1] ?? newest, at - index);
  }
}

/** @type {(a: Frame, b: Frame, share: number) => Frame} */
function between(a, b, share) {
  return {
    ...b,
    player: characterBetween(a.player, b.player, share),
    ghost: b.ghost && characterBetween(a.ghost, b.ghost, share),
    server: b.server && characterBetween(a.server, b.server, share),
    before: b.before && characterBetween(a.before, b.before, share),
    others: b.others.map((other) => characterBetween(a.others.find(({ id }) => id === other.id), other, share)),
    view: a.player.teleports === b.player.teleports ? turn(a.view, b.view, share) : b.view,
    stepped: lerp(a.stepped, b.stepped, share),
    platforms: b.platforms.map((to, i) => {
      const from = a.platforms[i]?.body === to.body ? a.platforms[i] : to;
      return { ...to, position: mix(from.position, to.position, share), rotation: turn(from.rotation, to.rotation, share) };
    }),
  };
}

/** @type {(a: DrawnCharacter | undefined, b: DrawnCharacter, share: number) => DrawnCharacter} */
function characterBetween(a, b, share) {
  if (a?.teleports !== b.teleports) return b;
  return {
    ...b,
    feet: mix(a.feet, b.feet, share),
    centre: mix(a.centre, b.centre, share),
    rotation: turn(a.rotation, b.rotation, share),
    half: a.shape === b.shape ? mix(a.half, b.half, share) : b.half,
    halfHeight: lerp(a.halfHeight, b.halfHeight, share),
    drop: Math.max(a.drop, b.drop),
    figure: a.figure && b.figure ? figureBetween(a.figure, b.figure, share) : b.figure,
    limbs: b.limbs?.map((to, i) => {
      const from = a.limbs?.[i] ?? to;
      return { ...to, centre: mix(from.centre, to.centre, share), rotation: turn(from.rotation, to.rotation, share) };
    }),
  };
}

/** @type {(a: Figure, b: Figure, share: number) => Figure} */
function figureBetween(a, b, share) {
  const figure = { ...b, velocity: mix(a.velocity, b.velocity, share), lean: mix(a.lean, b.lean, share) };
  for (const key of /** @type {const} */ (['phase', 'air', 'swim', 'slide', 'climb', 'vault', 'crouch'])) figure[key] = lerp(a[key], b[key], share);
  return figure;
}
