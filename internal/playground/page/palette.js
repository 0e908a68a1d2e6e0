// The colours that the scene, the graphs and the panels share.

export const colours = {
  player: '#ff7a33', ghost: '#38c6f4', server: '#d477ff', other: '#7bd88f', before: '#5b6478', beforeOnDark: '#c3cad8',
  walkable: '#d2dae6', steep: '#dd7f7f', wall: '#9db0cf', platform: '#ffd04d', body: '#ec6f9b', water: '#2b9fe0',
  line: '#2a3345', velocity: '#1b2230', ahead: '#26304a', floor: '#12b76a', contact: '#f0364f', probe: '#a445ed', navmesh: '#0f8f8f',
};

const modeColours = ['#5fe0a0', '#ffd04d', '#c9a3ff', '#6fb7ff', '#ff8fb8', '#aab6c8', '#ff9d66', '#5fe3e0', '#c4e86b', '#f7a1f0', '#e0c39a', '#8f9dff'];
const tagColours = ['#6fd3c1', '#8fdc8f', '#c7a6f2', '#f2a6cf', '#c4d96b', '#7fc4f5'];

/** @type {(modes: string[], mode: string) => string} */
export const colourOfMode = (modes, mode) => modeColours[Math.max(modes.indexOf(mode), 0) % modeColours.length];

/** Tags that say what they look like. The first stands for no tag. */
const materials = new Map([
  ['', colours.walkable], ['ice', '#b5ecfa'], ['wood', '#d8c6a8'], ['stone', '#a9bbd6'], ['brick', '#969fe0'],
  ['tile', '#a9dbe6'], ['grass', '#9bdc9b'], ['sand', '#efdcab'], ['metal', '#aab2bd'],
]);

/** @type {(tag: string, tags: string[]) => string} */
export const colourOfTag = (tag, tags) =>
  materials.get(tag) ?? tagColours[tags.filter((other) => !materials.has(other)).indexOf(tag) % tagColours.length];

/** @type {(colour: string) => number[]} */
export const rgb = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) / 255);
