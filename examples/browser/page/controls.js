// Turns the keyboard and the pointer into a character's input.

import { MathUtils, Vector3 } from 'three';

/** @type {Record<string, string[]>} */
const buttonKeys = { jump: ['Space'], sprint: ['ShiftLeft', 'ShiftRight'], crouch: ['KeyC'], dash: ['KeyE'] };
const up = new Vector3(0, 1, 0);

export class Controls {
  /** Where the camera looks, in degrees. */
  yaw = 0;
  pitch = -15;
  distance = 5;
  /** @type {Set<string>} */
  #down = new Set();
  /** The keys that have gone down since the last frame, so that a brief tap counts. @type {Set<string>} */
  #pressed = new Set();
  #move = new Vector3();
  /** @type {import('@footwork-go/footwork').Character | null} */
  #player = null;
  /** @type {string[]} */
  #buttons = [];
  #limp = false;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    addEventListener('keydown', ({ target, code }) => target === document.body && this.#down.add(code) && this.#pressed.add(code));
    addEventListener('keyup', ({ code }) => this.#down.delete(code));
    addEventListener('blur', () => this.#down.clear());
    canvas.addEventListener('pointerdown', ({ pointerId }) => canvas.setPointerCapture(pointerId));
    canvas.addEventListener('pointermove', ({ buttons, movementX, movementY }) => {
      if (buttons === 0) return;
      this.yaw -= 0.3 * movementX;
      this.pitch = MathUtils.clamp(this.pitch - 0.3 * movementY, -80, 40);
    });
    canvas.addEventListener('wheel', ({ deltaY }) => { this.distance = MathUtils.clamp(this.distance + deltaY / 200, 2, 15); }, { passive: true });
  }

  /** @param {string[]} codes */
  #any(...codes) { return Number(codes.some((code) => this.#down.has(code) || this.#pressed.has(code))); }

  /** @param {import('@footwork-go/footwork').Character | null} player */
  steer(player) {
    if (!player) return;
    if (player !== this.#player) this.#buttons = (this.#player = player).buttons.filter((name) => name in buttonKeys);
    const rise = player.mode === 'swimming' ? this.#any('Space') - this.#any('KeyC') : 0;
    this.#move.set(this.#any('KeyD', 'ArrowRight') - this.#any('KeyA', 'ArrowLeft'), rise, this.#any('KeyS', 'ArrowDown') - this.#any('KeyW', 'ArrowUp'));
    player.move(this.#move.normalize().applyAxisAngle(up, MathUtils.degToRad(this.yaw)));
    player.look(this.yaw, rise > 0 ? 45 : this.pitch); // a swimmer who looks up hops onto the bank
    for (const name of this.#buttons) player.hold(name, this.#any(...buttonKeys[name]) > 0);
    if (this.#limp !== this.#any('KeyR') > 0) {
      this.#limp = !this.#limp;
      try {
        player.requestMode(this.#limp ? 'ragdoll' : '');
      } catch { /* the set has no such mode */ }
    }
    this.#pressed.clear();
  }
}
