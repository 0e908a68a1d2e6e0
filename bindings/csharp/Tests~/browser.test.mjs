// A C# client and a browser join one Go server. .ci/native runs this with the server and the C# tests as arguments.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { test } from 'node:test';

import { open, serve, start } from '../../js/test/harness.js';

const [footwork, npmPackage, ...csharp] = process.argv.slice(2);

/** In the page, does what Guest.cs does. */
async function run(way) {
  const { client } = globalThis;
  async function until(holds) {
    do await new Promise((resolve) => setTimeout(resolve, 4)); while (!holds());
  }
  await until(() => client.player);
  const { player } = client, from = player.feet[0];
  player.move([way, 0, 0]);
  player.hold('jump', way !== 0);
  await until(() => way === 0 || (player.feet[0] - from) * way > 3);
  player.move([0, 0, 0]);
  player.hold('jump', false);
  await until(() => player.grounded && Math.hypot(...player.velocity) === 0);
  const { corrections, lateInputs } = client.stats;
  return { corrections, lateInputs, feet: [...client.characters].map((character) => [...character.feet]) };
}

test('C# and a browser see each other, and are not corrected while they keep apart', { timeout: 240_000 }, async (t) => {
  const page = await open(t, await serve(t, npmPackage));
  const url = await start(t, footwork, 'serve', 'parkour', '--level', 'bindings/csharp/Tests~/floor.yaml', '--listen', '127.0.0.1:0');
  await page.evaluate(async (url) => {
    globalThis.client = await (await (await import('/src/index.js')).load()).connect(url);
    setInterval(() => globalThis.client.update(), 4);
  }, url);
  const guest = spawn(csharp[0], [...csharp.slice(1), 'join', url], { stdio: ['pipe', 'pipe', 'inherit'] });
  t.after(() => guest.kill());
  const lines = createInterface({ input: guest.stdout })[Symbol.asyncIterator]();
  const reports = (way) => {
    guest.stdin.write(`${-way}\n`); // Unity's X is the other way
    return Promise.all([page.evaluate(run, way), lines.next().then(({ value }) => JSON.parse(value))]);
  };
  const agree = ([inBrowser, inCSharp]) => inBrowser.feet.length === 2 && inCSharp.feet.length === 2 &&
    inCSharp.feet.every(([x, y, z], i) => Math.hypot(...[-x, y, z].map((got, axis) => got - inBrowser.feet[i][axis])) <= 0.02);
  /** Both run, and then stand until each sees both where the other does. */
  async function round(way) {
    let seen = await reports(way);
    for (const giveUp = Date.now() + 60_000; !agree(seen); seen = await reports(0)) assert(Date.now() < giveUp, `they see ${JSON.stringify(seen)}`);
    return seen;
  }

  // An input that a busy machine makes late is rightly corrected, so such a round is played again.
  for (let before = await round(0), way = 1; ; way = -way) {
    const after = await round(way), corrected = after.filter((now, i) => now.corrections > before[i].corrections);
    assert(corrected.every((now) => now.lateInputs > 0), `a client was corrected with no late input: ${JSON.stringify(after)}`);
    if (corrected.length === 0) {
      t.diagnostic(JSON.stringify(after));
      after[0].feet.forEach(([x], i) => assert((x - before[0].feet[i][0]) * way > 1, 'each has run'));
      return;
    }
    before = after;
  }
});
