import assert from 'node:assert/strict';
import { test } from 'node:test';

import { BoxGeometry, Group, InstancedMesh, Matrix4, Mesh, Object3D, Quaternion, Vector3 } from 'three';

import { load } from '../src/index.js';
import { PieceMeshes, follow, trianglesOf } from '../src/three.js';
import { assertNear } from './harness.js';

const footwork = await load();
const run = (sim, ticks) => { while (ticks--) sim.tick(); };
const scaled = (v, by) => v.map((x) => x * by);

// What each host calls forward, right and up, its units to a metre, and the yaw of a quarter turn to the right.
const hosts = {
  footwork: [[1, 0, 0], [0, -1, 0], [0, 0, 1], 100, -90],
  gltf: [[0, 0, 1], [-1, 0, 0], [0, 1, 0], 1, -90],
  three: [[0, 0, -1], [1, 0, 0], [0, 1, 0], 1, -90],
  unity: [[0, 0, 1], [1, 0, 0], [0, 1, 0], 1, 90],
  unreal: [[1, 0, 0], [0, 1, 0], [0, 0, 1], 100, 90],
};

// From the start, a wall is 3 m ahead and a post 5 m to the right. Nothing is behind or to the left.
const level = footwork.loadLevel('level.yaml', { 'level.yaml': `
  version: 1
  places: {start: {position: [0, 0, 98.15], yaw: 0}}
  pieces:
    - {box: {min: [-900, -900, -10], max: [900, 900, 0]}, tag: floor}
    - {box: {min: [300, -100, 0], max: [310, 100, 300]}, tag: wall}
    - {box: {min: [-50, -510, 0], max: [50, -500, 300]}, tag: post}` });

for (const [axes, [, , up, metre, rightTurn]] of Object.entries(hosts)) {
  test(`forward, right, up and a right turn in the axes of ${axes}`, () => {
    const sim = footwork.createSim({ level, axes }), hero = sim.join('third_person');
    const facing = (v) => new Vector3(...v).applyQuaternion(new Quaternion(...hero.rotation)).toArray();
    const [forward, right] = hosts[axes].slice(0, 2).map(facing), meets = (way) => sim.cast(hero.position, scaled(way, 8 * metre));
    assert.deepEqual([forward, right, scaled(up, -1), scaled(right, -1), scaled(forward, -1)].map((way) => meets(way)?.tag), ['wall', 'post', 'floor', undefined, undefined]);
    assertNear([meets(right).distance], [5 * metre], 0.01 * metre);

    hero.face(sim.place().yaw + rightTurn);
    sim.tick();
    assertNear(facing(hosts[axes][0]), right);
    hero.move(right);
    run(sim, 30);
    assertNear(hero.velocity, scaled(right, 5 * metre), 0.01 * metre);
    assertNear(hero.animation().velocity, scaled(hosts[axes][0], 5 * metre), 0.01 * metre);
    hero.hold('jump');
    sim.tick();
    assert(new Vector3(...hero.velocity).dot(new Vector3(...up)) > 6 * metre);
  });
}

test("a three.js scene is a level, and objects follow what is in it", () => {
  const scene = new Group(), floor = new Mesh(new BoxGeometry(40, 1, 40)), walls = new InstancedMesh(new BoxGeometry(1, 6, 2), undefined, 2);
  floor.position.y = -0.5;
  walls.setMatrixAt(0, new Matrix4().setPosition(4, 0, 0));
  walls.setMatrixAt(1, new Matrix4().setPosition(0, 0, -9));
  scene.add(floor, walls).position.y = 2;
  const sim = footwork.createSim({ level: footwork.loadLevel('scene.glb', { 'scene.glb': trianglesOf(scene) }) });
  const hero = sim.join('third_person', { position: [0, 3, 0] }), model = new Object3D();
  assertNear(sim.cast(hero.position, [0, 0, -20]).point, [0, 3, -8], 0.01);
  hero.move(new Vector3(1, 0, 0));
  run(sim, 90);
  follow(model, hero);
  assertNear(model.position.toArray(), [3.5 - 0.42, 2, 0], 0.03);
  assertNear(new Vector3(0, 0, -1).applyQuaternion(model.quaternion).toArray(), [1, 0, 0]);

  const meshes = new PieceMeshes(sim), heights = () => (meshes.update(), meshes.children.slice(1).map(({ position }) => position.y));
  const crate = sim.addPiece({ kind: 'body', mass: 5, points: new BoxGeometry().attributes.position.array, position: [-4, 4, 0] });
  run(sim, 120);
  assertNear(heights(), [2.5], 0.02);
  crate.remove();
  sim.tick();
  assert.deepEqual(heights(), []);
});
