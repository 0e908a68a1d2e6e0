// Plays against test/server, in Node or in a page. It waits for what the client shows, and never for time to pass.

const patience = 60_000;

function expect(truth, what) {
  if (!truth) throw new Error(`expected that ${what}`);
}

const failureOf = (promise) => promise.then(() => ({}), (error) => error);

export async function playOnline(footwork, url, { transport, over = transport, swaps }) {
  const clients = [], heard = [], tag = crypto.randomUUID();
  async function until(condition, updates = true) {
    for (const start = Date.now(); !condition();) {
      expect(Date.now() - start < patience, condition);
      await new Promise((resolve) => setTimeout(resolve, 8));
      for (const client of clients) if (updates && !client.error) client.update();
    }
  }
  const join = async (name, hooks) => clients[clients.push(await footwork.connect(url, { ticket: `ticket-${name}${tag}`, transport, ...hooks })) - 1];

  const refusal = await failureOf(footwork.connect(url, { ticket: 'forged', transport }));
  expect(refusal.kind === 'refused' && /token/.test(refusal.message), `a wrong ticket is refused, and not ${refusal}`);

  let ending;
  const ann = await join('ann', {
    onConnect: () => heard.push('connected'), onMessage: (message) => heard.push(new TextDecoder().decode(message)), onClose: (error) => { ending = error; },
  });
  expect(ann.transport === over, `it is over ${over}, and not ${ann.transport}`);
  const long = 'é'.repeat(20_000);
  ann.send(long);
  await until(() => heard.length === 3 && ann.player);
  expect(heard.join() === `connected,hello ann${tag},${long}`, 'messages come whole, after onConnect');

  // Wasm and the server agree to the bit, on a body that swings too. A busy machine makes inputs late, so it may take a few tries to show.
  const { player } = ann, { id } = player;
  for (let tries = 1; ; tries++) {
    const { corrections } = ann.stats, from = player.position[2];
    player.move([0, 0, tries % 2 ? 0.7 : -0.7]);
    let frames = 0; // it presses again and again, since a long frame may hide a whole jump
    await until(() => { player.hold('jump', frames++ % 16 < 8); return !player.grounded; });
    player.hold('jump', false);
    await until(() => player.grounded);
    player.move([0, 0, 0]);
    await until(() => Math.hypot(...player.velocity) === 0);
    for (let count = heard.length, trips = 0; trips < 8; trips++, count++) await (ann.send('ping'), until(() => heard.length > count));
    if (ann.stats.corrections === corrections && Math.abs(player.position[2] - from) > 0.3) break;
    expect(tries < 30, 'some jump is not corrected');
  }
  expect(ann.pieces.some(({ name, kind }) => name === 'swing' && kind === 'body'), 'it has the level');
  let forbidden;
  try { player.teleport([0, 9, 0]); } catch (error) { forbidden = error; }
  expect(forbidden?.kind === 'unsupported', 'a client cannot teleport');

  const bob = await join('bob'), apart = (a, b) => a && Math.hypot(...a.feet.map((x, i) => x - b.feet[i]));
  await until(() => bob.player && apart(bob.character(id), player) < 0.05 && apart(ann.character(bob.player.id), bob.player) < 0.05);
  bob.close();
  await until(() => heard.includes(`goodbye bob${tag}`));

  const place = { feet: [...player.feet] };
  heard.length = 0;
  ann.reconnect();
  expect(!ann.connected && !ann.send('lost'), 'it is away');
  await until(() => heard.length === 2, false); // with no updates, as in a hidden tab
  // A frame's calls work all through a drop, and so before the new connection has had the server's state.
  const { fw } = ann.core, restart = fw.fw_client_restart, frames = [];
  const frame = async () => [player.hold('jump', true), player.hold('jump', false), player.hash, ann.characters.map((seen) => seen.animation())];
  fw.fw_client_restart = (handle) => {
    const result = restart(handle);
    frames.push(failureOf(frame()));
    return result;
  };
  ann.reconnect();
  await until(() => ann.connected);
  fw.fw_client_restart = restart;
  const failure = await frames[0];
  expect(!failure.message, `it can be steered and drawn while it is away, and not ${failure}`);
  expect(ann.player === player && apart(place, player) < 0.05, 'it comes back to the same character');

  if (swaps) {
    ann.send('swap');
    await until(() => ann.connected && ann.player?.buttons.includes('cover'));
    expect(ann.player.id === id, 'it has fetched the added set');
  }
  ann.send('kick');
  await until(() => ending, false);
  expect(/as you wish/.test(ending.message) && ann.error === ending, `it is told why, and not ${ending}`);
  ann.close();
}
