// Pausing, stepping and scrubbing, over a band of the modes that were passed through.

import { find, part, prepareCanvas, write } from './dom.js';
import { colourOfMode, colours } from './palette.js';

/** @import { Playback } from './playback.js' */
/** @import { Sample, Send, SetInfo } from './protocol.js' */

/** The timeline shows at least this many seconds. */
const leastSpan = 6;

export class Timeline {
  #scrub = find('scrub', HTMLInputElement);
  #timeScale = find('timeScale', HTMLSelectElement);
  #dragging = false;

  /**
   * @param {Playback} playback
   * @param {Send} send
   */
  constructor(playback, send) {
    this.playback = playback;
    this.send = send;
    part('pause').onclick = () => this.toggle();
    part('back').onclick = () => this.step(-1);
    part('forward').onclick = () => this.step(1);
    part('loop').onclick = () => send({ do: 'loop' });
    part('forget').onclick = () => send({ do: 'forget' });
    part('save').onclick = () => send({ do: 'save' });
    this.#timeScale.onchange = () => send({ do: 'timeScale', value: Number(this.#timeScale.value) });
    this.#scrub.oninput = () => send({ do: 'seek', value: this.#scrub.valueAsNumber });
    this.#scrub.onpointerdown = () => (this.#dragging = true);
    addEventListener('pointerup', () => (this.#dragging = false));
  }

  toggle() {
    this.send({ do: this.playback.status.paused ? 'play' : 'pause' });
  }

  /** @param {number} ticks */
  step(ticks) {
    this.send({ do: 'step', value: ticks });
  }

  /** @type {(set: SetInfo, now: Sample) => void} */
  show(set, now) {
    const { status, samples, before } = this.playback, span = Math.min(Math.max(status.newest - status.oldest, leastSpan * set.rate), set.kept), first = status.newest - span;
    document.body.classList.toggle('paused', status.paused);
    write(part('clock'), `${(now.tick / set.rate).toFixed(2)} s`);
    part('clock').title = `tick ${now.tick}`;
    if (!this.#dragging) Object.assign(this.#scrub, { min: first, max: status.newest, value: now.tick });
    if (document.activeElement !== this.#timeScale) this.#timeScale.value = String(status.timeScale);
    this.#timeScale.hidden = part('save').hidden = part('loop').hidden = set.remote;
    part('loop').ariaPressed = String(status.take.looping);
    part('forget').hidden = !before.samples.length;

    const { pen, width, height } = prepareCanvas(find('band', HTMLCanvasElement));
    /** @param {number} tick */
    const x = (tick) => width * (tick - first) / span;
    const starts = samples.filter((sample, i) => sample.player.mode !== samples[i - 1]?.player.mode);
    starts.forEach(({ tick, player: { mode } }, i) => {
      const length = x(starts[i + 1]?.tick ?? status.newest + 1) - x(tick);
      pen.fillStyle = colourOfMode(set.modes, mode);
      pen.fillRect(x(tick), 4, length + 0.5, height - 8);
      pen.fillStyle = '#131925';
      if (pen.measureText(mode).width + 8 < length) pen.fillText(mode, x(tick) + 4, height / 2 + 3.5);
    });
    pen.fillStyle = colours.player;
    if (!set.remote) pen.fillRect(x(status.take.from), height - 3, x(status.take.to) - x(status.take.from), 3);
  }
}
