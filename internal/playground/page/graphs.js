// The graphs of speed and height, with the ghost's behind the player's.

import { find, prepareCanvas } from './dom.js';
import { layers } from './overlay.js';
import { colours } from './palette.js';

/** @import { Sample } from './protocol.js' */

const seconds = 6;
const graphs = /** @type {const} */ ([
  { canvas: 'speed-graph', key: 'speed', title: 'Speed', unit: 'cm/s', leastSpan: 200 },
  { canvas: 'height-graph', key: 'height', title: 'Height', unit: 'cm', leastSpan: 100 },
]);

/**
 * @param {Sample[]} samples
 * @param {Sample} now What is being shown. If it is in the past, some of what followed is drawn too.
 * @param {number} rate
 */
export function drawGraphs(samples, now, rate) {
  const ticks = seconds * rate, last = Math.min(samples.at(-1)?.tick ?? 0, now.tick + ticks / 2);
  const shown = samples.filter(({ tick }) => tick >= last - ticks && tick <= last);
  const characters = /** @type {('ghost' | 'player')[]} */ (layers.ghost ? ['ghost', 'player'] : ['player']);
  for (const { canvas, key, title, unit, leastSpan } of graphs) {
    const { pen, width, height } = prepareCanvas(find(canvas, HTMLCanvasElement));
    const values = [now, ...shown].flatMap((sample) => characters.flatMap((who) => sample[who]?.[key] ?? []));
    const low = key === 'speed' ? 0 : Math.min(...values), peak = Math.max(...values), span = Math.max(peak - low, leastSpan);
    /** @param {number} tick */
    const x = (tick) => (width - 4) * (1 - (last - tick) / ticks);
    /** @param {number} value */
    const y = (value) => height - 4 - (height - 22) * (value - low) / span;

    pen.fillStyle = '#ffffff12';
    for (let tick = Math.floor(last / rate) * rate; tick > last - ticks; tick -= rate) pen.fillRect(x(tick), 16, 1, height);
    pen.lineJoin = 'round';
    for (const who of characters) {
      pen.beginPath();
      for (const { tick, [who]: reading } of shown) if (reading) pen.lineTo(x(tick), y(reading[key]));
      pen.strokeStyle = colours[who];
      pen.lineWidth = who === 'player' ? 1.8 : 1.2;
      pen.stroke();
    }
    pen.fillStyle = '#fff';
    if (now.tick < last) pen.fillRect(x(now.tick), 16, 1, height);

    pen.fillText(`${title}  ${Math.round(now.player[key])} ${unit}`, 7, 12);
    pen.fillStyle = '#9aa8bd';
    pen.textAlign = 'right';
    pen.fillText(`${Math.round(low)} to ${Math.round(peak)}`, width - 7, 12);
  }
}
