// A C# client and a browser join one Go server. .ci/native runs this with the server and the C# tests as arguments.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { test } from 'node:test';

import { assertNear, open, serve, start } from '../../js/test/harness.js';

const [footwork, npmPackage, ...csharp] = process.argv.slice(2);

/** In the page, does what Guest.cs does. */
async function run(way) {
  const { client } = globalThis, began = performance.now();
  for (let time = 0; time < 2.5 || !client.player; time = (performance.now() - began) / 1000) {
    client.player?.move([time < 1 ? way : 0, 0, 0]);
    client.player?.hold('jump', time < 0.3 && way !== 0);
    await new Promise((resolve) => setTimeout(resolve, 4));
  }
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
  const reports = (way) => Promise.all([page.evaluate(run, way), lines.next().then(({ value }) => JSON.parse(value))]);

  // An input that a busy machine makes late is rightly corrected, so such a round is played again.
  for (let before = await reports(0), way = 1; ; way = -way) {
    guest.stdin.write(`${-way}\n`); // Unity's X is the other way
    const after = await reports(way), [inBrowser, inCSharp] = after;
    const corrected = after.filter((now, i) => now.corrections > before[i].corrections);
    assert(corrected.every((now) => now.lateInputs > 0), `a client was corrected with no late input: ${JSON.stringify(after)}`);
    if (corrected.length === 0 && before[0].feet.length === 2) {
      t.diagnostic(JSON.stringify(after));
      assert.deepEqual([inBrowser.feet.length, inCSharp.feet.length], [2, 2]);
      inCSharp.feet.forEach(([x, y, z], i) => {
        assertNear(inBrowser.feet[i], [-x, y, z], 0.02);
        assert((inBrowser.feet[i][0] - before[0].feet[i][0]) * way > 1, 'each has run');
      });
      return;
    }
    before = after;
  }
});
