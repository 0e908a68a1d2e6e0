// What is drawn into the scene for the debugger: trails, the path ahead, probes, contacts and signs.

import { make, part, write } from './dom.js';
import { X, Y, Z, add, clamp, cross, distance, rotate, scale, sub, unit, zero } from './maths.js';
import { colours, rgb } from './palette.js';
import { poseOf } from './renderer.js';

/** @import { Vec } from './maths.js' */
/** @import { Before, Frame, Sample, Scene } from './protocol.js' */
/** @import { Renderer } from './renderer.js' */

/** What can be turned off, by the name that the page shows. */
export const layers = { ghost: true, before: true, collision: false, trail: true, prediction: true, velocity: true, probes: true, contacts: true, signs: true, navmesh: true };

const trailTicks = 300;
/** Lines on the floor are lifted this far, in cm, so that it does not hide them. */
const lift = 3;
/** The velocity arrow reaches where the character would be after this many seconds. */
const arrowTime = 0.2;
/** Signs are shown between these distances, in cm. */
const nearestSign = 250, farthestSign = 3200;

class Pen {
  /** @type {number[]} */
  rows = [];
  #ink = zero;
  #width = 1;

  /** @param {Vec} origin */
  constructor(origin) {
    this.origin = origin;
  }

  /** @type {(colour: string, width: number) => Pen} */
  setStyle(colour, width) {
    this.#ink = rgb(colour);
    this.#width = width;
    return this;
  }

  /** @type {(from: Vec, to: Vec, opacity?: number) => void} */
  line(from, to, opacity = 1) {
    this.rows.push(...sub(from, this.origin), ...sub(to, this.origin), ...this.#ink, opacity, this.#width);
  }

  /** @type {(from: Vec, along: Vec) => void} */
  arrow(from, along) {
    const tip = add(from, along), way = unit(along), size = Math.min(Math.hypot(...along) / 3, 14);
    this.line(from, tip);
    for (const side of [-0.55, 0.55]) this.line(tip, add(add(tip, way, -size), across(way), side * size));
  }

  /** @type {(centre: Vec, normal: Vec, radius: number) => void} */
  ring(centre, normal, radius) {
    const u = across(normal), v = cross(normal, u), sides = 28;
    /** @param {number} i */
    const at = (i) => add(add(add(centre, normal), u, radius * Math.cos(2 * Math.PI * i / sides)), v, radius * Math.sin(2 * Math.PI * i / sides));
    for (let i = 0; i < sides; i++) this.line(at(i), at(i + 1));
  }

  /** @type {(contact: {point: Vec, normal: Vec}) => void} */
  contact({ point, normal }) {
    this.ring(point, normal, 9);
    this.arrow(point, scale(normal, 40));
  }
}

/** @type {(way: Vec) => Vec} */
const across = (way) => unit(cross(way, Math.abs(way[2]) < 0.9 ? Z : Math.abs(way[0]) < 0.9 ? X : Y));

/**
 * Returns the lines of one picture, as rows for the renderer.
 * @type {(scene: Scene, frame: Frame, samples: Sample[], before: Before) => Float32Array}
 */
export function strokes(scene, frame, samples, before) {
  const pen = new Pen(scene.origin), { player, debug } = frame;
  const up = rotate(frame.basis, Z), { centre } = player;
  const earlier = samples.filter(({ tick }) => tick < frame.sample.tick && tick >= frame.sample.tick - trailTicks);
  cables(pen.setStyle(colours.line, 3), scene, frame);
  if (layers.navmesh) navigation(pen.setStyle(colours.navmesh, 2), scene, frame);
  if (layers.trail && layers.ghost && frame.ghost) trail(pen.setStyle(colours.ghost, 2), [...earlier.flatMap(({ ghost }) => ghost ?? []), frame.ghost], up, trailTicks);
  if (layers.trail) trail(pen.setStyle(colours.player, 3), [...earlier.map((sample) => sample.player), player], up, trailTicks);
  if (layers.before && before.samples.length) {
    const after = samples.filter(({ tick }) => tick >= before.from && tick < before.from + before.samples.length + trailTicks).map((sample) => sample.player);
    trail(pen.setStyle(colours.before, 3), before.samples, up);
    trail(pen.setStyle(colours.player, 3), after, up);
  }
  if (layers.prediction) {
    const path = debug.trajectory.map((point) => add(point, up, lift));
    pen.setStyle(colours.ahead, 2.5);
    for (let i = 1; i < path.length; i += 2) pen.line(path[i - 1], path[i], 0.85 - 0.5 * i / path.length);
  }
  if (layers.velocity) pen.setStyle(colours.velocity, 3).arrow(centre, scale(debug.velocity, arrowTime));
  if (layers.contacts) {
    if (debug.floor) pen.setStyle(colours.floor, 2).ring(add(player.feet, sub(debug.floor.point, frame.sample.player.feet)), debug.floor.normal, 1.35 * Math.min(player.half[0], player.half[1]));
    for (const contact of debug.contacts) pen.setStyle(colours.contact, 2).contact(contact);
  }
  for (const probe of debug.probes.filter(({ hit }) => hit && layers.probes)) {
    pen.setStyle(colours.probe, 2).line(centre, probe.point, 0.6);
    pen.contact(probe);
  }
  return new Float32Array(pen.rows);
}

/**
 * Returns the ends of each straight part of the lines that are links, or of those that are not.
 * @type {(scene: Scene, frame: Frame, links: boolean) => Vec[][]}
 */
function segments(scene, frame, links) {
  return scene.lines.filter(({ link = false }) => link === links).flatMap(({ body, points }) => {
    const { position, rotation } = poseOf(frame, body, zero), placed = points.map((point) => add(position, rotate(rotation, point)));
    return placed.slice(1).map((point, i) => [placed[i], point]);
  });
}

/** @type {(pen: Pen, scene: Scene, frame: Frame) => void} */
function cables(pen, scene, frame) {
  for (const [from, to] of segments(scene, frame, false)) pen.line(from, to);
}

/**
 * Outlines the navmesh near the player, and draws each written link as an arch with an arrow.
 * @type {(pen: Pen, scene: Scene, frame: Frame) => void}
 */
function navigation(pen, scene, frame) {
  const range = 4000, parts = 10;
  for (const [from, to] of scene.navmesh ?? []) {
    if (distance(from, frame.player.feet) < range) pen.line(add(from, Z, lift), add(to, Z, lift), 0.8);
  }
  for (const [from, to] of segments(scene, frame, true)) {
    /** @param {number} part */
    const at = (part) => add(add(from, sub(to, from), part / parts), Z, lift + distance(from, to) * part / parts * (1 - part / parts));
    for (let part = 1; part < parts; part++) pen.line(at(part - 1), at(part));
    pen.arrow(at(parts - 1), sub(at(parts), at(parts - 1)));
  }
}

/** @typedef {{feet: Vec, teleports: number}} TrailPoint */

/** @type {(pen: Pen, points: TrailPoint[], up: Vec, fadeTicks?: number) => void} */
function trail(pen, points, up, fadeTicks = Infinity) {
  points.slice(1).forEach((to, i) => {
    const from = points[i], age = (points.length - 1 - i) / fadeTicks;
    if (from.teleports === to.teleports && distance(from.feet, to.feet) > 0) pen.line(add(from.feet, up, lift), add(to.feet, up, lift), 1 - age * age);
  });
}

/**
 * Floats the names of the places that are in sight over them.
 * @type {(scene: Scene, frame: Frame, inSight: number[], renderer: Renderer) => void}
 */
export function showSigns(scene, frame, inSight, renderer) {
  const holder = part('signs');
  const signs = scene.places
    .filter((_, i) => layers.signs && inSight.includes(i))
    .map(({ name, position }) => ({ name, away: distance(position, frame.player.feet), at: renderer.project(position) ?? [] }))
    .filter(({ away, at }) => at.length && away > nearestSign && away < farthestSign);
  while (holder.children.length > signs.length) holder.lastElementChild?.remove();
  signs.forEach(({ name, away, at }, i) => {
    const sign = /** @type {HTMLElement} */ (holder.children[i] ?? holder.appendChild(make('span', {})));
    write(sign, name.replaceAll('_', ' '));
    sign.style.transform = `translate(${at[0]}px, ${at[1]}px) translate(-50%, -50%)`;
    sign.style.opacity = String(clamp(Math.min((away - nearestSign) / 150, (farthestSign - away) / 500), 0, 1));
  });
}
