import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { load } from '../src/index.js';
import { needsBrowser, open, program, root, serve } from './harness.js';
import { playScenario } from './scenario.js';

const example = join(root, 'bindings/c/example'), level = readFileSync(join(example, 'level.yaml'), 'utf8');
const trace = execFileSync(program('cmd/footwork'), ['run', 'scenario.yaml', '--trace', '-'], { cwd: example, encoding: 'utf8', maxBuffer: 1 << 26 });
const inGo = trace.trim().split('\n').map((row) => JSON.parse(row).hash);

test('every tick of the scenario has the hash in Node that it has in Go', async () => {
  assert.deepEqual(playScenario(await load(), level), inGo);
});

test('and in Chromium', needsBrowser, async (t) => {
  const page = await open(t, await serve(t, join(root, 'bindings/js')));
  assert.deepEqual(await page.evaluate(async (level) =>
    (await import('/test/scenario.js')).playScenario(await (await import('/src/index.js')).load(), level), level), inGo);
});
