// Uses the page as a designer would. It waits for what the page shows, and never for time to pass.

import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const [playwright, executablePath, url, setFile] = process.argv.slice(2);
const { chromium } = createRequire(import.meta.url)(playwright);
const browser = await chromium.launch({ executablePath, args: ['--enable-unsafe-swiftshader'] });
// Few pixels, since they may be drawn in software.
const page = await browser.newPage({ viewport: { width: 1024, height: 600 }, deviceScaleFactor: 0.25 });
page.setDefaultTimeout(90_000);

const complaints = [];
page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
page.on('pageerror', (error) => complaints.push(error.stack));
page.on('dialog', (dialog) => complaints.push(`a script ran: ${dialog.message()}`) && dialog.dismiss());
page.on('request', (request) => request.url().startsWith(url) || complaints.push(`it fetched ${request.url()}`));

// Every tick that the page was sent, since it may draw only a few of them.
const samples = [];
page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => {
  const { frame } = typeof payload === 'string' ? JSON.parse(payload) : {};
  if (frame) samples.push(frame.sample);
}));

// A notice may have come and gone by the time that a busy machine looks.
const shows = (selector, text) => page.waitForFunction(
  ([selector, pattern]) => [...document.querySelectorAll(selector)].some((e) => (e.id === 'notice' || e.checkVisibility()) && new RegExp(pattern).test(e.textContent)),
  [selector, text.source], { polling: 100 });
const press = (selector) => page.dispatchEvent(selector, 'click');
const slide = (selector, value) => page.$eval(selector, (slider, value) => {
  slider.value = value ?? slider.max - 20;
  slider.dispatchEvent(new Event('input'));
}, value);

async function until(condition) {
  for (const giveUp = Date.now() + 90_000; !condition(); await page.evaluate(() => new Promise(requestAnimationFrame))) {
    assert(Date.now() < giveUp, `never came true: ${condition}`);
  }
}

async function pause() {
  await page.keyboard.press('p');
  await page.waitForSelector('body.paused', { state: 'attached' });
}

async function jumpHeight() {
  const floor = samples.at(-1).player.height, from = samples.length;
  await page.keyboard.press('Space');
  await until(() => samples.slice(from).some(({ events }) => events.some(({ kind }) => kind === 'landed')));
  return Math.max(...samples.slice(from).map(({ player }) => player.height)) - floor;
}

const near = (got, want) => assert(Math.abs(got - want) < 1, `got ${got}, want ${want}`);

const steps = {
  async 'a blue sky and an orange player are drawn'() {
    await page.goto(url);
    await shows('#mode', /^walking$/);
    await page.waitForFunction(() => {
      const view = document.getElementById('view'), pen = new OffscreenCanvas(100, 100).getContext('2d');
      pen.drawImage(view, 0, 0, 100, 100);
      const [sky, player] = [1, 62].map((y) => pen.getImageData(50, y, 1, 1).data);
      return sky[2] > sky[0] + 20 && player[0] > player[2] + 100;
    });
  },

  async 'keys move the character, by the set’s own button too'() {
    await page.selectOption('#places', { label: 'far side' }, { force: true });
    await shows('#state div', /^position0, 5000,/);
    await shows('#keys div', /^boostF/);
    await page.keyboard.down('f');
    await page.keyboard.down('w');
    await shows('#state div', /^velocity200, 0, 0$/);
    await shows('#active', /boosted/);
    await shows('.rule', /^start_slide.*speed200 > 380/);
    await page.keyboard.up('w');
    await shows('#speed', /^0$/);
  },

  async 'a gamepad moves it'() {
    await page.evaluate(() => (navigator.getGamepads = () => [{ connected: true, axes: [-1, 0, 0, 0], buttons: [] }]));
    await shows('#state div', /^velocity0, 200, 0$/);
    await shows('#keys div', /^boostX$/);
    await page.evaluate(() => delete navigator.getGamepads);
    await page.keyboard.up('f');
    await page.keyboard.press('r');
    await shows('#speed', /^0$/);
  },

  async 'an edit changes the jump height, and leaves the character where it was'() {
    near(await jumpHeight(), 420 ** 2 / 2 / 980);
    const [x, y] = samples.at(-1).player.feet;
    appendFileSync(setFile, 'settings: {jump_z_velocity: 560}\n');
    await shows('#notice', /^Applied/);
    near(await jumpHeight(), 560 ** 2 / 2 / 980);
    assert.deepEqual(samples.at(-1).player.feet.slice(0, 2), [x, y]);
  },

  async 'a broken edit shows its line, while the last good set plays on'() {
    const good = readFileSync(setFile);
    appendFileSync(setFile, 'vars: {a: {start: "<img src=x onerror=alert(1)>"}}\n');
    await shows('#problem', /hero\.yaml:5:/);
    near(await jumpHeight(), 560 ** 2 / 2 / 980);
    writeFileSync(setFile, good);
    await page.waitForSelector('#problem', { state: 'hidden' });
  },

  async 'names stay text'() {
    const name = '<script>alert(1)</script>';
    appendFileSync(setFile, `name: "${name}"\nmodes: {"${name}": {type: flying}}\ntransitions: {lift_off: {to: "${name}", when: input.walk}}\n`);
    await shows('#set', /^<script>alert\(1\)<\/script>$/);
    await shows('.rule', /^lift_off→ <script>/);
    await page.keyboard.press('x');
    await shows('#mode', /^<script>alert\(1\)<\/script>$/);
    assert.equal(await page.locator('body script, body img:not([src="icon.svg"])').count(), 0);
    await page.keyboard.press('r');
    await shows('#mode', /^walking$/);
  },

  async 'pausing, stepping and scrubbing'() {
    await pause();
    const shown = (tick) => page.waitForSelector(`#clock[title="tick ${tick}"]`), { tick } = samples.at(-1);
    await page.keyboard.press('.');
    await shown(tick + 1);
    await slide('#scrub');
    await shown(tick - 19);
    await press('#back');
    await shown(tick - 20);
    await slide('#scrub', tick + 1);
    await page.keyboard.press('p');
  },

  async 'a scenario is saved'() {
    await page.keyboard.press('r');
    await page.keyboard.down('w');
    await jumpHeight();
    await pause();
    await page.keyboard.up('w');
    await press('#save');
    await shows('#notice', /footwork run .*take-1\.yaml$/);
  },

  async 'latency brings the server’s ghost'() {
    await page.keyboard.press('r');
    await page.keyboard.press('p');
    await slide('#rtt', 200);
    await shows('#server-row', /away/);
    near(await jumpHeight(), 560 ** 2 / 2 / 980);
  },
};

try {
  for (const [name, step] of Object.entries(steps)) {
    console.log(`${(performance.now() / 1000).toFixed(0)} s: ${name}`);
    await step();
    assert.deepEqual(complaints, []);
  }
} finally {
  console.log(complaints.join('\n'));
  await browser.close();
}
