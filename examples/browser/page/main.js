// Plays offline until the player joins a server. On each frame it steers the player, updates the world and draws it.

import { Client, FootworkError, load } from '@footwork-go/footwork';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

import { Controls } from './controls.js';
import { Stage } from './stage.js';

/** @param {string} selector */
const find = (selector) => /** @type {HTMLButtonElement} */ (document.querySelector(selector));
const form = document.forms[0], button = find('button'), status = find('output'), alert = find('[role=alert]');
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
/** @param {Error} error */
const complain = (error) => { alert.textContent = error.message; };
addEventListener('error', ({ error }) => complain(error));

/** @param {string} name */
const download = async (name) => (await fetch(name)).arrayBuffer();
const [footwork, heroFile, levelFile, yardFile, modelFile] = await Promise.all([
  load(), download('hero.yaml'), download('level.yaml'), download('yard.gltf'), download('model.glb'),
]);
const files = { 'hero.yaml': heroFile, 'level.yaml': levelFile, 'yard.gltf': yardFile };
const sim = footwork.createSim({ level: footwork.loadLevel('level.yaml', files) });
const hero = sim.join(footwork.loadSet('hero.yaml', files));

const loader = new GLTFLoader(), yard = await loader.parseAsync(yardFile, '');
const model = modelFile.byteLength === 0 ? undefined : await loader.parseAsync(modelFile, '')
  .catch((error) => void complain(new Error(`The model does not load; give a .glb file that is not compressed. ${error.message}`)));

export const stage = new Stage(canvas, yard.scene, model), controls = new Controls(canvas);

/** @type {typeof sim | Client} */
export let world = sim;

/** @param {typeof sim | Client} next */
function enter(next) {
  if (world instanceof Client) world.close();
  stage.show(world = next);
  button.textContent = next === sim ? 'Join' : 'Leave';
}

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  /** @type {HTMLElement} */ (document.activeElement).blur();
  alert.textContent = '';
  if (world !== sim) return enter(sim);
  const { server, token, transport } = /** @type {Record<string, any>} */ (Object.fromEntries(new FormData(form)));
  button.disabled = true;
  await footwork.connect(server, {
    ticket: token, transport: transport || undefined, storage: sessionStorage,
    onClose: (error) => { complain(error); enter(sim); },
  }).then(enter, complain);
  button.disabled = false;
});

function describe() {
  if (!(world instanceof Client)) return `Offline · ${hero.mode}`;
  if (!world.connected) return 'Connecting again…';
  const { transport, player, characters, stats } = world;
  return `Over ${transport} · ${player?.mode ?? 'watching'} · ${characters.length} in view`
    + ` · round trip ${Math.round(1000 * stats.roundTrip)} ms · corrections ${stats.corrections} · late inputs ${stats.lateInputs}`;
}

/** @param {number} elapsed In seconds. */
export function step(elapsed) {
  const player = () => world instanceof Client ? world.player : hero;
  try {
    controls.steer(player());
    world.update(elapsed);
  } catch (error) {
    if (!(error instanceof FootworkError) || error.kind !== 'disconnected' && error.kind !== 'refused') throw error; // else onClose has told of it
  }
  if (hero.position[1] < -30) hero.respawn();
  stage.update(elapsed, player(), controls);
  status.value = describe();
}

let last = 0;
enter(sim);
button.disabled = false;
stage.renderer.setAnimationLoop((now) => {
  step(Math.min((now - last) / 1000, 0.25));
  last = now;
  stage.draw();
});
