// Gives a function that Go has compiled real loops and direct jumps.
//
// Go cuts a function into parts. It is given the place to go on from in local 0, and jumps by setting that and going round one loop:
//
//   block loop block block … (br_table (local.get 0)) end PART end PART … end end (i32.const 1)
//
// It leaves the outermost block to unwind the stack, when a callee has returned 1, and is later entered again after that call.
// An engine must therefore take every part to be reached from everywhere, and keeps little in registers.

import { before, constant, make, nest, op } from './instructions.js';

/** @import {Instruction} from './instructions.js' */

/**
 * An entry is a part that is reached through local 0: after a call, or by a jump into the middle of a loop.
 * @typedef {{code: Instruction[], jumps: Map<Instruction, number>, place: number, isEntry: boolean, isTarget: boolean}} Part
 */

/** The parts from first to last, and the loops directly within them. @typedef {{first: number, last: number, loops: Span[]}} Span */

/** Returns nothing for a function of any other form. @param {Instruction[]} list @param {number} deferReturn The function at whose call a recovered panic goes on. */
function cutIntoParts(list, deferReturn) {
  const tableAt = list.findIndex(({ targets }) => targets), targets = list[tableAt]?.targets ?? [], blocks = [...new Set(targets)];
  const startAt = list.findIndex(({ code }) => code === op.block || code === op.loop), opening = list.slice(startAt, tableAt - 1);
  const loop = opening.find(({ code }) => code === op.loop), unwind = opening.find((block) => block !== loop && !blocks.includes(block));
  /** @param {number} i */
  const isJump = (i) => loop && list[i]?.target === loop && list[i].code === op.br && before(list, i, op.i32, op.set) && list[i - 1].value === 0 && list[i - 2].value < targets.length;
  /** An indirect call borrows local 0 for a moment. @param {number} i */
  const isIndirect = (i) => before(list, i + 1, op.set, op.i32, op.get, op.callIndirect) && list[i - 3].value === 0;
  const isRegular = list.every(({ code, value, target }, i) => code >= op.get && code <= op.tee && value === 0
    ? isJump(i + 1) || isIndirect(i + 1) || isIndirect(i + 3) || code === op.get && i === tableAt - 1
    : !target || !opening.includes(target) || isJump(i) || target === unwind && code === op.brIf);
  if (tableAt < 0 || !isRegular || opening.length !== blocks.length + Number(!!loop) + Number(!!unwind)) return;

  const parts = /** @type {Part[]} */ (blocks.map((block) => ({ code: [], jumps: new Map(), place: targets.indexOf(block), isEntry: false, isTarget: false })));
  const open = /** @type {Instruction[]} */ ([]);
  for (let i = tableAt + 2, n = 0; n < parts.length; i++) {
    const next = list[i], part = parts[n];
    if (next.code === op.end && open.length === 0) {
      if (++n < parts.length) parts[n].isEntry = list[i - 1].code === op.brIf && list[i + 1].code !== op.unreachable;
      continue;
    }
    if (isJump(i)) part.jumps.set(next, blocks.indexOf(targets[part.code.splice(-2)[0].value]));
    if (next.code === op.call && next.value === deferReturn) part.isEntry = true;
    part.code.push(...unwind && next.target === unwind ? [make(op.if), constant(op.i32, 1), make(op.return), make(op.end)] : [next]);
    nest(open, next);
  }
  return { head: list.slice(0, startAt), parts };
}

/** Each backward jump is in a loop that begins at its target. A loop is made longer to hold those that begin in it. @param {Part[]} parts */
function findLoops(parts) {
  const lastOf = parts.map(() => -1);
  parts.forEach(({ jumps }, from) => jumps.forEach((to) => { if (to <= from) lastOf[to] = from; }));
  /** @param {number} first @param {number} last @param {number} from @returns {Span} */
  function span(first, last, from) {
    const loops = [];
    for (let i = from; i <= last; i++) {
      if (lastOf[i] < 0) continue;
      const inner = span(i, lastOf[i], i + 1);
      loops.push(inner);
      last = Math.max(last, i = inner.last);
    }
    return { first, last, loops };
  }
  return span(0, parts.length - 1, 0);
}

/** Returns the outermost loop that a forward jump enters in the middle. @param {Span} span @param {number} from @param {number} to @returns {Span | undefined} */
function loopEntered(span, from, to) {
  const loop = span.loops.find(({ first, last }) => first < to && to <= last);
  return !loop || from < loop.first ? loop : loopEntered(loop, from, to);
}

/** Turns the place in local 0 into the number of its entry, by counting the entries up to there. @param {number[]} places */
function countEntries(places) {
  const list = [constant(op.i32, 0)];
  for (const word of new Set(places.map((place) => place & ~63))) {
    const bits = places.reduce((bits, place) => (place & ~63) === word ? bits | 1n << BigInt(place & 63) : bits, 0n);
    const count = [constant(op.i64, bits), make(op.get, 0), constant(op.i32, -1), ...[op.xor32, op.extend, op.shl64, op.popcnt64, op.wrap].map((code) => make(code))];
    if (word === 0) list.splice(0, 1, ...count);
    else list.push(...count, constant(op.i32, places.filter((place) => place < word).length), make(op.add32),
      make(op.get, 0), constant(op.i32, word), make(op.below32), make(op.select));
  }
  return list;
}

/** @param {Instruction[]} list @param {number} deferReturn */
export function restructure(list, deferReturn) {
  const { head: out, parts } = cutIntoParts(list, deferReturn) ?? {};
  if (!out || !parts) return list;
  const whole = findLoops(parts), blockTo = parts.map(() => make(op.block)), loopAt = parts.map(() => make(op.loop));
  parts.forEach(({ jumps }, from) => jumps.forEach((to) => {
    const entered = to > from ? loopEntered(whole, from, to) : undefined;
    if (to > from) parts[entered?.first ?? to].isTarget = true;
    if (entered) parts[to].isEntry = true;
  }));
  const entries = parts.flatMap(({ isEntry }, i) => isEntry && i > 0 ? [i] : []);
  /** @param {Span} span */
  const entriesIn = ({ first, last }) => entries.filter((i) => first < i && i <= last);
  /** The first parts of the loops that have entries. Such a loop reads local 0 each time round. */
  const dispatching = new Set();
  (function find(/** @type {Span} */ span) {
    for (const loop of span.loops) if (entriesIn(loop).length > 0) dispatching.add(loop.first), find(loop);
  })(whole);
  /** Local 0 has the number of an entry from 1, or 0 for the start of a loop. @param {number} number */
  const aim = (number) => [constant(op.i32, number), make(op.set, 0)];

  /** @param {number} from */
  const writePart = (from) => {
    for (const next of parts[from].code) {
      const to = parts[from].jumps.get(next), entered = to !== undefined && to > from && loopEntered(whole, from, to);
      if (to === undefined) out.push(next);
      else if (entered) out.push(...aim(entries.indexOf(to) + 1), { ...next, target: blockTo[entered.first] });
      else out.push(...dispatching.has(to) ? aim(0) : [], { ...next, target: to > from ? blockTo[to] : loopAt[to] });
    }
  };

  /** @param {Span} span */
  const writeSpan = (span) => {
    const own = entriesIn(span), starts = /** @type {number[]} */ ([]);
    for (let i = span.first; i <= span.last; i = (span.loops.find(({ first }) => first === i)?.last ?? i) + 1) starts.push(i);
    const ways = own.map((entry) => starts.findLast((start) => start <= entry) ?? 0);
    const labelled = starts.filter((i) => i > span.first && (parts[i].isTarget || ways.includes(i)));
    out.push(...labelled.toReversed().map((i) => blockTo[i]));
    if (own.length > 0) {
      const start = make(op.if), targets = [start, ...ways.map((i) => i > span.first ? blockTo[i] : start)], earlier = entries.indexOf(own[0]);
      out.push(make(op.get, 0), start);
      if (span === whole) out.push(...countEntries(entries.map((i) => parts[i].place)), make(op.tee, 0), { ...make(op.brTable), targets });
      else out.push(make(op.get, 0), constant(op.i32, earlier), make(op.sub32), { ...make(op.brTable), targets });
      out.push(make(op.end));
    }
    for (const i of starts) {
      const loop = span.loops.find(({ first }) => first === i);
      if (i > span.first && dispatching.has(i)) out.push(...aim(0));
      if (labelled.includes(i)) out.push(make(op.end));
      if (loop) out.push(loopAt[i]), writeSpan(loop), out.push(make(op.end));
      else writePart(i);
    }
  };
  writeSpan(whole);
  return [...out, make(op.unreachable), make(op.end)];
}
