// The panel that says what the character is doing, and why.

import { fill, make, part, write } from './dom.js';
import { colourOfMode } from './palette.js';

/** @import { Frame, DebugInfo, NamedValue, Rule, Sample, Send, SetInfo, RuleStatus, Term } from './protocol.js' */

const eventsShown = 6;
/** A rule stays lit for this many seconds after it fires. */
const highlightTime = 0.4;
/** The seconds since something that has never happened. */
const never = 1e9;

/** @type {(x: number, decimals?: number) => string} */
const format = (x, decimals = Math.abs(x) < 10 ? 2 : Math.abs(x) < 100 ? 1 : 0) => String(Number(x.toFixed(decimals)));

/** @type {(value: NamedValue['value']) => string} */
function show(value) {
  if (Array.isArray(value)) return value.map((x) => format(x)).join(', ');
  if (typeof value === 'number' && value >= never) return '∞';
  return typeof value === 'number' ? format(value) : String(value);
}

/**
 * Gives a part of a condition, with the values that it reads. A lone truth needs none.
 * @param {Term} term
 */
function termNodes({ before, text, after, holds, decides, values }) {
  const shown = values.filter(({ name }) => text !== name && text !== `!${name}`);
  const readings = shown.map(({ name, value }) => (shown.length > 1 ? `${name} ${show(value)}` : show(value))).join('; ');
  const className = `term ${holds ? 'yes' : decides ? 'blocks' : 'no'}`;
  return [before, make('span', { className }, text), ...(readings ? [make('mark', {}, readings)] : []), after];
}

class RuleRow {
  #status = make('small', {});
  #code = make('code', {});
  #shown = '';

  /**
   * @param {Rule} rule
   * @param {Send | undefined} send
   */
  constructor(rule, send) {
    const trigger = !rule.when && send && make('button', { onclick: () => send({ do: 'trigger', name: rule.name }) }, 'Trigger');
    const heading = make('p', {}, make('b', {}, rule.name), make('small', {}, rule.to && `→ ${rule.to}`), trigger || this.#status);
    this.rule = rule;
    this.element = make('div', { className: 'rule', title: rule.source }, heading, this.#code);
  }

  /** @type {(status: RuleStatus | undefined, fired: boolean, mode: string) => void} */
  show(status, fired, mode) {
    const { cause = 'condition', cooling = 0, terms = [] } = status ?? {};
    this.element.classList.toggle('fired', fired);
    this.element.classList.toggle('holds', cause === '');
    this.element.classList.toggle('barred', cause === 'mode' && !fired);
    const reasons = { '': 'holds', condition: '', mode: `not from ${mode}`, cooldown: `ready in ${cooling.toFixed(1)} s` };
    write(this.#status, fired && cause !== 'cooldown' ? 'fired' : reasons[cause]);
    const shown = JSON.stringify(terms);
    if (shown !== this.#shown) this.#code.replaceChildren(...terms.flatMap(termNodes));
    this.#shown = shown;
  }
}

export class Debugger {
  /**
   * @param {SetInfo} set
   * @param {Send} send
   */
  constructor(set, send) {
    this.set = set;
    this.rows = set.rules.map((rule) => new RuleRow(rule, set.remote ? undefined : send));
    part('rules').replaceChildren(...this.rows.map(({ element }) => element));
    part('modes').replaceChildren(...(set.remote ? [] : set.modes).map((name) => make('button', { onclick: () => send({ do: 'mode', name }) }, name)));
  }

  /** @type {(frame: Frame, samples: Sample[]) => void} */
  show({ sample, debug }, samples) {
    const { modes, rate } = this.set, earlier = samples.filter(({ tick }) => tick <= sample.tick);
    write(part('mode'), sample.player.mode);
    part('mode').style.setProperty('--colour', colourOfMode(modes, sample.player.mode));
    write(part('speed'), sample.player.speed.toFixed(0));
    fill(part('state'), stateRows(debug));
    const active = debug.active.map(({ name, detail, remaining }) => [name, remaining < 0 ? detail : `${detail}, ${remaining.toFixed(2)} s`]);
    fill(part('active'), active.length ? active : [['none', '']]);
    for (const list of /** @type {const} */ (['vars', 'formulas'])) {
      fill(part(list), debug[list].map(({ name, value }) => [name, show(value), value === true ? 'yes' : '']));
    }
    fill(part('probes'), probeRows(debug));
    const events = earlier.flatMap(({ tick, events }) => events.map(({ kind, text }) => [`${(tick / rate).toFixed(2)}  ${kind}`, text, kind === 'did not fire' ? 'missed' : '']));
    fill(part('events'), events.slice(-eventsShown).reverse());
    const fired = earlier.slice(-Math.ceil(highlightTime * rate)).flatMap((recent) => recent.fired);
    for (const row of this.rows) row.show(debug.rules.find(({ name }) => name === row.rule.name), fired.includes(row.rule.name), sample.player.mode);
  }
}

/** @type {(debug: DebugInfo) => string[][]} */
function probeRows({ probes }) {
  const missed = probes.filter(({ hit }) => !hit).map(({ name }) => name).join(', ');
  const hits = probes.filter(({ hit }) => hit).map(({ name, distance, tag }) => [name, `${format(distance)} cm ${tag}`, 'yes']);
  return missed ? [...hits, ['no hit', missed, 'no']] : hits;
}

/** @type {(debug: DebugInfo) => string[][]} */
function stateRows({ position, velocity, floor, immersion, jumps, timeInMode }) {
  const airborne = immersion > 0 ? `none, ${Math.round(100 * immersion)}% in water` : `none, ${jumps} ${jumps === 1 ? 'jump' : 'jumps'} used`;
  return [
    ['position', position.map((x) => format(x, 1)).join(', ')],
    ['velocity', velocity.map((x) => format(x, 0)).join(', ')],
    ['floor', floor ? `${format(floor.angle, 1)}° ${floor.tag}`.trim() : airborne],
    ['time in mode', `${timeInMode.toFixed(2)} s`],
  ];
}
