// Footwork's side, through the public API of the npm package.

import { load } from '../../bindings/js/src/index.js';

/** @param {import('./crowd.js').Work} work @param {string} setText @returns {Promise<import('./crowd.js').Side>} */
export async function start({ corners, spawns }, setText) {
  const footwork = await load(), set = footwork.loadSet('set.yaml', { 'set.yaml': setText });
  const sim = footwork.createSim({ level: footwork.loadLevel('level.glb', { 'level.glb': { positions: corners } }) });
  const crowd = spawns.map((position) => sim.join(set, { position })), direction = new Float64Array(3);
  return {
    respawn: (i) => crowd[i].respawn({ position: spawns[i] }),
    steer(i, x, z, jumps) {
      direction[0] = x;
      direction[2] = z;
      crowd[i].move(direction);
      crowd[i].hold('jump', jumps);
    },
    step: () => sim.tick(),
    read(i, into, at) {
      const { position, grounded } = crowd[i];
      for (let k = 0; k < 3; k++) into[at + k] = position[k];
      return grounded;
    },
  };
}
