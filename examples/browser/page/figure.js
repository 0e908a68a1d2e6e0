// A simple figure, for when there is no model.

import { BoxGeometry, CapsuleGeometry, Group, Mesh, MeshStandardMaterial, SphereGeometry } from 'three';

import { Blend } from './blend.js';

/**
 * The height of the hips in metres, and then radians: the body's tilt, the thighs' angle and their swing, the bend of the knees,
 * and the arms' angle and their swing. Forwards is positive.
 * @type {Record<import('./blend.js').Motion, number[]>}
 */
const poses = {
  idle: [0.92, 0, 0, 0, 0.05, 0, 0],
  walk: [0.9, 0.05, 0.15, 0.4, 0.35, 0, 0.35],
  run: [0.87, 0.2, 0.55, 0.75, 0.9, 0, 0.8],
  sprint: [0.84, 0.4, 0.8, 0.95, 1.1, 0.2, 1.1],
  crouch: [0.48, 0.8, 2, 0, 2.2, 0.7, 0],
  sneak: [0.54, 0.8, 1.85, 0.3, 1.9, 0.7, 0.3],
  fall: [0.95, 0.1, 0.6, 0, 1, 2.2, 0],
  tread: [0.7, 0.2, 0.6, 0, 0.9, 1.2, 0],
  swim: [1.1, 1.35, 0, 0.3, 0.25, 2, 0.9],
  push: [0.82, 0.4, 0.45, 0.4, 0.6, 1.3, 0],
};

export class Figure extends Group {
  blend = new Blend();
  #hips = new Group();
  #sides;

  /** @param {import('three').Material} material */
  constructor(material) {
    super();
    /** A part that hangs from a joint. @param {import('three').Object3D} parent @param {number[]} sizes */
    const limb = (parent, ...[x, y, radius, length]) => {
      const part = new Mesh(new CapsuleGeometry(radius, Math.abs(length) - radius).translate(0, -length / 2, 0), material);
      part.position.set(x, y, 0);
      parent.add(part);
      return part;
    };
    const hips = this.#hips, head = new Mesh(new SphereGeometry(0.13).translate(0, 0.75, 0), material);
    const visor = new Mesh(new BoxGeometry(0.18, 0.06, 0.08).translate(0, 0.77, -0.1), new MeshStandardMaterial({ color: 0x20242c }));
    limb(hips, 0, 0, 0.17, -0.52);
    this.add(hips.add(head, visor));
    this.#sides = [-1, 1].map((side) => {
      const thigh = limb(hips, 0.1 * side, 0, 0.085, 0.45), arm = limb(hips, 0.23 * side, 0.5, 0.055, 0.3);
      limb(arm, 0, -0.3, 0.05, 0.28).rotation.x = 0.7;
      return { side, thigh, arm, shin: limb(thigh, 0, -0.45, 0.07, 0.44) };
    });
  }

  /** @param {number} elapsed @param {import('@footwork-go/footwork').Character} character @param {import('@footwork-go/footwork').AnimationData} data */
  animate(elapsed, character, data) {
    const { blend } = this;
    blend.update(elapsed, character, data);
    const [height, tilt, legs, legSwing, knees, arms, armSwing] = poses.idle.map((_, i) =>
      blend.motions.reduce((sum, motion) => sum + blend.weights[motion] * poses[motion][i], 0));
    const swing = Math.sin(2 * Math.PI * blend.phase), lift = Math.cos(2 * Math.PI * blend.phase);
    this.#hips.position.set(0, height, 0.4 * blend.weights.push);
    this.#hips.rotation.set(-tilt, 0, blend.lean);
    for (const { side, thigh, shin, arm } of this.#sides) {
      thigh.rotation.x = legs + side * legSwing * swing;
      shin.rotation.x = -Math.max(0, knees + side * legSwing * lift);
      arm.rotation.x = arms - side * armSwing * swing;
    }
  }
}
