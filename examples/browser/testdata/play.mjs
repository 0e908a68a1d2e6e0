// Plays the page over each transport. It waits for what the page shows, and never for time to pass.

import assert from 'node:assert/strict';
import { createRequire } from 'node:module';

const [playwright, executablePath, site, server, token] = process.argv.slice(2);
const browser = await createRequire(import.meta.url)(playwright).chromium.launch({ executablePath });
const complaints = [];

async function shows(page, pattern) {
  await page.waitForFunction((source) => new RegExp(source).test(document.querySelector('output').value), pattern.source, { polling: 'raf' })
    .catch(async () => assert.fail(`want ${pattern}, but the page says: ${await page.textContent('output')}`));
}

async function join(page, transport, token, address = server) {
  await page.fill('[name=server]', address);
  await page.fill('[name=token]', token);
  await page.selectOption('select', transport);
  await page.click('button');
}

async function read(page) {
  const [y, confirmed, ahead, corrections] = (await page.textContent('output'))
    .match(/, (\S+), .*tick (\d+) \+ (\d+).*corrections (\d+)/).slice(1).map(Number);
  return { y, tick: confirmed + ahead, corrections };
}

// Makes a running jump, and waits until the server has confirmed all of it.
async function jumpsUncorrected(page, key) {
  const before = await read(page);
  const confirmed = async (ticksMore) => page.waitForFunction(
    (tick) => document.querySelector('output').value.match(/tick (\d+)/)[1] > tick, (await read(page)).tick + ticksMore);
  await page.keyboard.down(key);
  await page.keyboard.down('Space');
  await confirmed(15);
  await page.keyboard.up('Space');
  await page.keyboard.up(key);
  await confirmed(60);
  const after = await read(page);
  return after.corrections === before.corrections && Math.abs(after.y - before.y) > 50;
}

// Runs in the page. It makes datagrams as Safari has them, notes each connection, and lets the test hide the tab.
function standIns() {
  const datagrams = globalThis.WebTransportDatagramDuplexStream.prototype;
  datagrams.createWritable ??= Object.getOwnPropertyDescriptor(datagrams, 'writable').get;
  delete datagrams.writable;
  globalThis.connections = [];
  for (const name of ['WebSocket', 'WebTransport']) {
    globalThis[name] = new Proxy(globalThis[name], {
      construct(Type, args) {
        globalThis.connections.push({ url: args[0], link: new Type(...args) });
        return globalThis.connections.at(-1).link;
      },
    });
  }
  globalThis.hide = () => {
    Object.defineProperty(document, 'hidden', { value: true });
    globalThis.requestAnimationFrame = () => 0;
  };
}

// Waits until the server has confirmed half a second more, on the given connection.
async function playsOn(page, connections) {
  await page.waitForFunction((count) => globalThis.connections.length === count, connections, { polling: 20 });
  const from = await page.waitForFunction(() => Number(document.querySelector('output').value.match(/tick (\d+)/)?.[1]), null, { polling: 20 });
  await page.waitForFunction((tick) => document.querySelector('output').value.match(/tick (\d+)/)?.[1] > tick + 30, from, { polling: 20 });
}

for (const transport of ['WebTransport', 'WebSocket']) {
  const page = await browser.newPage({ viewport: { width: 900, height: 560 } });
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => complaints.push(error.stack));
  await page.addInitScript(standIns);
  await page.goto(site);
  const keys = new Set();
  page.on('request', (request) => keys.add(request.headers()['footwork-session']));
  await join(page, transport, 'wrong', server.replace('127.0.0.1', 'localhost')); // to the page, another server
  await shows(page, /token is missing or wrong/);
  await join(page, transport, token);
  await shows(page, /^walking at -?\d+, -?\d+, \d+ · .* [1-9]\d* predicted · bodies 1/);
  // Wasm and the server agree to the bit, on a body that swings too. A busy machine makes inputs late, so it may take a few tries to show.
  for (let tries = 1; !await jumpsUncorrected(page, tries % 2 ? 'KeyW' : 'KeyS'); tries++) assert(tries < 30, 'every jump was corrected');
  console.log(`${transport}: ${await page.textContent('output')}`);
  if (process.env.FOOTWORK_SCREENSHOT) await page.screenshot({ path: process.env.FOOTWORK_SCREENSHOT });
  const before = await read(page);
  await page.evaluate(() => globalThis.connections[0].link.close());
  await playsOn(page, 2);
  await page.evaluate(() => globalThis.hide());
  await playsOn(page, 2);
  assert.equal((await read(page)).y, before.y, 'it came back elsewhere');
  for (const url of await page.evaluate(() => globalThis.connections.map(({ url }) => url))) assert(!url.includes(token), url);
  assert.equal([...keys].filter(Boolean).length, 2, 'each server must have a session key of its own');
  await page.close();
}
await browser.close();
assert.deepEqual(complaints, []);
