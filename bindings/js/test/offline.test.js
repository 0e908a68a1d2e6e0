import assert from 'node:assert/strict';
import { test } from 'node:test';

import { FootworkError, load } from '../src/index.js';
import { assertNear } from './harness.js';

const footwork = await load();
const files = {
  'flat.yaml': '[{box: {min: [-9000, -9000, -10], max: [9000, 9000, 0]}}]',
  'sets/hero.yaml': `
    version: 1
    extends: [third_person, ragdoll]
    inputs: {lean: {}, aim: {type: vector}}
    vars: {ammo: {start: 3}, armed: {start: false}, home: {start: [0, 0, 0]}}
    define: {leaning: input.lean, aiming: input.aim, gait: "'höpping'"}
    modifiers: {slow: {settings: {max_walk_speed: 100}}}
    actions:
      shove:
        params: {push: [0, 0, 0]}
        do: [{layer: {type: linear_velocity, name: shoved, velocity: push, duration: 2, mix: override_velocity}}]`,
};
const level = footwork.loadLevel('flat.yaml', files), set = footwork.loadSet('sets/hero.yaml', files);

function begin() {
  const sim = footwork.createSim({ level });
  return { sim, hero: sim.join(set, { position: [0, 0.9815, 0] }), run: (ticks) => { while (ticks--) sim.tick(); } };
}

const fails = (kind, message, call) => assert.throws(call, (error) => error instanceof FootworkError && error.kind === kind && message.test(error.message));

test('a press that is over before the tick counts, and events tell of it', () => {
  const { sim, hero } = begin(), events = [];
  sim.onEvent = (event) => events.push(structuredClone(event));
  hero.hold('jump', true);
  hero.hold('jump', false);
  for (let frame = 0; frame < 288; frame++) sim.update(1 / 144);
  assert.deepEqual(events.map(({ kind }) => kind), ['jumped', 'mode_changed', 'apex', 'landed', 'mode_changed']);
  assert.deepEqual([events[1].name, events[1].detail, events[1].character], ['falling', 'walking', hero.id]);
  assertNear([events[3].value, ...events[3].normal], [7, 0, 1, 0], 0.1);
});

test('inputs, variables and commands arrive', () => {
  const { hero, run } = begin();
  hero.setInput('lean', 0.5);
  hero.setInput('aim', { x: 0, y: 1, z: 0 });
  hero.setVar('ammo', 7);
  hero.setVar('armed', true);
  hero.setVar('home', [1, 2, 3]);
  hero.teleport([5, 1, 6]);
  run(1);
  assert.deepEqual(['leaning', 'aiming', 'ammo', 'armed', 'home', 'gait'].map((name) => hero.read(name)), [0.5, [0, 1, 0], 7, true, [1, 2, 3], 'höpping']);
  assertNear(hero.feet, [5, 0, 6], 0.05);
  hero.move([1, 0, 0]);
  const speedAfter = (command) => (command(), run(60), Math.round(hero.velocity[0]));
  assert.deepEqual([
    () => hero.addModifier('slow'), () => hero.removeModifier('slow'), () => hero.override('max_walk_speed', 200), () => hero.clearOverride('max_walk_speed'),
    () => hero.trigger('shove', { push: new Float32Array([-900, 0, 0]) }), () => hero.cancelMoves('shoved'),
  ].map(speedAfter), [1, 5, 2, 5, -9, 5]);
  hero.setGravity([0, -1, 0]);
  hero.launch([0, 3, 0]);
  run(60);
  assertNear([hero.velocity[1]], [2], 0.05);
  hero.setMode('flying');
  hero.setVelocity([0, -1, 0]);
  run(1);
  assert(hero.mode === 'flying' && hero.velocity[1] < 0);
  hero.respawn({ position: [-3, 0.9815, 0] });
  run(1);
  assertNear(hero.feet, [-3, 0, 0], 0.05);
});

test('a held button stays down through a swap of set, and riders ride until they leave', () => {
  const { sim, hero, run } = begin(), rider = sim.join('third_person', { position: [3, 1, 0] });
  hero.hold('sprint');
  hero.move([0, 0, -1]);
  hero.swapSet('parkour');
  run(60);
  assertNear(hero.velocity, [0, 0, -9], 0.01);
  const horse = sim.join('horse', { position: [8, 1, 0] });
  assert.deepEqual(sim.characters, [hero, rider, horse]);
  rider.leave();
  run(1);
  assert.deepEqual([sim.characters, rider.present, sim.character(rider.id)], [[hero, horse], false, undefined]);
  fails('handle', /has left/, () => rider.move([1, 0, 0]));
});

test('animation data, and a ragdoll', () => {
  const { hero, run } = begin();
  hero.trigger('shove', { push: [0, 0, -200] });
  for (let tick = 0; tick < 72; tick++, run(1)) hero.animation();
  const data = hero.animation(true), [move] = data.moves;
  assert.deepEqual([data.gait, move.name, data.timeToLand], ['höpping', 'shoved', 0]);
  assertNear([data.speed, move.playhead, move.rate, move.left], [2, 1.2, 1, 0.8], 0.02);
  assertNear([...data.future[4].offset, Math.max(...data.past.map(({ offset }) => offset[2]))], [0, 0, -1, 2], 0.05);
  assert.deepEqual(hero.ragdoll(), []);
  hero.requestMode('ragdoll');
  run(5);
  assert.deepEqual([hero.ragdoll().length, hero.ragdoll()[0].name], [11, 'pelvis']);
  assertNear(hero.ragdoll()[0].position, hero.position, 0.5);
});

test('a platform that the game poses carries a character, and a body takes a push', () => {
  const { sim, hero, run } = begin();
  const lift = sim.addPiece({ kind: 'platform', tag: 'lift', points: [-2, 0, -2, 0, 0, 3, 2, 0, -2], position: [0, 0.01, 0] });
  const rock = sim.addPiece({ kind: 'body', mass: 2, points: [-1, -1, -1, 1, 1, -1, 1, -1, 1, -1, 1, 1], position: [20, 50, 0] });
  run(1);
  rock.push([6, 0, 0]);
  for (let tick = 1; tick <= 60; tick++, run(1)) lift.pose([0, tick / 60, 0]);
  assert.deepEqual(sim.pieces.map(({ kind, tag }) => kind + tag), ['static', 'platformlift', 'body']);
  assertNear([hero.feet[1], lift.position[1], rock.position[0]], [1, 1, 23], 0.1);
  assert.deepEqual([...lift.points()], [-2, 0, -2, 0, 0, 3, 2, 0, -2]);
});

test('pieces that come and go are not kept', () => {
  const { sim, run } = begin();
  for (let i = 0; i < 10; i++) {
    const piece = sim.addPiece({ points: [-2, 9, -2, 0, 9, 3, 2, 9, -2] });
    run(i % 2);
    piece.remove();
    run(1);
  }
  assert.deepEqual([sim.pieces.length, sim.pieceRoster.byId.size], [1, 1]);
});

test("a file's fault names its place", () => {
  assert.throws(() => footwork.loadSet('sets/a.yaml', { 'sets/a.yaml': 'version: 1\nextends: cmc\nsettings: {max_wlak_speed: 1}' }),
    { name: 'FootworkError', kind: 'file', file: 'sets/a.yaml', line: 3, column: 12, message: /max_walk_speed/ });
  fails('file', /third_person/, () => begin().sim.join('thrid_person'));
});

test('misuse throws, and the sim plays on', async () => {
  const { sim, hero, run } = begin(), junk = [undefined, null, NaN, -Infinity, 'x', 'a\0b', [], [1, 2], [NaN, 0, 0], {}, { position: null }, { points: [1] }, () => {}];
  fails('argument', /finite/, () => hero.move([NaN, 0, 0]));
  fails('argument', /no button named "jmup"/, () => hero.hold('jmup'));
  fails('argument', /NaN seconds/, () => sim.update());
  fails('argument', /unity/, () => footwork.createSim({ level, axes: 'unitty' }));
  fails('handle', /not the handle of a set/, () => sim.join(level));
  const another = (await load()).loadSet('cmc');
  fails('argument', /this Footwork/, () => sim.join(another));
  const methods = {
    'loadSet loadLevel createSim': footwork, 'join update place cast addPiece character': sim, 'pose push': sim.pieces[0],
    'move look hold setInput teleport launch face setMode setVar override trigger mount swapSet respawn read': hero,
  };
  for (const [names, object] of Object.entries(methods)) {
    for (const [name, a, b] of names.split(' ').flatMap((name) => junk.flatMap((a) => junk.map((b) => [name, a, b])))) {
      try {
        object[name](a, b);
      } catch (error) {
        assert(error instanceof FootworkError && error.kind !== 'internal', `${name}(${a}, ${b}): ${error.stack}`);
      }
    }
  }
  run(5);
  assert(hero.position.every(Number.isFinite));
  sim.onEvent = () => sim.free();
  hero.launch([0, 5, 0]);
  run(1);
  sim.free();
  for (const call of [() => sim.tick(), () => hero.hash, () => sim.pieces]) fails('handle', /freed/, call);
});

test('memory grows for a large level, and is used again once that is freed', () => {
  const positions = Float32Array.from({ length: 9 * 10_000 }, (_, i) => i % 3 === 1 ? 0 : (i / 9 | 0) % (i % 3 ? 97 : 101) + (i % 9 === 3 || i % 9 === 8));
  const { sim, hero } = begin(), sizes = [];
  for (let round = 0; round < 12; round++) {
    footwork.loadLevel('a.yaml', { 'a.yaml': '{version: 1, places: {start: [0, 0, 100]}, pieces: [mesh: big.glb]}', 'big.glb': { positions } }).free();
    sim.tick();
    sizes.push(sim.core.bytes.length);
  }
  assert(hero.grounded && sizes[11] < 1.3 * sizes[4], `${sizes}`);
});
