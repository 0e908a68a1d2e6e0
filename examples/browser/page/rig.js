// Plays a rigged model's own clips.

import { AnimationMixer, Box3, Group, Mesh, Vector3 } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';

import { Blend, strides } from './blend.js';

/** @typedef {{scene: import('three').Object3D, animations: import('three').AnimationClip[]}} Model */

const idle = /^(?!.*(crouch|swim)).*(idle|stand)/i, walk = /^(?!.*crouch).*walk/i, run = /jog|run/i;

/** Each motion's clip is the one whose name fits the earliest pattern. @type {Record<import('./blend.js').Motion, RegExp[]>} */
const clipNames = {
  idle: [idle],
  walk: [walk, run],
  run: [run, walk],
  sprint: [/sprint/i, run, walk],
  crouch: [/crouch.*idle/i, /crouch/i],
  sneak: [/crouch.*(fwd|forward|walk)|sneak/i, walk],
  fall: [/fall|jump.*loop/i, /jump/i],
  tread: [/swim.*idle|tread/i, /swim/i],
  swim: [/swim.*(fwd|forward)/i, /swim/i, walk],
  push: [/push/i, walk],
};

/** In metres. A swimmer's head is kept just above the water's line on the capsule, and pushing hands reach beyond the capsule. */
const height = 1.8, swimmersHead = 1.42, pushReach = 0.35;
const point = new Vector3();

export class Rig extends Group {
  blend = new Blend();
  #figure;
  #mixer;
  #actions;
  /** @type {import('three').Object3D | undefined} */
  #head;

  /** @param {Model} model @param {import('three').Color} color */
  constructor({ scene, animations }, color) {
    super();
    const copy = clone(scene), tall = new Box3().setFromObject(scene).getSize(new Vector3()).y;
    this.add(this.#figure = new Group().add(copy));
    this.#figure.scale.setScalar(height / (tall || height));
    this.#figure.rotation.y = Math.PI; // glTF faces +Z
    let tinted = false;
    copy.traverse((part) => {
      if (part.type === 'Bone' && /head/i.test(part.name)) this.#head ??= part;
      part.frustumCulled = false; // its bounds are those of one pose
      if (tinted || !(part instanceof Mesh) || !part.material.color || part.material.map) return;
      tinted = true;
      (part.material = part.material.clone()).color.copy(color);
    });
    this.#mixer = new AnimationMixer(copy);
    this.#actions = animations.length === 0 ? [] : this.blend.motions.map((motion) => {
      const clip = [...clipNames[motion], idle].map((pattern) => animations.find(({ name }) => pattern.test(name))).find(Boolean) ?? animations[0];
      return { motion, action: this.#mixer.clipAction(clip.clone()).play() }; // a copy, since motions may share a clip
    });
  }

  /** The name of the clip that shows most. */
  get clip() { return this.#actions.toSorted((a, b) => b.action.weight - a.action.weight)[0]?.action.getClip().name; }

  /** @param {number} elapsed @param {import('@footwork-go/footwork').Character} character @param {import('@footwork-go/footwork').AnimationData} data */
  animate(elapsed, character, data) {
    const { blend } = this, { weights } = blend;
    blend.update(elapsed, character, data);
    for (const { motion, action } of this.#actions) {
      const { duration } = action.getClip();
      action.time = motion in strides ? blend.phase * duration : blend.time % (duration || 1);
      action.weight = weights[motion] < 1e-3 ? 0 : weights[motion];
    }
    this.#mixer.update(0);
    this.#figure.position.set(0, 0, pushReach * weights.push);
    if (this.#head) this.#figure.position.y = (weights.swim + weights.tread) * (swimmersHead - this.worldToLocal(this.#head.getWorldPosition(point)).y);
    this.#figure.rotation.z = -blend.lean;
  }
}
