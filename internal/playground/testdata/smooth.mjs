// Feeds the page's playback and camera with ticks that arrive unevenly, on a clock of its own.

import assert from 'node:assert/strict';
import { Camera } from '../page/camera.js';
import { Playback } from '../page/playback.js';

const rate = 60, speed = 600, riser = 40, stepTick = 150;

function frameAt(tick) {
  const stepped = tick >= stepTick ? riser : 0, rotation = [0, 0, 0, 1];
  const player = { feet: [speed * tick / rate, 0, stepped], rotation, centre: [speed * tick / rate, 0, stepped + 88], half: [34, 34, 88], halfHeight: 88, drop: 0, teleports: 0 };
  return { sample: { tick }, player, others: [], platforms: [], view: rotation, lift: 64, stepped };
}

for (const hz of [30, 60, 75, 144, 240]) {
  const playback = new Playback(), camera = new Camera();
  const arrival = (tick) => tick / rate + 0.008 * ((tick * 7919) % 13) / 13;
  let tick = 0, last;
  for (let n = 1; n < 4 * hz; n++) {
    const now = n / hz;
    for (; arrival(tick) <= now; tick++) playback.add(frameAt(tick), { oldest: 0, newest: tick, paused: false, timeScale: 1 }, arrival(tick));
    const frame = playback.advance(now, 1 / hz, rate), { eye } = camera.follow(frame, 500, 1 / hz);
    if (now > 1) {
      const seen = (eye[0] - last[0]) * hz, rising = (eye[2] - last[2]) * hz, behind = now - frame.player.feet[0] / speed;
      assert(Math.abs(seen / speed - 1) < 0.02, `${hz} Hz, ${now} s: the picture moves at ${seen} cm/s`);
      assert(rising > -1e-6 && rising < 12 * riser, `${hz} Hz, ${now} s: the camera rises at ${rising} cm/s`);
      assert(behind < 2 / rate, `${hz} Hz, ${now} s: the picture is ${behind} s behind`);
    }
    last = eye;
  }
}
