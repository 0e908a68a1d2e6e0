// Keyboard, mouse and gamepad, merged into the controls that the Go process is sent.

import { bind, pad } from './bindings.js';
import { scale } from './maths.js';

/** @import { Binding } from './bindings.js' */
/** @import { Camera } from './camera.js' */
/** @import { Controls, Send } from './protocol.js' */

const degreesPerPixel = 0.14, degreesPerSecond = 170;
/** A stick that is pushed less than this is at rest: worn ones never centre. */
const deadZone = 0.15;
const steering = ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'KeyE', 'KeyQ', 'ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'];

export class Input {
  /** @type {Binding[]} */
  bindings = [];
  /** @type {string[]} */
  held = [];
  /** @type {Map<string, number>} */
  axes = new Map();
  mode = '';
  /** @type {Gamepad | undefined} */
  gamepad;
  /** @type {Set<string>} */
  #down = new Set();
  /** @type {boolean[]} */
  #padDown = [];
  #sent = '';

  /**
   * @param {HTMLCanvasElement} view
   * @param {Camera} camera
   * @param {Send} send
   * @param {Record<string, () => void>} shortcuts By key code.
   */
  constructor(view, camera, send, shortcuts) {
    this.camera = camera;
    this.send = send;
    this.shortcuts = shortcuts;
    addEventListener('keydown', (event) => this.#keyDown(event));
    addEventListener('keyup', (event) => this.#press(event.code, false));
    addEventListener('mouseup', (event) => this.#press(`Mouse${event.button}`, false));
    addEventListener('blur', () => {
      this.#down.clear();
      this.#report();
    });
    view.addEventListener('mousedown', (event) => document.pointerLockElement && this.#press(`Mouse${event.button}`, true));
    // Where the browser refuses to hold the pointer, dragging still turns the camera.
    view.addEventListener('click', () => view.requestPointerLock()?.catch(() => {}));
    view.addEventListener('mousemove', ({ buttons, movementX, movementY }) => {
      if (document.pointerLockElement || buttons) camera.look(-movementX * degreesPerPixel, -movementY * degreesPerPixel);
    });
    view.addEventListener('wheel', ({ deltaY }) => camera.zoom(1.1 ** Math.sign(deltaY)), { passive: true });
    view.addEventListener('contextmenu', (event) => event.preventDefault());
  }

  /** @param {string[]} buttons */
  useButtons(buttons) {
    this.bindings = bind(buttons);
    this.#sent = '';
  }

  /**
   * Reads the gamepad, and turns the camera by whatever is held.
   * @param {number} dt
   */
  poll(dt) {
    this.gamepad = navigator.getGamepads().find((found) => found?.connected) ?? undefined;
    const was = this.#padDown;
    this.#padDown = this.gamepad?.buttons.map(({ pressed }) => pressed) ?? [];
    if (this.#padDown[pad.restart] && !was[pad.restart]) this.shortcuts.KeyR();
    if (this.#padDown[pad.pause] && !was[pad.pause]) this.shortcuts.KeyP();
    const [x, y] = this.#stick(2), turn = degreesPerSecond * dt;
    this.camera.look((this.#axis('ArrowLeft', 'ArrowRight') - x) * turn, (this.#axis('ArrowUp', 'ArrowDown') - y) * turn * 0.6);
    this.#report();
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const { code, target } = event;
    const adjusting = code.startsWith('Arrow') && (target instanceof HTMLInputElement || target instanceof HTMLSelectElement);
    const typing = target instanceof HTMLInputElement && ['number', 'search'].includes(target.type);
    const pressing = code === 'Space' && target instanceof Element && target.matches('button, summary, select, [type=checkbox]');
    if (event.ctrlKey || event.metaKey || event.altKey || adjusting || typing || pressing) return;
    if (Object.hasOwn(this.shortcuts, code)) {
      if (!event.repeat || code === 'Comma' || code === 'Period') this.shortcuts[code]();
    } else if (steering.includes(code) || this.bindings.some(({ keys }) => keys.includes(code))) {
      this.#press(code, true);
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * Reports at once, so that a press that is over before the next picture still counts.
   * @param {string} code
   * @param {boolean} down
   */
  #press(code, down) {
    if (down) this.#down.add(code);
    else this.#down.delete(code);
    this.#report();
  }

  /** @type {(more: string, less: string) => number} */
  #axis(more, less) {
    return Number(this.#down.has(more)) - Number(this.#down.has(less));
  }

  /** @param {number} first The number of its first axis. */
  #stick(first) {
    const push = [first, first + 1].map((axis) => this.gamepad?.axes[axis] ?? 0), length = Math.hypot(...push);
    return length > deadZone ? scale(push, Math.min((length - deadZone) / (1 - deadZone), 1) / length) : [0, 0];
  }

  #report() {
    const [x, y] = this.#stick(0), { yaw, pitch, wanted } = this.camera;
    const lift = (this.gamepad?.buttons[pad.rise]?.value ?? 0) - (this.gamepad?.buttons[pad.sink]?.value ?? 0);
    this.held = this.bindings
      .filter((binding) => binding.keys.some((code) => this.#down.has(code)) || this.#padDown[binding.pad ?? -1])
      .map(({ button }) => button);
    /** @type {Controls} */
    const controls = {
      stick: [this.#axis('KeyW', 'KeyS') - y, this.#axis('KeyA', 'KeyD') - x, this.#axis('KeyE', 'KeyQ') + lift],
      yaw, pitch, boom: wanted, held: this.held, axes: Object.fromEntries(this.axes), mode: this.mode,
    };
    const text = JSON.stringify(controls);
    if (text !== this.#sent) this.send({ do: 'control', controls });
    this.#sent = text;
  }
}
