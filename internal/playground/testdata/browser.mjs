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

async function restart() {
  const { teleports } = samples.at(-1).player;
  await page.keyboard.press('r');
  await until(() => samples.at(-1).player.teleports !== teleports);
}

const edit = (old, text) => writeFileSync(setFile, readFileSync(setFile, 'utf8').replace(old, text));
const graphSays = (text) => page.waitForSelector(`#height-graph[aria-label$="${text}"]`);

/** Perhaps presses a key, and waits until a jump of some height is shown. */
async function replays(height, key) {
  const from = samples.length;
  if (key) await page.keyboard.press(key);
  await until(() => samples.slice(from).some(({ player }) => Math.abs(player.height - 2.15 - height) < 0.2));
}

const near = (got, want) => assert(Math.abs(got - want) < 1, `got ${got}, want ${want}`);

const steps = {
  async 'a blue sky and an orange player are drawn'() {
    await page.goto(url);
    await shows('#mode', /^walking$/);
    await page.waitForFunction(() => {
      const view = document.getElementById('view'), pen = new OffscreenCanvas(100, 100).getContext('2d');
      pen.drawImage(view, 0, 0, 100, 100);
      const [sky, player] = [1, 56].map((y) => pen.getImageData(50, y, 1, 1).data);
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
    await shows('.rule', /^start_slide.*speed > 380200/);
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

  async 'the mouse and the right stick look, and the gamepad’s buttons jump and pause'() {
    // A browser with no window holds no pointer, so the page is told that it does.
    await page.evaluate(() => {
      Object.defineProperty(document, 'pointerLockElement', { configurable: true, value: document.getElementById('view') });
      document.pointerLockElement.dispatchEvent(new MouseEvent('mousemove', { movementX: 643 }));
      delete document.pointerLockElement;
    });
    await page.keyboard.down('w');
    await shows('#state div', /^velocity0, -600, 0$/);
    await page.keyboard.up('w');
    const holdPad = (axes, button) => page.evaluate(([axes, button]) => {
      navigator.getGamepads = () => [{ connected: true, axes, buttons: Array.from({ length: 16 }, (_, i) => ({ pressed: i === button, value: Number(i === button) })) }];
    }, [axes, button]);
    await holdPad([0, -1, -1, 0]);
    await shows('#state div', /^velocity-?\d+, [1-9]\d\d, 0$/);
    await holdPad([0, 0, 0, 0], 0);
    await until(() => samples.some(({ fired }) => fired.includes('jump')));
    for (const body of ['body.paused', 'body:not(.paused)']) {
      await holdPad([0, 0, 0, 0], 9);
      await page.waitForSelector(body, { state: 'attached' });
      await holdPad([0, 0, 0, 0]);
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    }
    await page.evaluate(() => delete navigator.getGamepads);
    await restart();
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

  async 'the part that blocks a rule is marked, and a press that fired nothing is kept'() {
    const good = readFileSync(setFile), dash = '.rule:has(b:text-is("dash"))';
    const parts = (kind) => page.locator(`${dash} .term.${kind}`).allTextContents();
    appendFileSync(setFile, 'vars: {stamina: 40}\nactions: {dash: {from: walking, when: "pressed.boost && !crouched && stamina >= 60"}}\n');
    await shows('.rule', /^dash.*stamina >= 6040/);
    await page.keyboard.press('f');
    await shows('#events .missed', /dash, on boost: `stamina >= 60` is false, where stamina = 40/);
    assert.deepEqual([await parts('blocks'), await parts('yes')], [['stamina >= 60'], ['!crouched']]);
    await pause();
    edit('>= 60', '>= 30');
    await shows('.rule .term.yes', /^stamina >= 30$/);
    assert.deepEqual(await parts('blocks'), ['pressed.boost']);
    edit('from: walking, when: "pressed.boost', 'from: falling, when: "pressed.boost');
    await shows('.rule', /^dashnot from walking/);
    writeFileSync(setFile, good);
    await page.waitForSelector(dash, { state: 'detached' });
    await page.keyboard.press('p');
    await restart();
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
    await shows('#notice', /footwork run ".*my takes.take-1\.yaml"$/);
  },

  async 'run and jump, pause, scrub back, edit, play: the same input goes higher, beside the old arc'() {
    edit('560}', '600}  # cm/s');
    await graphSays('rises 184, was 160');
    await page.keyboard.press('p');
    await restart();
    await page.keyboard.down('w');
    await shows('#speed', /^600$/);
    near(await jumpHeight(), 183.7);
    await pause();
    await page.keyboard.up('w');
    const { tick } = samples.findLast(({ fired }) => fired.includes('jump'));
    await page.waitForFunction((newest) => Number(document.getElementById('scrub').max) === newest, samples.at(-1).tick);
    await slide('#scrub', tick - 3);
    await page.waitForSelector(`#clock[title="tick ${tick - 3}"]`);
    edit('600}', '900}');
    await graphSays('rises 413, was 184');
    await replays(413.3, 'p');
    await graphSays('rises 413, was 184');
  },

  async 'a slider changes the looping take and is written back, and a key takes over'() {
    const was = readFileSync(setFile, 'utf8');
    await replays(413.3, 'l');
    await slide('[type=range][aria-label="settings.jump_z_velocity"]', 560);
    await graphSays('rises 160, was 413');
    await replays(160);
    await page.locator('#search').pressSequentially('step h');
    await shows('#number-list', /^max_step_height/);
    await page.$eval('[type=number][aria-label="settings.max_step_height"]', (box) => { box.focus(); box.select(); });
    await page.keyboard.type('30\n');
    await shows('.number.changed', /^max_step_height$/);
    await press('#write');
    await page.waitForSelector('#unwritten', { state: 'hidden' });
    assert.equal(readFileSync(setFile, 'utf8'), was.replace('900}', '560}').replace('{jump_z', '{max_step_height: 30, jump_z'));
    await page.waitForSelector('#loop[aria-pressed=true]');
    await page.keyboard.press('a');
    await page.waitForSelector('#loop[aria-pressed=false]');
  },

  async 'Space presses a focused button, and does not jump'() {
    await restart();
    const from = samples.length;
    await page.focus('#pause');
    await page.keyboard.press('Space');
    await page.waitForSelector('body.paused', { state: 'attached' });
    await page.evaluate(() => document.activeElement.blur());
    assert(!samples.slice(from).some(({ fired }) => fired.includes('jump')));
  },

  async 'latency brings the server’s ghost, and a shove a correction'() {
    await page.keyboard.press('r');
    await page.keyboard.press('p');
    await slide('#rtt', 200);
    await shows('#server-row', /away/);
    near(await jumpHeight(), 560 ** 2 / 2 / 980);
    await press('#network summary');
    await shows('#traffic div', /^corrections0$/);
    await press('#shove');
    await shows('#traffic div', /^corrections[1-9]/);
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
