// Draws the level, the characters and the debugger's lines.

import { fit } from './dom.js';
import { limbsOf } from './figure.js';
import { Program, Shape, depthTarget } from './gl.js';
import * as m from './maths.js';
import { colourOfTag, colours, rgb } from './palette.js';
import * as shaders from './shaders.js';
import * as shapes from './shapes.js';

/** @import { Viewpoint } from './camera.js' */
/** @import { Uniforms } from './gl.js' */
/** @import { Vec } from './maths.js' */
/** @import { DrawnCharacter, Frame, Limb, Platform, Scene } from './protocol.js' */
/** @typedef {{character: DrawnCharacter, colour: string, ghostly: boolean, faint?: boolean}} Actor The player is first. */

const sun = m.unit([-0.38, 0.52, 0.76]);
const halfView = Math.tan(30 * m.radians), near = 8;
/** The sun's shadows cover a square that moves with the player in jumps of this many of its texels. */
const shadowJump = 256;
const shadowDepth = 15000;
/** Where a picture takes longer than the first, in ms, platforms' shadows may lag by the second. */
const slowFrame = 50, oldestShadow = 1000;
/** Finer screens than this cost much and show little more. */
const greatestDensity = 2;
/** The radius of the hole in a wall that the camera has gone through, in halves of the player's height. */
const holeSize = 2.2;

export class Renderer {
  /** @type {Scene | undefined} */
  scene;
  /** @type {number[]} */
  #camera = [];
  #shadowed = { centre: '', platforms: '', at: 0 };
  #drawnAt = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const gl = canvas.getContext('webgl2', { alpha: false, powerPreference: 'high-performance' });
    if (!gl) throw new Error('This browser has no WebGL2. Turn on hardware acceleration, or use another.');
    this.canvas = canvas;
    this.gl = gl;
    this.programs = {
      sky: new Program(gl, shaders.sky), depth: new Program(gl, shaders.depth), solid: new Program(gl, shaders.solid),
      character: new Program(gl, shaders.character), volume: new Program(gl, shaders.volume), stroke: new Program(gl, shaders.stroke),
    };
    this.level = new Shape(gl, [3, 3, 1]);
    /** @param {Float32Array} corners */
    const body = (corners) => new Shape(gl, [3, 3]).load(corners);
    this.bodies = { capsule: [0, 1, 2].map((axis) => body(shapes.capsule(axis))), box: body(shapes.box()), cylinder: body(shapes.cylinder()) };
    this.limb = body(shapes.capsule(2, 3));
    this.cube = new Shape(gl, [3]).load(shapes.cube());
    this.screen = new Shape(gl, [2]).load(shapes.screen());
    this.strokes = new Shape(gl, [3, 3, 4, 1], 1);
    this.sunTarget = depthTarget(gl, shaders.shadowSize);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** @type {(scene: Scene, vertices: ArrayBuffer) => void} */
  load(scene, vertices) {
    this.scene = scene;
    this.level.load(new Float32Array(vertices));
    this.#shadowed.centre = '';
  }

  /**
   * @param {Frame} frame
   * @param {Viewpoint} view
   * @param {Actor[]} actors
   * @param {Float32Array} strokes
   * @param {number} time In seconds, for the water.
   * @param {boolean} outlined Whether figures have their collision shapes round them.
   */
  draw(frame, view, actors, strokes, time, outlined) {
    const { gl, canvas, scene, programs } = this;
    if (!scene) return;
    fit(canvas, Math.min(devicePixelRatio, greatestDensity));
    const eye = this.#local(view.eye), lens = [halfView * canvas.width / canvas.height, halfView];
    this.#camera = m.multiply(m.perspective(lens, near), m.viewFrom(eye, view.right, view.up, view.forward));
    const shared = { camera: this.#camera, eye, sun, up: m.rotate(frame.basis, m.Z), light: this.#castShadows(scene, frame), time };

    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, canvas.width, canvas.height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    const tags = scene.tags.slice(0, shaders.maxTags).flatMap((tag, i) => [...rgb(colourOfTag(tag, scene.tags)), frame.debug.walkable[i]]);
    const hole = [...this.#local(frame.player.centre), view.through ? holeSize * Math.max(...frame.player.half) : 0];
    programs.solid.use({ ...shared, tags, hole, ...this.#underfoot(actors) });
    this.#solids(programs.solid, scene, frame);
    programs.sky.use({ ...shared, lens, right: view.right, above: view.up, forward: view.forward });
    this.screen.triangles();

    gl.enable(gl.BLEND);
    // Ghosts are drawn first, so that one in front does not muddy the player.
    gl.depthMask(false);
    this.#actors(shared, view, actors.filter(({ ghostly }) => ghostly));
    gl.depthMask(true);
    this.#actors(shared, view, actors.filter(({ ghostly }) => !ghostly));
    gl.depthMask(false);
    if (outlined) this.#actors(shared, view, actors.flatMap(outlineOf));
    programs.stroke.use({ ...shared, pixels: [canvas.clientWidth, canvas.clientHeight] });
    this.strokes.load(strokes).quads();
    this.#volumes(shared, scene, frame, view);
    // Blue over orange is grey, so a swimmer gets some colour back.
    if (frame.debug.immersion > 0) this.#actors(shared, view, actors.slice(0, 1), 0.6);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
  }

  /**
   * Returns where a point was in the latest picture, in CSS pixels, unless it was behind the camera.
   * @param {Vec} point
   */
  project(point) {
    const [x, y, , w] = m.transform(this.#camera, [...this.#local(point), 1]);
    return w > near ? [(1 + x / w) / 2 * innerWidth, (1 - y / w) / 2 * innerHeight] : undefined;
  }

  /**
   * The graphics card's numbers are too coarse for a level that lies far out.
   * @param {Vec} point
   */
  #local(point) {
    return m.sub(point, this.scene?.origin ?? m.zero);
  }

  /** @type {(program: Program, scene: Scene, frame: Frame) => void} */
  #solids(program, scene, frame) {
    for (const { body, first, count, rigid } of scene.solids) {
      const { position, rotation, asleep } = poseOf(frame, body, scene.origin);
      if (rigid && position === scene.origin) continue; // it has been removed, or a server does not tell of it
      program.use({ model: m.placement(this.#local(position), rotation), moving: Number(body > 0 && !rigid), rigid: rigid ? (asleep ? 0.88 : 1) : 0 });
      this.level.triangles(first, count);
    }
  }

  /**
   * Draws the level as the sun sees it, if that has changed, and returns the sun's view.
   * @type {(scene: Scene, frame: Frame) => number[]}
   */
  #castShadows(scene, frame) {
    const { gl } = this, right = m.unit(m.cross(m.Z, sun)), above = m.cross(sun, right);
    const jump = shadowJump * 2 * shaders.shadowReach / shaders.shadowSize, feet = this.#local(frame.player.feet);
    const centre = [right, above, sun].reduce((sum, axis) => m.add(sum, axis, Math.round(m.dot(feet, axis) / jump) * jump), m.zero);
    const light = m.multiply(m.orthographic(shaders.shadowReach, shadowDepth), m.viewFrom(centre, right, above, m.scale(sun, -1)));
    const now = performance.now(), last = this.#shadowed, platforms = JSON.stringify(frame.platforms);
    const affordable = now - this.#drawnAt < slowFrame || now - last.at > oldestShadow;
    this.#drawnAt = now;
    if (String(centre) !== last.centre || (platforms !== last.platforms && affordable)) {
      this.#shadowed = { centre: String(centre), platforms, at: now };
      gl.bindFramebuffer(gl.FRAMEBUFFER, this.sunTarget);
      gl.viewport(0, 0, shaders.shadowSize, shaders.shadowSize);
      gl.clear(gl.DEPTH_BUFFER_BIT);
      this.programs.depth.use({ light });
      this.#solids(this.programs.depth, scene, frame);
    }
    return light;
  }

  /** @type {(actors: Actor[]) => Uniforms} */
  #underfoot(actors) {
    const casters = actors.filter(({ faint }) => !faint).slice(0, shaders.maxShadows);
    return {
      figures: casters.length,
      feet: casters.flatMap(({ character }) => [...this.#local(character.feet), Math.min(character.half[0], character.half[1])]),
      arms: casters.flatMap(({ character: { half, rotation } }) => {
        const axis = longest(half);
        return [...m.scale(m.rotate(rotation, [m.X, m.Y, m.Z][axis]), half[axis] - Math.min(half[0], half[1])), 0];
      }),
      falls: casters.flatMap(({ character, ghostly }) => [character.drop, ghostly ? 0.25 : 0.55, 0, 0]),
    };
  }

  /** @type {(shared: Uniforms, view: Viewpoint, actors: Actor[], opacity?: number) => void} */
  #actors(shared, view, actors, opacity = 1) {
    const { gl } = this;
    gl.enable(gl.CULL_FACE);
    const parts = actors.flatMap((actor) => partsOf(actor.character).map((limb) => ({ ...actor, limb })));
    this.programs.character.use(shared);
    for (const { limb: { centre, rotation, shape, half, head, shade = 1 }, character, colour, ghostly, faint } of parts) {
      const least = Math.min(...half), rounding = shape === 'capsule' ? least : 0;
      // A ghost is a little thinner, so that it hides inside a player who is in the same place.
      const inset = ghostly ? Math.max(0.02 * least, 0.5) : 0;
      // It fades as the camera nears it.
      const eye = m.sub(view.eye, centre);
      const away = Math.hypot(...[m.X, m.Y, m.Z].map((axis, i) => Math.max(Math.abs(m.dot(eye, m.rotate(rotation, axis))) - half[i] + least, 0)));
      this.programs.character.use({
        model: m.placement(this.#local(centre), rotation), size: half.map((side) => side - inset), rounding: Math.max(rounding - inset, 0),
        faced: Number(head ?? false), whole: Number(!character.limbs && !character.figure),
        boxy: Number(shape === 'box'), tint: m.scale(rgb(colour), shade), ghostly: Number(ghostly), opacity: (faint ? 0.4 : opacity) * m.clamp((away / least - 1.1) / 1.6, 0, 1),
      });
      const mesh = shape === 'capsule' ? this.bodies.capsule[longest(half)] : this.bodies[shape];
      (head ? mesh : this.limb).triangles();
    }
    gl.disable(gl.CULL_FACE);
  }

  /** @type {(shared: Uniforms, scene: Scene, frame: Frame, view: Viewpoint) => void} */
  #volumes(shared, scene, frame, view) {
    const { gl } = this;
    gl.enable(gl.CULL_FACE);
    this.programs.volume.use(shared);
    for (const { body, tag, water, centre, half, rotation } of scene.volumes) {
      const pose = poseOf(frame, body, m.zero);
      // Grown or shrunk a little, since a volume's sides often lie in those of walls.
      const size = half.map((side) => Math.max(side + (water ? -0.5 : 0.5), 0.5));
      const model = m.multiply(m.placement(this.#local(pose.position), pose.rotation), m.placement(centre, rotation, size));
      const toEye = m.sub(this.#local(view.eye), model.slice(12, 15));
      const within = size.every((side, i) => Math.abs(m.dot(toEye, model.slice(4 * i, 4 * i + 3))) < side * side);
      // From inside, a volume colours all that is seen.
      gl.cullFace(within ? gl.FRONT : gl.BACK);
      gl.depthFunc(within && water ? gl.ALWAYS : gl.LEQUAL);
      this.programs.volume.use({ model, water: Number(water), tint: rgb(water ? colours.water : colourOfTag(scene.tags[tag], scene.tags)) });
      this.cube.triangles();
    }
    gl.cullFace(gl.BACK);
    gl.depthFunc(gl.LEQUAL);
    gl.disable(gl.CULL_FACE);
  }
}

/** @type {(character: DrawnCharacter) => Limb[]} */
const partsOf = (character) => character.limbs ?? (character.figure ? limbsOf(character, character.figure) : [{ ...character, head: true }]);

/** @type {(actor: Actor) => Actor[]} */
const outlineOf = (actor) => (actor.character.figure && !actor.character.limbs ? [{ ...actor, character: { ...actor.character, figure: undefined }, ghostly: true }] : []);

/** @type {(half: Vec) => number} */
const longest = (half) => half.lastIndexOf(Math.max(...half));

/** @type {WeakMap<Platform[], Map<number, Platform>>} There may be thousands. */
const byBody = new WeakMap();

/**
 * Returns where a body is. One that stands still is not rotated, and is at a given position.
 * @type {(frame: Frame, body: number, still: Vec) => Omit<Platform, 'body'>}
 */
export function poseOf({ platforms }, body, still) {
  if (!byBody.has(platforms)) byBody.set(platforms, new Map(platforms.map((platform) => [platform.body, platform])));
  return byBody.get(platforms)?.get(body) ?? { position: still, rotation: m.identity };
}
