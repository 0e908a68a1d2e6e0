// Builds dist/footwork.wasm. With --debug it is left as Go makes it, with names and lines in its stack traces.

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

import { knownGo, shrink } from './shrink.js';

/** These only load files, so they are better small than inlined. */
const loaders = [
  'github.com/footwork-go/footwork/defs/...', 'github.com/footwork-go/footwork/mover/nav/...', 'github.com/expr-lang/...', 'gopkg.in/yaml.v3',
  'golang.org/x/text/...', 'encoding/json', 'regexp/...', 'reflect', 'time', 'fmt', 'os', 'strings', 'bytes', 'text/...', 'net/...', 'io/...', 'testing/...',
];

/** @param {string[]} args */
const go = (...args) => execFileSync('go', args, { env: { ...process.env, GOOS: 'wasip1', GOARCH: 'wasm' }, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
for (const folder of ['dist', '.cache']) mkdirSync(folder, { recursive: true });
go('build', '-trimpath', '-buildvcs=false', '-buildmode=c-shared', ...loaders.map((pattern) => `-gcflags=${pattern}=-l`), '-o', '.cache/go.wasm', './wasm');

const built = readFileSync('.cache/go.wasm'), shrinks = !process.argv.includes('--debug') && knownGo.test(go('env', 'GOVERSION'));
const digest = readdirSync('build').reduce((hash, file) => hash.update(readFileSync(`build/${file}`)), createHash('sha256').update(built)).digest('hex') + shrinks;
if (!existsSync('dist/footwork.wasm') || !existsSync('.cache/digest') || readFileSync('.cache/digest', 'utf8') !== digest) {
  writeFileSync('dist/footwork.wasm', shrinks ? shrink(built) : built);
  writeFileSync('.cache/digest', digest);
}
copyFileSync('../../LICENSE', 'dist/LICENSE');
