// Measures the download, the start, and a frame of 100 characters beside the same frame in Go alone, on wasm.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';

import { load } from '../src/index.js';
import { systemFor } from '../src/wasi.js';
import { needsBrowser, open, serve } from '../test/harness.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const median = (figures) => figures.toSorted((a, b) => a - b)[figures.length >> 1];

function timeOf(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

async function timeToFirstTick(path) {
  const start = performance.now(), sim = (await (await import(path)).load()).createSim({ level: 'course' });
  sim.join('third_person');
  sim.tick();
  return Math.round(performance.now() - start);
}

const files = ['dist/footwork.wasm', ...readdirSync('src').map((name) => `src/${name}`)];
console.log(`download with gzip -9: ${(files.reduce((sum, file) => sum + gzipSync(readFileSync(file), { level: 9 }).length, 0) / 1e6).toFixed(2)} MB`);
console.log(`to the first tick in Node: ${await timeToFirstTick('../src/index.js')} ms`);
if (!needsBrowser.skip) {
  const cleanups = [], t = { after: (cleanup) => cleanups.push(cleanup) }, page = await open(t, await serve(t, '.'));
  console.log(`to the first tick in Chromium, from loopback: ${await page.evaluate(timeToFirstTick, '/src/index.js')} ms`);
  for (const cleanup of cleanups.reverse()) await cleanup();
}

execFileSync('go', ['build', '-trimpath', '-buildmode=c-shared', '-o', '../../bin/plain.wasm', './bench/plain'], { env: { ...process.env, GOOS: 'wasip1', GOARCH: 'wasm' } });
const module = await WebAssembly.compile(readFileSync('../../bin/plain.wasm'));
const { exports: plain } = await WebAssembly.instantiate(module, systemFor(module, () => ({ bytes: new Uint8Array(plain.memory.buffer), i32: new Int32Array(plain.memory.buffer) })));
plain._initialize();

const sim = (await load()).createSim({ level: 'course', axes: 'footwork' }), ways = [[1, 0, 0], [0.6, 0.8, 0], [-1, 0, 0], [-0.6, -0.8, 0]];
const heroes = Array.from({ length: 100 }, (_, i) => sim.join('third_person', { position: [i % 10 * 200 - 900, Math.floor(i / 10) * 200 - 900, 300] }));
let frame = 0;
function play(frames) {
  for (; frames-- > 0; frame++) {
    for (let i = 0; i < heroes.length; i++) {
      heroes[i].move(ways[(frame + i) >> 5 & 3]);
      heroes[i].look(frame);
      heroes[i].hold('jump', (frame + i) % 120 < 10);
    }
    sim.update(1 / 60);
  }
}

// They take turns, so that both meet the same load on the machine. The first rounds warm up.
const frames = 4, rounds = Array.from({ length: 1200 }, () => [timeOf(() => plain.play(frames)), timeOf(() => play(frames))]).slice(600);
heroes.forEach((hero, i) => assert.equal(BigInt(`0x${hero.hash}`), BigInt.asUintN(64, plain.hash(i)), 'they have not done the same work'));
const [inGo, bound] = [0, 1].map((i) => (1000 * median(rounds.map((round) => round[i])) / frames).toFixed(0));
console.log(`a frame of 100 characters: ${bound} µs, and ${inGo} µs in Go alone; ${median(rounds.map(([a, b]) => b / a)).toFixed(2)} times`);
