import { AnimationData, Limb } from './animation.js';
import { FootworkError } from './error.js';
import { handleOf } from './files.js';
import { put, quaternion, trim, vector } from './vector.js';

/** @import {Vector, VectorLike} from './vector.js' */

const command = {
  setAxis: 0, setVector: 1, requestMode: 2, teleport: 3, launch: 4, setVelocity: 5, setGravity: 6, face: 7, setMode: 8,
  addModifier: 9, removeModifier: 10, cancelMoves: 11, setVar: 12, override: 13, clearOverride: 14, dismount: 15,
};
const shapes = /** @type {const} */ (['capsule', 'box', 'cylinder', 'none']);
const value = new Float64Array(3);

/** The size of an fw_input. @internal */
export const inputSize = 48;

/** A character, as it is to be drawn. Each update writes into the same arrays, so copy one that you keep. */
export class Character {
  /** @readonly */
  id;
  /** False once it has left, or gone out of a client's view. */
  present = true;
  mode = '';
  grounded = false;
  crouched = false;
  /** The centre of its shape. */
  position = vector();
  /** The bottom of its shape: the place for a model. */
  feet = vector();
  rotation = quaternion();
  /** Relative to what it stands on. */
  velocity = vector();
  /** @type {typeof shapes[number]} */
  shape = 'capsule';
  halfLength = 0;
  halfWidth = 0;
  halfHeight = 0;

  /** Whether the sim has yet to be given its input. @internal */
  steered = false;
  /** Whether its set may change, and with that the numbers of its buttons. @internal */
  swaps = false;
  #sim;
  #core;
  #input = new Float64Array(5); // move, yaw and pitch
  /** @type {{name: string, down: boolean}[]} */
  #buttons = [];
  #bits = 0;
  /** @type {AnimationData | undefined} */
  #animation;
  /** @type {Limb[]} */
  #limbs = [];

  /** @internal @param {import('./sim.js').View} sim @param {number} id */
  constructor(sim, id) {
    this.id = id;
    this.#sim = sim;
    this.#core = sim.core;
  }

  /** Reads an fw_character, and returns whether it is a client's player. @internal @param {number} at */
  refresh(at) {
    const core = this.#core, flags = core.i32[(at + 8) >>> 2];
    this.present = true;
    this.mode = core.name(core.i32[(at + 4) >>> 2]);
    this.grounded = (flags & 1) !== 0;
    this.crouched = (flags & 2) !== 0;
    this.shape = shapes[core.i32[(at + 12) >>> 2]];
    core.read(this.position, at + 16);
    core.read(this.feet, at + 40);
    core.read(this.rotation, at + 64);
    core.read(this.velocity, at + 96);
    this.halfLength = core.f64[(at + 120) >>> 3];
    this.halfWidth = core.f64[(at + 128) >>> 3];
    this.halfHeight = core.f64[(at + 136) >>> 3];
    return (flags & 4) !== 0;
  }

  /** Writes an fw_input. @internal @param {number} at */
  writeInput(at) {
    if (this.swaps) this.#findButtons();
    const { i32, f64 } = this.#core;
    i32[at >>> 2] = this.id;
    i32[(at + 4) >>> 2] = this.#bits;
    for (let i = 0; i < 5; i++) f64[(at >>> 3) + 1 + i] = this.#input[i];
    this.steered = this.swaps;
  }

  #findButtons() {
    const core = this.#core;
    this.#bits = 0;
    for (let i = 0; i < this.#buttons.length; i++) {
      const number = this.#buttons[i].down ? core.fw.fw_button(this.#sim.handle, this.id, core.text(this.#buttons[i].name)) : -1;
      if (number >= 0) this.#bits |= 1 << number;
    }
    core.check(0);
  }

  #steer() {
    if (!this.#sim.steers(this)) throw new FootworkError('handle', `character ${this.id} has left, or is not this client's player`);
    this.steered = true;
  }

  /** Asks to move, in the world, by a vector of length up to 1. Input holds until it is changed. @param {VectorLike} direction */
  move(direction) {
    this.#steer();
    put(this.#input, 0, direction);
  }

  /** Says where the player looks, in degrees. @param {number} yaw */
  look(yaw, pitch = 0) {
    if (!Number.isFinite(yaw) || !Number.isFinite(pitch)) throw new FootworkError('argument', `the yaw is ${yaw} and the pitch ${pitch}`);
    this.#steer();
    this.#input[3] = yaw;
    this.#input[4] = pitch;
  }

  /** Presses a button or lets it go. A press counts even if it is over before the next tick. @param {string} name */
  hold(name, down = true) {
    const core = this.#core, buttons = this.#buttons;
    let i = 0;
    while (i < buttons.length && buttons[i].name !== name) i++;
    if (i < buttons.length && buttons[i].down === Boolean(down) && this.present) return;
    const bit = 1 << core.check(core.fw.fw_button(this.#sim.handle, this.id, core.text(name)));
    (buttons[i] ??= { name, down: false }).down = Boolean(down);
    this.#bits = down ? this.#bits | bit : this.#bits & ~bit;
    const at = core.scratch.reserve(inputSize);
    this.writeInput(at);
    core.check(core.fw.fw_set_inputs(this.#sim.handle, at, 1));
  }

  /** The names of its set's buttons. */
  get buttons() {
    const core = this.#core, count = core.list((sim, at, capacity) => core.fw.fw_buttons(sim, this.id, at, capacity), this.#sim.handle, 4);
    return Array.from({ length: count }, (_, i) => core.name(core.i32[(core.scratch.reserve(0) >>> 2) + i]));
  }

  /** @param {number} kind @param {string} name @param {number | boolean | VectorLike} given */
  #command(kind, name, given = 0) {
    const core = this.#core;
    if (typeof given === 'number' || typeof given === 'boolean') value.fill(0)[0] = Number(given);
    else put(value, 0, given);
    core.check(core.fw.fw_command(this.#sim.handle, this.id, kind, core.text(name), value[0], value[1], value[2]));
  }

  /** @param {number} kind @param {VectorLike} given */
  #commandWithVector(kind, given) {
    put(value, 0, given);
    this.#command(kind, '', value);
  }

  /** Sets one of the set's own inputs. @param {string} name @param {number | VectorLike} to */
  setInput(name, to) { this.#command(typeof to === 'number' ? command.setAxis : command.setVector, name, to ?? NaN); }

  /** Asks for a mode, for the set's transitions to grant, or with no name for none. */
  requestMode(name = '') { this.#command(command.requestMode, name); }

  // Commands act in the next tick, and are not for clients. What turns out to be impossible is refused with an event.

  /** @param {VectorLike} position */
  teleport(position) { this.#commandWithVector(command.teleport, position); }

  /** Adds to its velocity, and makes it fall. @param {VectorLike} velocity */
  launch(velocity) { this.#commandWithVector(command.launch, velocity); }

  /** @param {VectorLike} velocity */
  setVelocity(velocity) { this.#commandWithVector(command.setVelocity, velocity); }

  /** @param {VectorLike} gravity */
  setGravity(gravity) { this.#commandWithVector(command.setGravity, gravity); }

  /** @param {number} yaw */
  face(yaw) { this.#command(command.face, '', Number(yaw)); }

  /** @param {string} name */
  setMode(name) { this.#command(command.setMode, name); }

  /** @param {string} name */
  addModifier(name) { this.#command(command.addModifier, name); }

  /** @param {string} name */
  removeModifier(name) { this.#command(command.removeModifier, name); }

  /** @param {string} name */
  cancelMoves(name) { this.#command(command.cancelMoves, name); }

  /** @param {string} name @param {number | boolean | VectorLike} to */
  setVar(name, to) { this.#command(command.setVar, name, to ?? NaN); }

  /** Changes a setting for this character alone, in the set's own units. @param {string} setting @param {number | boolean} to */
  override(setting, to) { this.#command(command.override, setting, to ?? NaN); }

  /** @param {string} setting */
  clearOverride(setting) { this.#command(command.clearOverride, setting); }

  /** Fires one of the set's actions. @param {string} action @param {Record<string, number | boolean | VectorLike>} [params] */
  trigger(action, params) {
    const core = this.#core;
    const json = params ? JSON.stringify(params, (key, v) => key && v instanceof Object ? (put(value, 0, v), [...value]) : v) : '';
    core.check(core.fw.fw_trigger(this.#sim.handle, this.id, core.text(action), core.text(json, 1)));
  }

  /** Seats it on another. The offset is along the mount's own axes. @param {Character} mount @param {VectorLike} offset */
  mount(mount, offset, steers = false) {
    if (!(mount instanceof Character) || mount.#sim !== this.#sim) throw new FootworkError('argument', 'a mount must be a character of the same sim');
    put(value, 0, offset);
    this.#core.check(this.#core.fw.fw_mount(this.#sim.handle, this.id, mount.id, value[0], value[1], value[2], Number(steers)));
  }

  dismount() { this.#command(command.dismount, ''); }

  /** @param {import('./files.js').MovementSet | string} set */
  swapSet(set) {
    this.#core.check(this.#core.fw.fw_swap_set(this.#sim.handle, this.id, handleOf(this.#core, 'set', set)));
    this.swaps = this.steered = true;
  }

  /** @param {import('./sim.js').Spawn} [spawn] */
  respawn(spawn) { this.#core.check(this.#core.fw.fw_respawn(this.#sim.handle, this.id, this.#sim.writeSpawn(spawn))); }

  leave() { this.#core.check(this.#core.fw.fw_leave(this.#sim.handle, this.id)); }

  /** The hash of its state, as a trace writes it. A client has only its player's. */
  get hash() {
    const core = this.#core, at = core.scratch.reserve(8);
    core.check(core.fw.fw_hash(this.#sim.handle, this.id, at));
    return new BigUint64Array(core.bytes.buffer, at, 1)[0].toString(16).padStart(16, '0');
  }

  /**
   * Reads a variable or a named formula. A client has only its player's.
   * @param {string} name @param {Vector} [into] An array for a vector, in place of a new one.
   * @returns {number | boolean | Vector | string}
   */
  read(name, into) {
    const core = this.#core, at = core.scratch.reserve(24);
    switch (core.check(core.fw.fw_read(this.#sim.handle, this.id, core.text(name), at))) {
      case 0: return core.f64[at >>> 3];
      case 1: return core.f64[at >>> 3] !== 0;
      case 3: return core.name(core.f64[at >>> 3]);
    }
    core.read(into ??= vector(), at);
    return into;
  }

  /** Describes it for an animator. Ask on every frame. To predict costs 60 ticks or more. */
  animation(predict = false) {
    const core = this.#core, at = core.scratch.reserve(880);
    core.check(core.fw.fw_animation(this.#sim.handle, this.id, predict ? 1 : 0, at));
    return (this.#animation ??= new AnimationData()).read(core, at);
  }

  /** A ragdoll's limbs, the pelvis first. Other characters have none. @returns {readonly Limb[]} */
  ragdoll() {
    const size = 80, most = 16, core = this.#core, at = core.scratch.reserve(most * size);
    const count = Math.min(most, core.check(core.fw.fw_ragdoll(this.#sim.handle, this.id, at, most)));
    for (let i = 0; i < count; i++) (this.#limbs[i] ??= new Limb()).read(core, at + i * size);
    trim(this.#limbs, count);
    return this.#limbs;
  }
}
