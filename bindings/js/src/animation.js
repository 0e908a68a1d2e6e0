import { quaternion, trim, vector } from './vector.js';

const path = () => Array.from({ length: 10 }, () => ({ offset: vector(), yaw: 0 }));

/** @param {import('./core.js').Core} core @param {ReturnType<path>} into @param {number} at */
function readPath(core, into, at) {
  for (let i = 0; i < into.length; i++, at += 32) {
    core.read(into[i].offset, at);
    into[i].yaw = core.f64[(at + 24) >>> 3];
  }
}

/** What an animator reads. Vectors are along the character's own axes. */
export class AnimationData {
  gait = '';
  velocity = vector();
  acceleration = vector();
  stick = vector();
  speed = 0;
  /** In degrees a second, with the sign of yaw. */
  turnRate = 0;
  /** The layered moves. @type {{name: string, playhead: number, rate: number, left: number}[]} */
  moves = [];
  /** The last second, at steps of 0.1 s, from the present feet and facing. */
  past = path();
  /** The next second. This and the two below need `predict`. */
  future = path();
  timeToLand = 0;
  stopDistance = 0;
  #moves = Array.from({ length: 4 }, () => ({ name: '', playhead: 0, rate: 0, left: 0 }));

  /** Reads an fw_animation_data. @internal @param {import('./core.js').Core} core @param {number} at */
  read(core, at) {
    this.gait = core.name(core.i32[at >>> 2]);
    core.read(this.velocity, at + 8);
    core.read(this.acceleration, at + 32);
    core.read(this.stick, at + 56);
    readPath(core, this.past, at + 224);
    readPath(core, this.future, at + 544);
    const first = at >>> 3, count = core.i32[(at + 4) >>> 2];
    this.speed = core.f64[first + 10];
    this.turnRate = core.f64[first + 11];
    this.timeToLand = core.f64[first + 108];
    this.stopDistance = core.f64[first + 109];
    for (let i = 0; i < count; i++) {
      const move = this.moves[i] = this.#moves[i], own = first + 12 + 4 * i;
      move.name = core.name(core.i32[2 * own]);
      move.playhead = core.f64[own + 1];
      move.rate = core.f64[own + 2];
      move.left = core.f64[own + 3];
    }
    trim(this.moves, count);
    return this;
  }
}

/** A part of a ragdoll: a capsule along its own up. */
export class Limb {
  name = '';
  position = vector();
  rotation = quaternion();
  radius = 0;
  halfHeight = 0;

  /** Reads an fw_limb. @internal @param {import('./core.js').Core} core @param {number} at */
  read(core, at) {
    this.name = core.name(core.i32[at >>> 2]);
    core.read(this.position, at + 8);
    core.read(this.rotation, at + 32);
    this.radius = core.f64[(at + 64) >>> 3];
    this.halfHeight = core.f64[(at + 72) >>> 3];
  }
}
