// Plays examples/browser by its keys. With FOOTWORK_SCREENSHOTS naming a folder, it leaves pictures there.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { needsBrowser, open, program, start } from './harness.js';

const mannequin = join(process.env.FOOTWORK_SHARED ?? '', 'models/mannequin.glb'), pictures = process.env.FOOTWORK_SCREENSHOTS;
const sample = program('examples/browser');

/** Opens the page and stops its loop, since drawing without a GPU is slow. The test steps it, and draws where it looks. */
async function openSample(t, ...flags) {
  const page = await open(t, await start(t, sample, '-listen', '127.0.0.1:0', ...flags), pictures && { width: 1280, height: 720 });
  const takeOver = () => page.evaluate(async () => {
    const game = globalThis.game = await import('/main.js');
    game.stage.renderer.setAnimationLoop(null);
    globalThis.hero = () => game.world.player ?? game.world.characters[0];
    globalThis.body = () => game.stage.actors.get(globalThis.hero()).body;
  });
  await takeOver();
  async function hold(keys, frames) {
    for (const key of keys) await page.keyboard.down(key);
    await page.evaluate((frames) => { while (frames--) globalThis.game.step(1 / 60); }, frames);
    for (const key of keys) await page.keyboard.up(key);
  }
  async function look(name, yaw) {
    const seen = await page.evaluate(([yaw, draws]) => {
      const { game: { stage, controls, world }, hero, body } = globalThis, { weights, motions } = body().blend;
      stage.update(0, hero(), { ...controls, yaw });
      if (draws) stage.draw();
      const crate = world.pieces.find(({ name }) => name === 'big_crate').position[2];
      return { mode: hero().mode, motion: motions.find((motion) => weights[motion] > 0.7), clip: body().clip, crate, drawn: stage.renderer.info.render.triangles };
    }, [yaw, Boolean(pictures) || name.endsWith('pushing')]);
    if (pictures) await page.screenshot({ path: join(pictures, `${name}.png`) });
    return seen;
  }
  return { page, takeOver, hold, look };
}

async function runJumpPushAndSwim({ hold, look }, prefix, clips = []) {
  async function sees(name, yaw, mode, motion) {
    const seen = await look(prefix + name, yaw);
    assert.deepEqual([seen.mode, seen.motion, seen.clip], [mode, motion, clips.shift()], name);
    return seen;
  }
  await hold([], 30);
  await sees('standing', 0, 'walking', 'idle');
  await hold(['KeyW'], 40);
  await sees('running', 50, 'walking', 'run');
  await hold(['KeyW'], 150);
  const { crate, drawn } = await sees('pushing', 70, 'walking', 'push');
  assert(crate < -6.5 && drawn > 1000, `the crate is at ${crate}, and ${drawn} triangles were drawn`);
  await hold(['KeyA'], 25);
  await hold(['KeyA', 'Space'], 20);
  await sees('jumping', -20, 'falling', 'fall');
  await hold([], 240);
  await sees('treading', -60, 'swimming', 'tread');
  await hold(['KeyW'], 50);
  await sees('swimming', -10, 'swimming', 'swim');
}

test("the sample blends a model's clips", { skip: needsBrowser.skip || !existsSync(mannequin) && 'it needs FOOTWORK_SHARED' }, async (t) => {
  await runJumpPushAndSwim(await openSample(t, '-model', mannequin), '', ['Idle_Loop', 'Jog_Fwd_Loop', 'Push_Loop', 'Jump_Loop', 'Swim_Idle_Loop', 'Swim_Fwd_Loop']);
});

test('the sample draws a simple figure, offline and among other players', needsBrowser, async (t) => {
  const game = await openSample(t), { page } = game, token = 'a-token-for-the-sample';
  await runJumpPushAndSwim(game, 'figure-');

  const server = await start(t, program('cmd/footwork'), 'serve', 'examples/browser/page/hero.yaml', '--level', 'examples/browser/page/level.yaml',
    '--listen', '127.0.0.1:0', '--token', token);
  const shows = (pattern) => page.waitForFunction((source) => {
    globalThis.game.step(1 / 60);
    return new RegExp(source).test(document.querySelector('header').innerText);
  }, pattern.source, { polling: 16 });
  async function joinWith(token) {
    await page.fill('[name=server]', server);
    await page.fill('[name=token]', token);
    await page.evaluate(() => document.forms[0].requestSubmit());
  }
  await joinWith('wrong');
  await shows(/Offline[^]*token is missing or wrong/);
  await joinWith(token);
  await shows(/Over webtransport · walking · 1 in view/);
  const id = await page.evaluate(() => globalThis.hero().id);
  await page.reload();
  await game.takeOver();
  await joinWith(token);
  await page.evaluate(async ([server, ticket]) => {
    globalThis.friend = await (await (await import('@footwork-go/footwork')).load()).connect(server, { ticket });
  }, [server, token]);
  await shows(/walking · 2 in view/);
  assert.deepEqual(await page.evaluate(() => [globalThis.hero().id, globalThis.game.stage.actors.size]), [id, 2], 'a reload keeps the character');
  await game.look('online', 0);
});
