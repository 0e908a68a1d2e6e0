// The panels on the left, and the messages at the top.

import { namesOf, pad, padNames } from './bindings.js';
import { fill, find, make, part, write } from './dom.js';
import { distance } from './maths.js';
import { layers } from './overlay.js';
import { colourOfTag, colours } from './palette.js';

/** @import { Input } from './input.js' */
/** @import { DrawnCharacter, Frame, Link, Scene, Send, SetInfo } from './protocol.js' */

/** A notice stays for this many ms, and longer by this many for each letter. */
const noticeTime = 1500, letterTime = 70;
const ragdoll = 'ragdoll';
const sliders = /** @type {const} */ ([['rtt', ' ms'], ['jitter', ' ms'], ['loss', '%']]);

export class Panels {
  #places = find('places', HTMLSelectElement);
  #model = find('model', HTMLSelectElement);
  #noticeTimer = 0;
  #keysShown = '';
  /** @type {HTMLSelectElement | undefined} The mode to ask for, if the set reads that. */
  #modes;

  /**
   * @param {Input} input
   * @param {Send} send
   */
  constructor(input, send) {
    this.input = input;
    this.send = send;
    this.#places.onchange = () => this.go(0);
    this.#model.onchange = () => this.#sendLink();
    part('shove').onclick = () => send({ do: 'shove' });
    for (const [id] of sliders) part(id).oninput = () => this.#sendLink();
    part('layers').append(.../** @type {(keyof typeof layers)[]} */ (Object.keys(layers)).map((name) =>
      make('label', {}, make('input', { type: 'checkbox', id: `layer-${name}`, checked: layers[name], onchange: () => (layers[name] = !layers[name]) }), name)));
    // After a click the keys belong to the game again. Whoever came by Tab keeps their place.
    addEventListener('click', ({ detail, target }) => detail > 0 && !(target instanceof Element && target.matches('select, [type=number], [type=search]')) && release());
    addEventListener('change', ({ target }) => target instanceof HTMLSelectElement && release());
  }

  /** @param {number} by How many places on from the present one. */
  go(by) {
    const { selectedIndex, length } = this.#places;
    this.send({ do: 'go', value: (selectedIndex + by + length) % length });
  }

  /** @param {keyof typeof layers} name */
  toggleLayer(name) {
    find(`layer-${name}`, HTMLInputElement).checked = layers[name] = !layers[name];
  }

  /** Asks for the ragdoll, or stops asking. */
  toggleRagdoll() {
    if (this.#modes && this.#hasRagdoll()) this.input.mode = this.#modes.value = this.input.mode === ragdoll ? '' : ragdoll;
    else this.notify('This set has no ragdoll to ask for; animation_sample has one');
  }

  #hasRagdoll() {
    return [...(this.#modes?.options ?? [])].some(({ value }) => value === ragdoll);
  }

  /** @param {number} place */
  selectPlace(place) {
    this.#places.selectedIndex = place;
  }

  /** @param {Scene} scene */
  useScene({ name, places, tags }) {
    const place = this.#places.selectedIndex;
    write(part('level'), name);
    this.#places.replaceChildren(...places.map((spot) => make('option', {}, spot.name.replaceAll('_', ' '))));
    this.selectPlace(place >= 0 && place < places.length ? place : 0);
    const kinds = /** @type {const} */ (['walkable', 'steep', 'wall', 'platform', 'body', 'water']).map((kind) => [kind, colours[kind]]);
    const tagged = tags.map((tag) => [tag, colourOfTag(tag, tags)]).filter(([tag]) => tag && tag !== 'water');
    part('legend').replaceChildren(...[...kinds, ...tagged].map(([label, colour]) => {
      const item = make('li', {}, label);
      item.style.setProperty('--colour', colour);
      return item;
    }));
  }

  /** @param {SetInfo} set */
  useSet({ name, versus, remote, axes, modes, rules }) {
    const { input } = this;
    document.title = `${name} · Footwork`;
    write(part('set'), name);
    write(part('versus'), versus);
    part('place-row').hidden = part('sliders').hidden = remote;
    const fields = axes.map(({ name: axis, min, max }) => {
      const slider = make('input', { type: 'range', min: String(min), max: String(max), step: 'any', value: String(input.axes.get(axis) ?? 0) });
      slider.oninput = () => input.axes.set(axis, slider.valueAsNumber);
      return make('label', { className: 'field' }, axis, slider);
    });
    this.#modes = undefined;
    if (rules.some(({ when }) => when.includes('input.mode'))) {
      const menu = make('select', {}, ...['', ...modes].map((mode) => make('option', { value: mode, selected: mode === input.mode }, mode || 'no mode')));
      menu.onchange = () => (input.mode = menu.value);
      fields.push(make('label', { className: 'field' }, 'Ask for', menu));
      this.#modes = menu;
    }
    part('inputs').replaceChildren(...fields);
  }

  /** @param {Link} link */
  useLink(link) {
    for (const [id] of sliders) find(id, HTMLInputElement).valueAsNumber = link[id];
    this.#model.value = link.savedMoves ? 'saved_moves' : 'rollback';
    this.#readLink();
  }

  /** @param {Frame} frame */
  show({ player, ghost, server, traffic }) {
    /** @param {DrawnCharacter | undefined} other */
    const away = (other) => (other ? `${(distance(other.feet, player.feet) / 100).toFixed(2)} m away` : '');
    part('ghost-row').hidden = !ghost;
    part('server-row').hidden = !server;
    write(part('apart'), away(ghost));
    write(part('behind'), away(server));
    write(part('link'), traffic ? (traffic.savedMoves ? 'saved moves' : 'rollback') : 'off');
    fill(part('traffic'), traffic ? [
      ['round trip', `${traffic.rtt} ms`], ['lead', traffic.savedMoves ? 'none' : `${traffic.lead} ms`], ['late inputs', `${traffic.late}`], ['corrections', `${traffic.corrections}`],
    ] : []);
    this.#showKeys();
  }

  /** @param {string} text */
  notify(text) {
    const notice = part('notice');
    Object.assign(notice, { textContent: text, hidden: false });
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = window.setTimeout(() => (notice.hidden = true), noticeTime + letterTime * text.length);
  }

  #readLink() {
    const [rtt, jitter, loss] = sliders.map(([id, unit]) => {
      const slider = find(id, HTMLInputElement);
      write(/** @type {Element} */ (slider.nextElementSibling), slider.value + unit);
      return slider.valueAsNumber;
    });
    return { rtt, jitter, loss, savedMoves: this.#model.value === 'saved_moves' };
  }

  #sendLink() {
    this.send({ do: 'link', link: this.#readLink() });
  }

  #showKeys() {
    const { bindings, held, gamepad } = this.input;
    const buttons = bindings.map((b) => [b.button, ...(gamepad && b.pad !== undefined ? [padNames[b.pad]] : namesOf(b.keys))]);
    const rows = gamepad
      ? [['move', 'Left stick'], ['look', 'Right stick'], ...buttons, ['rise, sink', padNames[pad.rise], padNames[pad.sink]], ['restart', padNames[pad.restart]], ['pause', padNames[pad.pause]]]
      : [['move', 'W', 'A', 'S', 'D'], ['look', 'Mouse', 'Arrows'], ...buttons, ['rise, sink', 'E', 'Q'], ['restart, places', 'R', '[', ']'], ['pause, step', 'P', ',', '.']];
    if (this.#hasRagdoll()) rows.push(['ragdoll, get up', '/']);
    rows.push(['loop, start it here', 'L', 'I'], ['fetch the ghost', 'G'], ['shape, hide panels', 'K', 'H']);
    write(part('pad'), gamepad ? 'gamepad' : document.pointerLockElement ? 'Esc frees the mouse' : 'click the scene to look');
    const shown = JSON.stringify([rows, held]);
    if (shown === this.#keysShown) return;
    this.#keysShown = shown;
    part('keys').replaceChildren(...rows.map(([does, ...keys]) =>
      make('div', { className: held.includes(does) ? 'held' : '' }, make('dt', {}, does), make('dd', {}, ...keys.map((key) => make('kbd', {}, key))))));
  }
}

function release() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/**
 * Shows what is wrong until it is called with no title.
 * @type {(title: string, text: string) => void}
 */
export function showProblem(title, text) {
  part('problem').hidden = !title;
  write(part('problem-title'), title);
  write(part('problem-text'), text);
}
