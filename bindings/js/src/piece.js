import { put, quaternion, vector } from './vector.js';

/** @import {QuaternionLike, VectorLike} from './vector.js' */

/** @internal */
export const pieceKinds = ['static', 'platform', 'body', 'volume', 'water', 'line', 'custom'];

const upright = quaternion(), impulse = new Float64Array(3);

/**
 * Writes an fw_piece_pose, and returns its address.
 * @internal
 * @param {import('./core.js').Core} core @param {number} id @param {VectorLike} position @param {QuaternionLike} rotation
 */
export function writePose(core, id, position, rotation = upright) {
  const at = core.scratch.reserve(64);
  core.i32[at >>> 2] = id;
  put(core.f64, (at + 8) >>> 3, position);
  put(core.f64, (at + 32) >>> 3, rotation, 4);
  return at;
}

/** A piece of the world. Each read of the sim's `pieces` brings it up to date. */
export class Piece {
  /** @readonly */
  id;
  /** Whether it is in the world. */
  present = false;
  name = '';
  tag = '';
  /** @type {'static' | 'platform' | 'body' | 'volume' | 'water' | 'line' | 'custom'} */
  kind = 'static';
  /** Whether its pose can change. */
  moves = false;
  position = vector();
  rotation = quaternion();
  #sim;

  /** @internal @param {import('./sim.js').View} sim @param {number} id */
  constructor(sim, id) {
    this.id = id;
    this.#sim = sim;
  }

  /** Reads an fw_piece. @internal @param {number} at */
  refresh(at) {
    const { core } = this.#sim, first = at >>> 2;
    this.present = true;
    this.name = core.name(core.i32[first + 1]);
    this.tag = core.name(core.i32[first + 2]);
    this.kind = /** @type {Piece['kind']} */ (pieceKinds[core.i32[first + 3]]);
    this.moves = core.i32[first + 4] !== 0;
  }

  /** Copies its points about its own origin, as three numbers each: a line's, or else its triangles' corners. */
  points() {
    const { core, handle } = this.#sim;
    const count = core.check(core.fw.fw_piece_points(handle, this.id, 0, 0)), at = core.lend(12 * count);
    try {
      core.check(core.fw.fw_piece_points(handle, this.id, at, count));
      return new Float32Array(core.bytes.buffer, at, 3 * count).slice();
    } finally {
      core.fw.fw_return(at);
    }
  }

  /** Says where a platform that the game poses is at the end of the next tick. @param {VectorLike} position @param {QuaternionLike} [rotation] */
  pose(position, rotation) {
    const { core, handle } = this.#sim;
    core.check(core.fw.fw_pose_pieces(handle, writePose(core, this.id, position, rotation), 1));
  }

  /** Gives a rigid body an impulse at its centre. @param {VectorLike} by In kg times a velocity. */
  push(by) {
    const { core, handle } = this.#sim;
    put(impulse, 0, by);
    core.check(core.fw.fw_push_body(handle, this.id, impulse[0], impulse[1], impulse[2]));
  }

  remove() {
    const { core, handle, pieceRoster } = this.#sim;
    core.check(core.fw.fw_remove_piece(handle, this.id));
    if (!this.present) pieceRoster.byId.delete(this.id); // no list has had it, so none would drop it
  }
}
