import { Character, inputSize } from './character.js';
import { Resource } from './core.js';
import { FootworkError, choose } from './error.js';
import { floatsOf, handleOf } from './files.js';
import { Piece, pieceKinds, writePose } from './piece.js';
import { put, trim, vector } from './vector.js';

/** @import {QuaternionLike, Vector, VectorLike} from './vector.js' */

/**
 * The name of one of the level's places, or the centre of a character's shape and its yaw.
 * @typedef {string | {position: VectorLike, yaw?: number}} Spawn
 */

/**
 * @typedef {object} MoveEvent
 * @property {string} kind Such as 'landed' or 'jumped'.
 * @property {string} name
 * @property {string} detail
 * @property {number} character Its id.
 * @property {number} body The id of a piece, or minus that of a character.
 * @property {boolean} cancelled On a client: this takes back an equal event, which did not happen after all.
 * @property {number} tick
 * @property {number} value
 * @property {Vector} point
 * @property {Vector} normal
 */

/** @typedef {{point: Vector, normal: Vector, distance: number, piece: number, tag: string}} Hit */

const characterSize = 144, pieceSize = 24, poseSize = 64, eventSize = 88;

/**
 * Keeps one object for each id in the lists that the core gives.
 * @template {{id: number, present: boolean}} Item
 */
class Roster {
  /** @type {Item[]} */
  items = [];
  /** @type {Map<number, Item>} */
  byId = new Map();
  #make;

  /** @param {(id: number) => Item} make */
  constructor(make) { this.#make = make; }

  /** @param {number} id */
  obtain(id) {
    let item = this.byId.get(id);
    if (!item) this.byId.set(id, item = this.#make(id));
    return item;
  }

  /** Makes the items those of a list of structs that begin with their ids. @param {Int32Array} i32 @param {number} at @param {number} count @param {number} size */
  match(i32, at, count, size) {
    const { items } = this;
    let same = 0;
    while (same < count && same < items.length && items[same].id === i32[(at + same * size) >>> 2]) same++;
    if (same === count && same === items.length) return;
    const former = items.slice(same);
    for (const item of former) item.present = false;
    for (let i = same; i < count; i++) (items[i] = this.obtain(i32[(at + i * size) >>> 2])).present = true;
    trim(items, count);
    for (const item of former) if (!item.present) this.byId.delete(item.id);
  }
}

/** What an offline sim and a client both have. */
export class View extends Resource {
  /**
   * Is called within each update, for each event. It is given the same object each time.
   * @type {((event: MoveEvent) => void) | undefined}
   */
  onEvent;
  /** @internal */
  characterRoster = new Roster((id) => new Character(this, id));
  /** @internal */
  pieceRoster = new Roster((id) => new Piece(this, id));
  /** @internal */
  freed = false;
  #piecesAreStale = true;
  /** @type {MoveEvent} */
  #event = { kind: '', name: '', detail: '', character: 0, body: 0, cancelled: false, tick: 0, value: 0, point: vector(), normal: vector() };
  /** @type {Hit} */
  #hit = { point: vector(), normal: vector(), distance: 0, piece: 0, tag: '' };

  /** Every character, or on a client those in view, in order of id. @returns {readonly Character[]} */
  get characters() { return this.characterRoster.items; }

  /** @param {number} id */
  character(id) { return this.characterRoster.byId.get(id); }

  /** The pieces of the world in order of id, posed so that they meet their riders. @returns {readonly Piece[]} */
  get pieces() {
    const { core, pieceRoster: { items } } = this;
    if (!this.#piecesAreStale) return items;
    const count = core.list(core.fw.fw_pieces, this.handle, pieceSize);
    let at = core.scratch.reserve(0);
    this.pieceRoster.match(core.i32, at, count, pieceSize);
    for (let i = 0; i < count; i++) items[i].refresh(at + i * pieceSize);
    at = core.scratch.reserve(count * poseSize);
    for (let i = 0; i < count; i++) core.i32[(at + i * poseSize) >>> 2] = items[i].id;
    core.check(core.fw.fw_piece_poses(this.handle, at, count));
    for (let i = 0; i < count; i++, at += poseSize) {
      if (core.i32[(at + 4) >>> 2] === 0) continue;
      core.read(items[i].position, at + 8);
      core.read(items[i].rotation, at + 32);
    }
    this.#piecesAreStale = false;
    return items;
  }

  /** Finds one of the level's places, or with no name where characters start. @returns {{position: Vector, yaw: number}} */
  place(name = '') {
    const { core } = this, at = core.scratch.reserve(32), position = vector();
    core.check(core.fw.fw_place(this.handle, core.text(name), at));
    core.read(position, at);
    return { position, yaw: core.f64[(at + 24) >>> 3] };
  }

  /**
   * Casts a ray at the level, or a sphere if it has a radius, as for a camera. It returns the same object for each hit.
   * @param {VectorLike} from @param {VectorLike} delta @returns {Hit | null}
   */
  cast(from, delta, radius = 0) {
    const { core } = this, at = core.scratch.reserve(112), hit = this.#hit;
    put(core.f64, (at + 64) >>> 3, from);
    put(core.f64, (at + 88) >>> 3, delta);
    if (core.check(core.fw.fw_cast(this.handle, at + 64, at + 88, radius, at)) === 0) return null;
    core.read(hit.point, at);
    core.read(hit.normal, at + 24);
    hit.distance = core.f64[(at + 48) >>> 3];
    hit.piece = core.i32[(at + 56) >>> 2];
    hit.tag = core.name(core.i32[(at + 60) >>> 2]);
    return hit;
  }

  /** @override */
  free() {
    this.freed = true;
    super.free();
  }

  /** @internal @param {Character} character */
  steers(character) { return character.present && !this.freed; }

  /** Writes an fw_spawn, and returns its address, or null for the level's start. @internal @param {Spawn} [spawn] */
  writeSpawn(spawn) {
    if (spawn === undefined) return 0;
    const { core } = this, { position, yaw = 0 } = typeof spawn === 'string' ? this.place(spawn) : { ...spawn }, at = core.scratch.reserve(32);
    put(core.f64, at >>> 3, position);
    core.f64[(at + 24) >>> 3] = yaw;
    return at;
  }

  /** Hands over, in one call, the input that has changed. @internal */
  sendInputs() {
    const { core, characters } = this, at = core.scratch.reserve(characters.length * inputSize);
    let count = 0;
    for (let i = 0; i < characters.length; i++) if (characters[i].steered) characters[i].writeInput(at + inputSize * count++);
    if (count > 0) core.check(core.fw.fw_set_inputs(this.handle, at, count));
  }

  /** Reads all the characters in one call, and returns a client's player. @internal */
  readCharacters() {
    const { core, characters } = this, count = core.list(core.fw.fw_characters, this.handle, characterSize), at = core.scratch.reserve(0);
    this.characterRoster.match(core.i32, at, count, characterSize);
    this.#piecesAreStale = true;
    let player = null;
    for (let i = 0; i < count; i++) if (characters[i].refresh(at + i * characterSize)) player = characters[i];
    return player;
  }

  /** Takes one at a time, since onEvent may make calls of its own. @internal */
  deliverEvents() {
    const { core } = this, event = this.#event;
    while (!this.freed) {
      const at = core.scratch.reserve(eventSize), first = at >>> 2;
      if (core.check(core.fw.fw_poll_events(this.handle, at, this.onEvent ? 1 : 16)) === 0) return;
      if (!this.onEvent) continue;
      event.kind = core.name(core.i32[first]);
      event.name = core.name(core.i32[first + 1]);
      event.detail = core.name(core.i32[first + 2]);
      event.character = core.i32[first + 3];
      event.body = core.i32[first + 4];
      event.cancelled = core.i32[first + 5] !== 0;
      event.tick = core.f64[(at + 24) >>> 3];
      event.value = core.f64[(at + 32) >>> 3];
      core.read(event.point, at + 40);
      core.read(event.normal, at + 64);
      this.onEvent(event);
    }
  }
}

/** A world that plays offline. */
export class Sim extends View {
  /** Adds a character. With no spawn, it is at the level's start. @param {import('./files.js').MovementSet | string} set @param {Spawn} [spawn] */
  join(set, spawn) {
    const { core } = this, handle = handleOf(core, 'set', set);
    const id = core.check(core.fw.fw_join(this.handle, handle, this.writeSpawn(spawn)));
    this.readCharacters();
    const character = this.characterRoster.obtain(id);
    character.look((typeof spawn === 'object' ? spawn : this.place(spawn)).yaw ?? 0);
    character.steered = false; // it looks that way already, to the bit
    return character;
  }

  /** Call this once a frame. It steps as many ticks as are due, and what is read afterwards is smooth. @param {number} seconds Since the last call. */
  update(seconds) {
    this.sendInputs();
    this.#finish(this.core.fw.fw_update(this.handle, seconds));
  }

  /** Steps exactly one tick. What is read afterwards is as that tick left it. */
  tick() {
    this.sendInputs();
    this.#finish(this.core.fw.fw_tick(this.handle));
  }

  /** @param {number} result */
  #finish(result) {
    this.core.check(result);
    this.readCharacters();
    this.deliverEvents();
  }

  /**
   * Adds triangles to the world in the next tick. A platform is posed by the game. A body is their convex hull,
   * and its origin is its centre of mass.
   * @param {{points: ArrayLike<number>, kind?: 'static' | 'platform' | 'body', mass?: number, tag?: string,
   *   position?: VectorLike, rotation?: QuaternionLike}} piece
   */
  addPiece(piece) {
    if (!(piece instanceof Object)) throw new FootworkError('argument', 'a piece needs its points');
    const { core } = this, { kind = 'static', mass = 1, tag = '', position = vector(), rotation } = piece;
    const points = floatsOf(piece.points), number = choose('kind', kind, pieceKinds.slice(0, 3));
    return this.pieceRoster.obtain(core.withCopy(points, (at) =>
      core.fw.fw_add_piece(this.handle, number, core.text(tag), at, points.length / 3, writePose(core, 0, position, rotation), mass)));
  }
}
