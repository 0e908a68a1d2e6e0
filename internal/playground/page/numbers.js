// Sliders for the set's numbers. The Go process plays the take again for each value.

import { find, make, part, write } from './dom.js';

/** @import { NumberInfo, Numbers, Send } from './protocol.js' */

/** More than this many matches of a search are left out. */
const mostShown = 40;

/** @type {(text: string) => string} */
const fold = (text) => text.toLowerCase().replace(/[\s_.]/g, '');

/**
 * A slider goes from zero to about three times the file's value, in round steps.
 * @param {NumberInfo} number
 */
function rangeOf({ written, value, min, max, unit }) {
  const size = Math.max(3 * Math.abs(written) || (unit.startsWith('cm') ? 1000 : 1), Math.abs(value));
  const step = Number(`1e${Math.floor(Math.log10(size / 100))}`), end = Math.ceil(size / step) * step;
  return { min: Math.ceil(Math.max(min, Math.min(written, value) < 0 ? -end : 0) / step) * step, max: Math.min(max, end), step };
}

class NumberRow {
  #slider = make('input', { type: 'range' });
  #box = make('input', { type: 'number', step: 'any' });

  /**
   * @param {NumberInfo} number
   * @param {(value: number) => void} change
   */
  constructor(number, change) {
    const { name, unit } = number, label = name.replace(/^(settings|define|modes|modifiers)\./, '').replace('.settings.', '.').replaceAll('.', ': ');
    this.number = number;
    this.#slider.ariaLabel = this.#box.ariaLabel = name;
    this.#slider.oninput = () => change((this.#box.valueAsNumber = this.#slider.valueAsNumber));
    this.#box.onchange = () => change(Number.isFinite(this.#box.valueAsNumber) ? this.#box.valueAsNumber : this.number.written);
    this.#box.addEventListener('keydown', ({ key }) => (key === 'Enter' || key === 'Escape') && this.#box.blur());
    this.element = make('div', { className: 'number', title: `${name} ${unit && `(${unit})`}` }, make('span', {}, label), this.#box, this.#slider);
  }

  /** @type {(number: NumberInfo, settled: boolean) => void} */
  show(number, settled) {
    this.number = number;
    this.element.classList.toggle('changed', number.value !== number.written);
    if (!settled) return;
    if (!this.#slider.matches(':active')) Object.assign(this.#slider, rangeOf(number));
    this.#slider.valueAsNumber = this.#box.valueAsNumber = number.value;
  }
}

export class NumberPanel {
  #search = find('search', HTMLInputElement);
  /** @type {Map<string, NumberRow>} */
  #rows = new Map();
  /** @type {Map<string, number>} Values that wait for the answer to an earlier one, so that a drag builds no backlog. */
  #waiting = new Map();
  #asked = false;

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
    this.#search.oninput = () => this.#filter();
    this.#search.addEventListener('keydown', ({ key }) => key === 'Escape' && this.#search.blur());
    part('write').onclick = () => send({ do: 'write' });
    part('revert').onclick = () => send({ do: 'revert' });
  }

  /** @param {Numbers} numbers */
  use({ list, file }) {
    const old = this.#rows, changed = list.some(({ value, written }) => value !== written);
    this.#rows = new Map(list.map((number) => [number.name, old.get(number.name) ?? new NumberRow(number, (value) => this.#change(number.name, value))]));
    for (const number of list) this.#rows.get(number.name)?.show(number, !this.#waiting.has(number.name));
    part('numbers').hidden = !list.length;
    part('unwritten').hidden = !changed;
    part('write').hidden = !file;
    write(part('write'), `Write to ${file}`);
    this.#filter();
    this.#asked = false;
    this.#ask();
  }

  /** @type {(name: string, value: number) => void} */
  #change(name, value) {
    this.#waiting.set(name, value);
    this.#ask();
  }

  #ask() {
    const [next] = this.#waiting;
    if (this.#asked || !next) return;
    this.#asked = this.#waiting.delete(next[0]);
    this.send({ do: 'tune', name: next[0], value: next[1] });
  }

  #filter() {
    const wanted = fold(this.#search.value), holder = part('number-list');
    const shown = [...this.#rows.values()]
      .filter(({ number, element }) => (wanted ? fold(number.name).includes(wanted) : number.usual || number.value !== number.written || element.matches(':active')))
      .slice(0, wanted ? mostShown : undefined).map(({ element }) => element);
    // A slider that is put back into the page would be let go of.
    if (shown.length !== holder.children.length || shown.some((element, i) => element !== holder.children[i])) holder.replaceChildren(...shown);
  }
}
