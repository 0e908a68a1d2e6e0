// Makes Go's module faster, and about a third smaller after gzip. test/same-bits.test.js and the rest run on what this makes.

import { inlineMinAndMax, shareNilPanics } from './calls.js';
import { Copiers } from './copies.js';
import { changeInstructions, make, op } from './instructions.js';
import { restructure } from './jumps.js';
import { Reader, leb, listOf, readMemory, readSections, section, sized, writeMemory, writeSections } from './module.js';
import { simplify } from './simplify.js';
import { stripTraces } from './strip.js';

/** The Go whose tables and code this knows. */
export const knownGo = /^go1\.26\b/;

/** gzip sees only 32 kB back, so the copies of a generic function go side by side, and so do short functions of one length. @param {string} name @param {Buffer} body */
const groupOf = (name, body) => /go\.shape|^type_/.test(name) ? name.split('go.shape')[0] : body.length < 400 ? String(body.length).padStart(3) : '';

/** @param {Buffer} module It must have its functions' names. */
export function shrink(module) {
  const sections = readSections(module);
  /** @param {number} id */
  const open = (id) => new Reader(sections.get(id) ?? Buffer.alloc(1));
  const imported = open(section.imports).number(), [names, types, code, exports, table] = [section.names, section.types, section.code, section.exports, section.table].map(open);

  names.sized(), names.number(), names.number(); // up to the functions' names
  const nameOf = new Map(names.list(() => [names.number(), names.sized().toString()]));
  const typeOf = types.list(() => types.number());
  const functions = code.list(() => code.sized())
    .map((body, i) => ({ body, index: imported + i, type: typeOf[i], group: groupOf(nameOf.get(imported + i) ?? '', body) }))
    .sort((a, b) => Number(a.group > b.group) - Number(a.group < b.group));
  const moved = new Map(functions.map(({ index }, i) => [index, imported + i]));
  /** @param {number} index */
  const newIndex = (index) => moved.get(index) ?? index;

  const indices = new Map([...nameOf].map(([index, name]) => [name, index])), copiers = new Copiers(imported + functions.length, open(section.signatures));
  /** @param {string} name */
  const indexOf = (name) => indices.get(name) ?? -1;
  const bodies = functions.map(({ body }) => changeInstructions(body, (list) => {
    list = inlineMinAndMax(list.filter(({ code }) => code !== op.nop), indexOf);
    list = shareNilPanics(restructure(list, indexOf('runtime.deferreturn')), indexOf('runtime.sigpanic'));
    return copiers.replace(simplify(list)).map((next) => next.code === op.call ? make(op.call, newIndex(next.value)) : next);
  }));

  sections.delete(section.names);
  sections.set(section.signatures, copiers.signatures);
  sections.set(section.types, listOf([...functions, ...copiers.functions].map(({ type }) => leb(type))));
  sections.set(section.exports, listOf(exports.list(() => {
    const name = sized(exports.sized()), kind = exports.number(), index = exports.number();
    return [...name, kind, ...leb(kind === 0 ? newIndex(index) : index)];
  })));
  for (let numbers = 5; numbers > 0; numbers--) table.number(); // one segment, of table 0, and its place
  sections.set(section.table, Buffer.concat([table.bytes.subarray(0, table.at), listOf(table.list(() => leb(newIndex(table.number()))))]));
  sections.set(section.code, listOf([...bodies, ...copiers.functions.map(({ body }) => body)].map(sized)));

  const memory = readMemory(open(section.data).bytes);
  stripTraces(memory);
  sections.set(section.data, writeMemory(memory));
  return writeSections(sections);
}
