// Draws one character: as the model or the simple figure, as a ragdoll's limbs, or as its bare shape if that is not a person's.

import { follow } from '@footwork-go/footwork/three';
import { BoxGeometry, CapsuleGeometry, Color, CylinderGeometry, Group, Mesh, MeshStandardMaterial, SkinnedMesh, SphereGeometry } from 'three';

import { Figure } from './figure.js';
import { Rig } from './rig.js';

/** @import {Character} from '@footwork-go/footwork' */

/** @param {Character} character */
function geometryOf({ shape, halfWidth, halfHeight, halfLength }) {
  const unit = shape === 'box' ? new BoxGeometry(2, 2, 2) : shape === 'cylinder' ? new CylinderGeometry(1, 1, 2) : new SphereGeometry();
  return unit.translate(0, 1, 0).scale(halfWidth, halfHeight, halfLength);
}

export class Actor extends Group {
  #character;
  #material;
  #limbs = new Group();

  /** @param {Character} character @param {boolean} isPlayer @param {import('./rig.js').Model} [model] */
  constructor(character, isPlayer, model) {
    super();
    const color = new Color().setHSL(isPlayer ? 0.07 : 0.3 + character.id * 0.618 % 1 * 0.65, 0.85, 0.42, 'srgb');
    const isPerson = character.shape === 'capsule' && character.halfHeight > character.halfLength || character.crouched;
    this.#character = character;
    this.#material = new MeshStandardMaterial({ color, roughness: 0.6 });
    this.body = !isPerson ? new Mesh(geometryOf(character), this.#material) : model ? new Rig(model, color) : new Figure(this.#material);
    this.body.traverse((part) => { part.castShadow = true; });
    this.add(this.body, this.#limbs);
  }

  /** @param {number} elapsed */
  update(elapsed) {
    const character = this.#character, limbs = character.ragdoll();
    this.#limbs.visible = limbs.length > 0;
    this.body.visible = limbs.length === 0 && character.shape !== 'none';
    limbs.forEach((limb, i) => {
      if (i === this.#limbs.children.length) {
        this.#limbs.add(Object.assign(new Mesh(new CapsuleGeometry(limb.radius, 2 * (limb.halfHeight - limb.radius)), this.#material), { castShadow: true }));
      }
      follow(this.#limbs.children[i], limb);
    });
    follow(this.body, character);
    if (!(this.body instanceof Mesh)) this.body.animate(elapsed, character, character.animation());
  }

  /** @override */
  dispose() {
    this.removeFromParent().traverse((part) => {
      if (!(part instanceof Mesh)) return;
      part.geometry.dispose();
      if (part instanceof SkinnedMesh) part.skeleton.dispose();
    });
  }
}
