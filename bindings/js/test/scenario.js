// The inputs of bindings/c/example/scenario.yaml, for Node and for a page.

/** @type {[tick: number, x: number, y: number, ...held: string[]][]} */
const inputs = [
  [0, 1, 0], [90, 0, 1], [125, 0, 1, 'jump'], [160, 0, 0], [330, -0.6, 0.8, 'sprint'],
  [360, -0.6, 0.8, 'sprint', 'jump'], [380, -0.8, 0.6, 'sprint'], [450, -0.8, 0.6, 'jump'], [490, 0, -1], [492, 0, -1, 'jump'],
  [515, 0, -1], [517, 0, -1, 'jump'], [720, 1, 0, 'dash'], [760, 1, 0, 'sprint'], [820, 1, 0, 'crouch'],
  [920, 0.3, 0.4], [1160, 0.8, -0.6, 'jump', 'dash'],
];

/** Returns the hash of the start and of each tick. */
export function playScenario(footwork, levelFile) {
  const sim = footwork.createSim({ level: footwork.loadLevel('level.yaml', { 'level.yaml': levelFile }), axes: 'footwork' });
  const hero = sim.join('parkour'), hashes = [hero.hash];
  for (let tick = 0; tick < 1200; tick++) {
    const [, x, y, ...held] = inputs.findLast(([from]) => from <= tick);
    hero.move([x, y, 0]);
    for (const button of hero.buttons) hero.hold(button, held.includes(button));
    sim.tick();
    hashes.push(hero.hash);
  }
  return hashes;
}
