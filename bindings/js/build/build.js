// Builds dist/footwork.wasm. With --debug, it keeps the names and lines of stack traces.

import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { editMemory } from './module.js';
import { knownGo, stripTraces } from './strip.js';

const root = fileURLToPath(new URL('..', import.meta.url)), dist = join(root, 'dist'), debug = process.argv.includes('--debug');

/** @param {string[]} args */
const go = (...args) => execFileSync('go', args, {
  cwd: root, env: { ...process.env, GOOS: 'wasip1', GOARCH: 'wasm' }, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'],
});

mkdirSync(dist, { recursive: true });
const folder = mkdtempSync(join(dist, '.build-')), built = join(folder, 'footwork.wasm');
try {
  go('build', '-trimpath', '-buildvcs=false', '-buildmode=c-shared', ...debug ? [] : ['-ldflags=-s -w'], '-o', built, './wasm');
  const strips = !debug && knownGo.test(go('env', 'GOVERSION'));
  writeFileSync(built, editMemory(readFileSync(built), strips ? stripTraces : () => {}));
  renameSync(built, join(dist, 'footwork.wasm'));
  copyFileSync(join(root, '../../LICENSE'), join(dist, 'LICENSE'));
} finally {
  rmSync(folder, { recursive: true });
}
