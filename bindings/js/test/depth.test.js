// The engine's stack holds a few thousand frames, and files may nest deeper than that.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { load } from '../src/index.js';

const footwork = await load();
const nested = (open, middle, close, depth) => open.repeat(depth) + middle + close.repeat(depth);
const loadSet = (define) => footwork.loadSet('a.yaml', {
  'a.yaml': `version: 1\nextends: cmc\nvars: {q: {start: 1}, b: {start: true}}\ndefine: ${JSON.stringify(define)}`,
});
const chain = (length, link) => Object.fromEntries(Array.from({ length }, (_, i) => [i ? `d${i}` : 'deep', i + 1 < length ? link(`d${i + 1}`) : 'q']));

test('the deepest formulas load, and are read', () => {
  for (const [define, want] of [
    [{ deep: nested('q+', 'q', '', 1999) }, 2000],
    [{ deep: nested('(', 'q', ')', 1999) }, 1],
    [{ deep: nested('-', 'q', '', 3999) }, -1],
    [{ deep: nested('!', 'b', '', 3999) }, false],
    [{ deep: nested('q^', 'q', '', 1999) }, 1],
    [{ deep: nested('b&&', '!b', '', 1332) }, false],
    [{ deep: nested('!b||', 'b', '', 999) }, true],
    [{ deep: nested('!b?0:', '7', '', 799) }, 7],
    [{ deep: nested('abs(', '-q', ')', 799) }, 1],
    [{ deep: `max(${nested('q,', '3', '', 1990)})` }, 3],
    [{ deep: `q in [${nested('0,', '1', '', 1200)}]` }, true],
    [chain(1000, (next) => `${next} + 1`), 1000],
    [chain(1000, (next) => next), 1],
  ]) {
    const hero = footwork.createSim({ level: 'course' }).join(loadSet(define));
    assert.equal(hero.read('deep'), want, define.deep.slice(0, 20));
  }
});

test('what is too deep is refused at its line', () => {
  for (const deep of [nested('(', '', '', 4000), nested('q.', 'x', '', 1999), `${'('.repeat(1999)}q${').x'.repeat(600)}`]) {
    assert.throws(() => loadSet({ deep }), { kind: 'file', file: 'a.yaml', line: 4 });
  }
  for (const [open, close] of [['[', ']'], ['{', '}'], ['{a: ', '}'], ['[a: ', ']'], ['[\n', ']'], ['["]",', ']'], ['- ', ''], ['? ', '']]) {
    for (const depth of [250, 1000, 9000, 20_000]) {
      assert.throws(() => footwork.loadSet('a.yaml', { 'a.yaml': `# a set\n${nested(open, '1', close, depth)}` }),
        (error) => error.kind === 'file' && error.file === 'a.yaml' && error.line > 0, `${depth} of ${open}`);
    }
  }
});

test('a glTF file may nest its nodes to the limit, and its extras to any depth', () => {
  const positions = Buffer.from(Float32Array.of(-9, 0, -9, 0, 0, 9, 9, 0, -9).buffer);
  const gltf = JSON.stringify({
    asset: { version: '2.0' }, scenes: [{ nodes: [0] }], meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    nodes: Array.from({ length: 128 }, (_, i) => i < 127 ? { children: [i + 1] } : { mesh: 0, extras: 'EXTRAS' }),
    buffers: [{ uri: 'a.bin', byteLength: 36 }], bufferViews: [{ buffer: 0, byteLength: 36 }], accessors: [{ bufferView: 0, componentType: 5126, type: 'VEC3', count: 3 }],
  }).replace('"EXTRAS"', nested('[', '1', ']', 9000));
  const sim = footwork.createSim({ level: footwork.loadLevel('a.gltf', { 'a.gltf': gltf, 'a.bin': positions }) });
  assert.equal(sim.cast([0, 1, 0], [0, -2, 0]).distance, 1);
});
