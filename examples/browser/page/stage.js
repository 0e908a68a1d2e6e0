// The three.js scene: the level, an actor for each character, the light and the camera.

import { PieceMeshes } from '@footwork-go/footwork/three';
import { Color, DirectionalLight, Fog, HemisphereLight, MathUtils, PerspectiveCamera, Scene, Vector3, WebGLRenderer } from 'three';

import { Actor } from './actor.js';

/** @import {Character, Client, Sim} from '@footwork-go/footwork' */

const sky = 0xb5dcf2, sunOffset = new Vector3(-14, 22, 10), cameraRadius = 0.2;

export class Stage {
  scene = new Scene();
  camera = new PerspectiveCamera(50, 1, 0.1, 300);
  /** @type {Map<Character, Actor>} */
  actors = new Map();
  #sun = new DirectionalLight(0xfff1dc, 2.2);
  #focus = new Vector3();
  #back = new Vector3();
  #yard;
  #model;
  /** @type {Sim | Client | undefined} */
  #world;
  /** @type {PieceMeshes | undefined} */
  #pieces;

  /** @param {HTMLCanvasElement} canvas @param {import('three').Object3D} yard @param {import('./rig.js').Model} [model] */
  constructor(canvas, yard, model) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = this.#sun.castShadow = true;
    Object.assign(this.#sun.shadow.camera, { left: -22, right: 22, top: 22, bottom: -22, far: 70 });
    Object.assign(this.#sun.shadow, { normalBias: 0.04, radius: 2 }).mapSize.set(2048, 2048);
    this.scene.background = new Color(sky);
    this.scene.fog = new Fog(sky, 30, 140);
    this.scene.add(new HemisphereLight(0xdfefff, 0x9a8c74, 1.5), this.#sun, this.#sun.target, yard);
    yard.traverse((part) => { part.castShadow = part.receiveShadow = true; });
    this.#yard = yard;
    this.#model = model;
    new ResizeObserver(() => {
      this.renderer.setDrawingBufferSize(canvas.clientWidth, canvas.clientHeight, Math.min(devicePixelRatio, 2));
      this.camera.aspect = canvas.clientWidth / canvas.clientHeight;
      this.camera.updateProjectionMatrix();
    }).observe(canvas);
  }

  /** A server may have any level. All but the sample's own glTF is drawn from what Footwork collides with. @param {Sim | Client} world */
  show(world) {
    this.#pieces?.removeFromParent().dispose();
    this.#world = world;
    this.#yard.visible = world.pieces.some(({ name }) => name === 'yard.gltf');
    this.scene.add(this.#pieces = new PieceMeshes(world, ({ name }, usual) => name === 'yard.gltf' ? null : usual));
  }

  /** @param {number} elapsed @param {Character | null} player @param {import('./controls.js').Controls} view */
  update(elapsed, player, view) {
    const characters = this.#world?.characters ?? [];
    this.#pieces?.update();
    for (const [character, actor] of this.actors) {
      if (characters.includes(character)) continue;
      actor.dispose();
      this.actors.delete(character);
    }
    for (const character of characters) {
      let actor = this.actors.get(character);
      if (!actor) {
        this.actors.set(character, actor = new Actor(character, character === player, this.#model));
        this.scene.add(actor);
      }
      actor.update(elapsed);
    }
    this.#aim(elapsed, player, view);
  }

  /** The camera eases over steps, and comes nearer where a wall is in the way. @param {number} elapsed @param {Character | null} player @param {import('./controls.js').Controls} view */
  #aim(elapsed, player, { yaw, pitch, distance }) {
    const { camera } = this, focus = this.#focus;
    if (player) focus.set(player.position[0], MathUtils.damp(focus.y, player.position[1] + 0.8 * player.halfHeight, 12, elapsed), player.position[2]);
    camera.rotation.set(MathUtils.degToRad(pitch), MathUtils.degToRad(yaw), 0, 'YXZ');
    const back = this.#back.set(0, 0, distance).applyEuler(camera.rotation);
    camera.position.copy(focus).add(back.setLength(this.#world?.cast(focus, back, cameraRadius)?.distance ?? distance));
    this.#sun.position.copy(this.#sun.target.position.copy(focus).divideScalar(4).round().multiplyScalar(4)).add(sunOffset); // in steps, or shadows would shimmer
  }

  draw() { this.renderer.render(this.scene, this.camera); }
}
