// Joins the parts of the page, and draws it.

import { Camera } from './camera.js';
import { Debugger } from './debugger.js';
import { find } from './dom.js';
import { drawGraphs } from './graphs.js';
import { Input } from './input.js';
import { distance } from './maths.js';
import { NumberPanel } from './numbers.js';
import { layers, showSigns, strokes } from './overlay.js';
import { colours } from './palette.js';
import { Panels, showProblem } from './panels.js';
import { Playback } from './playback.js';
import { connect } from './protocol.js';
import { Renderer } from './renderer.js';
import { Timeline } from './timeline.js';

/** @import { Frame, Message, Scene } from './protocol.js' */
/** @import { Actor } from './renderer.js' */

/** The panels are rewritten this often, in seconds. Faster could not be read. */
const panelPeriod = 1 / 20;
/** After a longer pause, in seconds, the camera does not turn by all of it. */
const longestFrame = 0.25;

addEventListener('error', ({ error, message }) => showProblem('The page cannot go on', error?.message ?? message));

const view = find('view', HTMLCanvasElement);
const renderer = new Renderer(view), camera = new Camera(), playback = new Playback();
view.addEventListener('webglcontextlost', (event) => event.preventDefault());
view.addEventListener('webglcontextrestored', () => location.reload());

/** @type {Scene | undefined} The scene whose vertices come next. */
let pendingScene;
/** @type {Debugger | undefined} */
let inspector;

const send = connect({
  message: receive,
  vertices: (vertices) => pendingScene && renderer.load(pendingScene, vertices),
  lost: (replaced) => (replaced
    ? showProblem('The playground is open in another tab', 'Reload this one to bring it back.')
    : showProblem('footwork play has stopped', 'Start it again. With the same --port, this page carries on by itself.')),
});
const timeline = new Timeline(playback, send);
const input = new Input(view, camera, send, {
  KeyP: () => timeline.toggle(),
  Comma: () => timeline.step(-1),
  Period: () => timeline.step(1),
  KeyR: () => panels.go(0),
  BracketLeft: () => panels.go(-1),
  BracketRight: () => panels.go(1),
  KeyG: () => send({ do: 'resetGhost' }),
  Slash: () => panels.toggleRagdoll(),
  KeyL: () => send({ do: 'loop' }),
  KeyI: () => send({ do: 'startTake' }),
  KeyK: () => panels.toggleLayer('collision'),
  KeyH: () => document.body.classList.toggle('bare'),
});
/** @type {Panels} */
const panels = new Panels(input, send);
const numberPanel = new NumberPanel(send);

/** @param {Message} message */
function receive({ scene, set, numbers, history, before, frame, status, spawned, problem, notice }) {
  if (scene) panels.useScene((pendingScene = scene));
  if (set) {
    inspector = new Debugger(set, send);
    input.useButtons(set.buttons);
    panels.useSet(set);
  }
  if (numbers) numberPanel.use(numbers);
  if (history) playback.replace(history);
  if (history && status) panels.useLink(status.link);
  if (before) playback.before = before;
  if (spawned) {
    camera.face(spawned.yaw);
    panels.selectPlace(spawned.place);
  }
  if (frame && status) playback.add(frame, status, performance.now() / 1000);
  if (problem) showProblem(problem.title, problem.text);
  if (notice) panels.notify(notice);
}

/** @type {(frame: Frame) => Actor[]} */
function actors({ player, ghost, server, before, others, debug: { ahead } }) {
  return [
    { character: player, colour: colours.player, ghostly: false },
    ...(ghost && layers.ghost ? [{ character: ghost, colour: colours.ghost, ghostly: true }] : []),
    ...(server ? [{ character: server, colour: colours.server, ghostly: true }] : []),
    ...(before && layers.before && distance(before.feet, player.feet) > 1 ? [{ character: before, colour: colours.before, ghostly: true }] : []),
    ...others.map((character) => ({ character, colour: colours.other, ghostly: false })),
    ...(ahead && layers.prediction ? [{ character: ahead, colour: colours.ahead, ghostly: true, faint: true }] : []),
  ];
}

let drawnAt = 0, writtenAt = 0;

/** @param {number} milliseconds */
function draw(milliseconds) {
  const now = milliseconds / 1000, dt = now - drawnAt, { scene } = renderer;
  drawnAt = now;
  input.poll(Math.min(dt, longestFrame));
  const frame = inspector && playback.advance(now, dt, inspector.set.rate);
  if (scene && inspector && frame) {
    const { set } = inspector, { samples, status, before } = playback;
    renderer.draw(frame, camera.follow(frame, status.boom, dt), actors(frame), strokes(scene, frame, samples, before), frame.sample.tick / set.rate, layers.collision);
    showSigns(scene, frame, status.signs, renderer);
    drawGraphs(playback, frame.sample, set.rate);
    send({ do: 'drawn', value: status.played });
    if (now - writtenAt > panelPeriod) {
      writtenAt = now;
      inspector.show(frame, samples);
      panels.show(frame);
      timeline.show(set, frame.sample);
    }
  }
  requestAnimationFrame(draw);
}
requestAnimationFrame(draw);
