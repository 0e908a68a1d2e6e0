// Programs, servers and a browser for the tests. Each lasts as long as the test that asks for it.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, delimiter, extname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

import { chromium } from 'playwright-core';

export const root = fileURLToPath(new URL('../../..', import.meta.url));

/** Builds a Go program of the project, and returns its path. */
export function program(folder) {
  const built = join(root, 'bin', basename(folder));
  execFileSync('go', ['build', '-buildvcs=false', '-o', built, `./${folder}`], { cwd: root, stdio: 'inherit' });
  return built;
}

/** Starts a program, and returns the first address that it prints. */
export function start(t, path, ...args) {
  const child = spawn(path, args, { cwd: root });
  t.after(() => child.kill());
  let said = '';
  return new Promise((resolve, reject) => {
    child.on('exit', () => reject(new Error(`${path} has stopped: ${said}`)));
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on('line', (line) => {
        const address = (said += `${line}\n`).match(/http:\/\/[\d.:]+/);
        if (address) resolve(address[0]);
      });
    }
  });
}

/** Serves a folder, with an empty page at its root, and returns the address. */
export async function serve(t, folder) {
  const types = { '.js': 'text/javascript', '.wasm': 'application/wasm', '.html': 'text/html', '': 'text/html' };
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost'), file = join(folder, pathname);
    response.writeHead(existsSync(file) ? 200 : 404, { 'Content-Type': types[extname(pathname)] ?? 'text/plain' });
    response.end(extname(pathname) && existsSync(file) ? readFileSync(file) : '');
  }).listen(0, '127.0.0.1');
  t.after(() => server.close());
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium')).find(existsSync);

export const needsBrowser = { skip: !executablePath && 'there is no chromium on the PATH' };

/** Opens a page in Chromium. An error that the page does not catch fails the test. */
export async function open(t, address, viewport = { width: 400, height: 300 }) {
  const browser = await chromium.launch({ executablePath, args: ['--enable-unsafe-swiftshader'] });
  const page = await browser.newPage({ viewport }), errors = [];
  t.after(async () => {
    await browser.close();
    assert.deepEqual(errors, []);
  });
  page.on('pageerror', (error) => errors.push(error.stack)).setDefaultTimeout(120_000);
  // A busy machine may take longer than the 2 s after which a client takes UDP to be blocked.
  await page.addInitScript(() => {
    const { setTimeout, WebTransport } = globalThis;
    globalThis.setTimeout = (call, ms, ...rest) => setTimeout(call, ms === 2000 && globalThis.WebTransport === WebTransport ? 60_000 : ms, ...rest);
  });
  await page.goto(address);
  return page;
}

export function assertNear(got, want, slack = 1e-6) {
  assert(Math.hypot(...want.map((x, i) => x - got[i])) <= slack, `got ${got}, want ${want}`);
}
