import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';

import { knownGo, shrink } from '../build/shrink.js';
import { root } from './harness.js';

const run = (command, args, env) => execFileSync(command, args, { cwd: root, env: { ...process.env, ...env }, encoding: 'utf8' });
const start = `const wasi = new (require('node:wasi').WASI)({ version: 'preview1' });
  wasi.start(new WebAssembly.Instance(new WebAssembly.Module(require('node:fs').readFileSync(process.argv[1])), wasi.getImportObject()));`;

test('a rewritten module loops, moves its stacks and recovers as Go does', { skip: !knownGo.test(run('go', ['env', 'GOVERSION'])) }, (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'footwork-')), module = join(folder, 'rewritten.wasm'), source = './bindings/js/test/rewritten';
  t.after(() => rmSync(folder, { recursive: true }));
  run('go', ['build', '-o', module, source], { GOOS: 'wasip1', GOARCH: 'wasm' });
  writeFileSync(module, shrink(readFileSync(module)));
  const printed = run('node', ['--no-warnings', '--eval', start, module]);
  assert.match(printed, /nil pointer dereference/);
  assert.equal(printed, run('go', ['run', source]));
});
