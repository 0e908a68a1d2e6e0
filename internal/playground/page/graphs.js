// The graphs of speed and height, with the ghost's and those from before an edit behind the player's, all on one scale.

import { find, prepareCanvas } from './dom.js';
import { layers } from './overlay.js';
import { colours } from './palette.js';

/** @import { Playback } from './playback.js' */
/** @import { Sample } from './protocol.js' */

const seconds = 6;
const graphs = /** @type {const} */ ([
  { canvas: 'speed-graph', key: 'speed', title: 'Speed', unit: 'cm/s', leastSpan: 200 },
  { canvas: 'height-graph', key: 'height', title: 'Height', unit: 'cm', leastSpan: 100 },
]);

/**
 * Returns the first and last ticks to draw: the whole take while it loops or is compared, and otherwise the latest.
 * If the past is being shown, some of what followed is drawn too.
 * @type {(playback: Playback, now: number, rate: number) => number[]}
 */
function ticksShown({ status: { take, newest }, before }, now, rate) {
  const studied = take.looping || (before.samples.length > 0 && before.from === take.from && now >= take.from);
  if (studied && take.to > take.from) return [take.from, take.to];
  const last = Math.min(newest, now + seconds * rate / 2);
  return [last - seconds * rate, last];
}

/** @type {(playback: Playback, now: Sample, rate: number) => void} */
export function drawGraphs(playback, now, rate) {
  const [first, last] = ticksShown(playback, now.tick, rate), { samples, before } = playback;
  /** @param {{tick: number}} sample */
  const within = ({ tick }) => tick >= first && tick <= last;
  const shown = samples.filter(within), old = before.samples.map((player, i) => ({ tick: before.from + i, player })).filter(within);
  for (const { canvas, key, title, unit, leastSpan } of graphs) {
    const { pen, width, height } = prepareCanvas(find(canvas, HTMLCanvasElement));
    const lines = [
      { colour: colours.ghost, weight: 1.2, points: layers.ghost ? shown.flatMap(({ tick, ghost }) => (ghost ? [[tick, ghost[key]]] : [])) : [] },
      { colour: colours.beforeOnDark, weight: 1.5, points: layers.before ? old.map(({ tick, player }) => [tick, player[key]]) : [] },
      { colour: colours.player, weight: 1.8, points: shown.map(({ tick, player }) => [tick, player[key]]) },
    ];
    const [, was, is] = lines.map(({ points }) => points.map(([, value]) => value)), values = lines.flatMap(({ points }) => points.map(([, value]) => value));
    const low = key === 'speed' ? 0 : Math.min(now.player[key], ...values), peak = Math.max(now.player[key], ...values), span = Math.max(peak - low, leastSpan);
    /** @param {number} tick */
    const x = (tick) => (width - 4) * (tick - first) / (last - first);
    /** @param {number} value */
    const y = (value) => height - 4 - (height - 22) * (value - low) / span;

    pen.fillStyle = '#ffffff12';
    for (let tick = Math.floor(last / rate) * rate; tick > first; tick -= rate) pen.fillRect(x(tick), 16, 1, height);
    pen.lineJoin = 'round';
    for (const { colour, weight, points } of lines) {
      pen.beginPath();
      for (const [tick, value] of points) pen.lineTo(x(tick), y(value));
      pen.strokeStyle = colour;
      pen.lineWidth = weight;
      pen.stroke();
    }
    pen.fillStyle = '#fff';
    if (now.tick < last) pen.fillRect(x(now.tick), 16, 1, height);

    // A height is counted from where the take began.
    const top = (/** @type {number[]} */ list) => Math.round(Math.max(...list) - (key === 'height' ? before.samples[0].height : 0));
    const range = was.length ? `${key === 'height' ? 'rises' : 'top'} ${top(is)}, was ${top(was)}` : `${Math.round(low)} to ${Math.round(peak)}`;
    pen.fillText(`${title}  ${Math.round(now.player[key])} ${unit}`, 7, 12);
    pen.fillStyle = was.length ? '#fff' : '#9aa8bd';
    pen.textAlign = 'right';
    pen.fillText(range, width - 7, 12);
    pen.canvas.ariaLabel = `${title} over time: ${range}`;
  }
}
