import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getHeapSpaceStatistics } from 'node:v8';

import { Object3D } from 'three';

import { load } from '../src/index.js';
import { PieceMeshes, follow } from '../src/three.js';

const young = () => getHeapSpaceStatistics().find(({ space_name: name }) => name === 'new_space').space_used_size;

test('once it has been compiled, a frame makes no garbage', async () => {
  const sim = (await load()).createSim({ level: 'obstacle_yard' }), meshes = new PieceMeshes(sim), model = new Object3D();
  const hero = sim.join('parkour'), ways = [[0.6, 0, 0.8], [-0.6, 0, -0.8]], down = [0, -9.5, 0], normal = [0.5, 0.5, 0.5];
  let events = 0, frames = 0;
  sim.onEvent = () => events++;
  function frame() {
    hero.move(ways[++frames >> 5 & 1]);
    hero.look(12.5, -3.5);
    hero.hold('jump', frames % 64 === 0);
    hero.hold('dash', frames % 128 === 9);
    sim.update(1 / 144);
    hero.animation();
    hero.ragdoll();
    hero.read('wall_normal', normal);
    sim.cast(hero.position, down, 0.25);
    follow(model, hero);
    meshes.update();
  }
  function bytesOf(count) {
    const before = young();
    for (let i = 0; i < count; i++) frame();
    return young() - before;
  }
  // The engine boxes numbers until it has optimised a function, which it does on another thread. A collection makes a figure negative.
  const perFrame = [], giveUp = Date.now() + 60_000;
  while (perFrame.length < 3 || !perFrame.slice(-3).every((bytes) => bytes >= 0 && bytes < 1)) {
    assert(Date.now() < giveUp, `bytes in a frame: ${perFrame.slice(-9)}`);
    perFrame.push((bytesOf(1024) - bytesOf(0)) / 1024);
  }
  assert(events > 0);
});
