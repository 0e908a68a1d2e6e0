import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { needsBrowser, open, program, root, serve, start } from './harness.js';

const own = join(root, 'bindings/js');
const snippets = [...readFileSync(join(root, 'docs/javascript.md'), 'utf8').matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);

test('the packed package', async (t) => {
  const game = mkdtempSync(join(tmpdir(), 'footwork-')), installed = join(game, 'node_modules/@footwork-go/footwork');
  const run = (...words) => execFileSync(words[0], words.slice(1), { cwd: game, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
  const tool = (name) => join(own, 'node_modules/.bin', name);
  t.after(() => rmSync(game, { recursive: true }));
  writeFileSync(join(game, 'package.json'), '{"type": "module"}');
  run('npm', 'install', '--silent', '--offline', `./${run('npm', 'pack', '--silent', own).trim()}`);

  await t.test('is a download of at most 2.5 MB', () => {
    const files = ['dist/footwork.wasm', ...readdirSync(join(installed, 'src')).map((name) => `src/${name}`)];
    const size = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(installed, file))).length, 0);
    assert(size <= 2.5e6, `${size} bytes with gzip`);
  });

  await t.test('runs alone in an empty project', () => assert.match(run('node', '--input-type=module', '--eval', snippets[0]), /falling [0-9a-f]{16}/));

  await t.test('runs the whole manual, whose types are right', async (t) => {
    for (const name of ['three', '@types']) symlinkSync(join(own, 'node_modules', name), join(game, 'node_modules', name));
    const manual = snippets.join('').replace('127.0.0.1:7777', await start(t, program('cmd/footwork'), 'serve', 'cmc', '--listen', '127.0.0.1:0'));
    writeFileSync(join(game, 'manual.js'), manual);
    assert.match(run('node', '--experimental-websocket', 'manual.js'), /mode_changed 3\n(.*\n)*1 \[/);
    writeFileSync(join(game, 'manual.ts'), `${manual}// @ts-expect-error\nhero.move('ahead');\n// @ts-expect-error\nsim.core;`);
    run(tool('tsc'), '--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022', '--types', 'three', 'manual.ts');
  });

  await t.test('is bundled by Vite', needsBrowser, async (t) => {
    writeFileSync(join(game, 'index.html'), `<script type="module">${snippets[0]}document.title = hero.mode;</script>`);
    run(tool('vite'), 'build');
    await (await open(t, `${await serve(t, join(game, 'dist'))}/index.html`)).waitForFunction(() => document.title === 'falling');
  });
});
