// What the page and the Go process say to each other. protocol.go is the other half.
// Lengths are in cm and angles in degrees, with Z up.

/** @typedef {import('./maths.js').Vec} Vec */
/** @typedef {import('./maths.js').Quat} Quat */

/**
 * @typedef {object} Scene A level. Its vertices follow in a binary message.
 * @property {string} name
 * @property {Vec} origin What still geometry is relative to.
 * @property {string[]} tags
 * @property {{name: string, position: Vec}[]} places
 * @property {{body: number, first: number, count: number, rigid?: boolean}[]} solids Body 0 is all that stands still.
 * @property {{body: number, tag: number, water: boolean, centre: Vec, half: Vec, rotation: Quat}[]} volumes
 * @property {{body: number, points: Vec[], link?: boolean}[]} lines
 * @property {[Vec, Vec][]} [navmesh] Its outline.
 */

/**
 * @typedef {object} Rule
 * @property {string} name
 * @property {string} to Empty for an action.
 * @property {string} source
 * @property {string} when Empty for a rule that is only triggered by name.
 */

/**
 * @typedef {object} SetInfo
 * @property {string} name
 * @property {string} versus
 * @property {number} rate Ticks a second.
 * @property {number} kept How many ticks can be scrubbed through.
 * @property {boolean} remote
 * @property {string[]} modes
 * @property {string[]} buttons
 * @property {{name: string, min: number, max: number}[]} axes
 * @property {Rule[]} rules
 */

/**
 * @typedef {object} DrawnCharacter A character, to draw.
 * @property {number} id
 * @property {Vec} feet
 * @property {Vec} centre
 * @property {Quat} rotation
 * @property {'capsule' | 'box' | 'cylinder'} shape A capsule lies along its longest size.
 * @property {Vec} half Half its sizes along its own axes.
 * @property {number} halfHeight From the centre to the feet, as it is turned.
 * @property {number} drop From the feet to what is below.
 * @property {number} teleports
 * @property {Limb[]} [limbs] While it is a ragdoll, these are drawn in place of its shape.
 * @property {Figure} [figure] If its shape suits a person.
 */

/**
 * @typedef {object} Figure What a jointed figure is posed from. Its vectors are in the character's own frame.
 * @property {number} height Standing.
 * @property {number} phase How many cycles of two steps it has taken.
 * @property {Vec} velocity In heights a second.
 * @property {Vec} lean In radians.
 * @property {number} air This and the rest are the weights of stances. What they leave of 1 is running.
 * @property {number} swim
 * @property {number} slide
 * @property {number} climb
 * @property {number} vault
 * @property {number} crouch
 */

/** @typedef {Pick<DrawnCharacter, 'centre' | 'rotation' | 'shape' | 'half'> & {head?: boolean, shade?: number}} Limb */

/** @typedef {{mode: string, feet: Vec, speed: number, height: number, teleports: number}} CharacterSample */
/** @typedef {{kind: string, text: string}} EventInfo */
/** @typedef {{tick: number, player: CharacterSample, ghost?: CharacterSample, events: EventInfo[], fired: string[]}} Sample */
/** @typedef {{name: string, value: number | boolean | string | Vec}} NamedValue */
/** @typedef {{body: number, position: Vec, rotation: Quat, asleep?: boolean}} Platform A piece that moves, or a rigid body. */
/** @typedef {{before: string, text: string, after: string, holds: boolean, decides: boolean, values: NamedValue[]}} Term A part of a condition. */
/** @typedef {{name: string, cause: '' | 'mode' | 'cooldown' | 'condition', cooling: number, terms: Term[]}} RuleStatus */

/**
 * @typedef {object} DebugInfo What the debugger shows.
 * @property {Vec} position
 * @property {Vec} velocity
 * @property {number} timeInMode
 * @property {number} immersion
 * @property {number} jumps
 * @property {{point: Vec, normal: Vec, angle: number, tag: string}} [floor]
 * @property {{name: string, detail: string, remaining: number}[]} active
 * @property {NamedValue[]} vars
 * @property {NamedValue[]} formulas
 * @property {RuleStatus[]} rules
 * @property {{name: string, hit: boolean, point: Vec, normal: Vec, distance: number, tag: string}[]} probes
 * @property {{point: Vec, normal: Vec}[]} contacts
 * @property {Vec[]} trajectory
 * @property {DrawnCharacter} [ahead] A shape at the end of the trajectory.
 * @property {number[]} walkable For each tag, the least cosine of a slope that can be stood on.
 */

/**
 * @typedef {object} Frame One tick.
 * @property {Sample} sample
 * @property {DrawnCharacter} player
 * @property {DrawnCharacter} [ghost]
 * @property {DrawnCharacter} [server]
 * @property {DrawnCharacter} [before] The player at this tick before the last edit.
 * @property {DrawnCharacter[]} others
 * @property {Platform[]} platforms
 * @property {Quat} basis Turns the world's axes to those in which the player looks.
 * @property {Quat} view The same for the camera, which follows it smoothly.
 * @property {number} lift From the player's centre up to where the boom starts.
 * @property {number} stepped The sum of all steps up and down.
 * @property {DebugInfo} debug
 * @property {{rtt: number, lead: number, corrections: number, late: number, savedMoves: boolean}} [traffic] Times are in ms.
 */

/** @typedef {{rtt: number, jitter: number, loss: number, savedMoves: boolean}} Link In ms, ms and percent. */

/**
 * @typedef {object} Status
 * @property {number} oldest The first tick that can be scrubbed to.
 * @property {number} newest
 * @property {number} played Counts the ticks that were shown. Play waits until the page says that it has drawn them.
 * @property {boolean} paused
 * @property {number} timeScale
 * @property {number} boom How far back the camera can be.
 * @property {number[]} signs The places that the camera can see.
 * @property {Link} link
 * @property {{from: number, to: number, looping: boolean}} take The ticks that loop. An edit plays again from the first.
 */

/** @typedef {{from: number, samples: CharacterSample[]}} Before The player's ticks before the last edit, if any. */
/** @typedef {{name: string, unit: string, value: number, written: number, min: number, max: number, usual: boolean}} NumberInfo Written is what the files say. */
/** @typedef {{list: NumberInfo[], file: string}} Numbers A built-in set has no file. */

/**
 * @typedef {object} Message
 * @property {Scene} [scene]
 * @property {SetInfo} [set]
 * @property {Sample[]} [history] It replaces the samples from its first tick on.
 * @property {Before} [before]
 * @property {Numbers} [numbers]
 * @property {Frame} [frame]
 * @property {Status} [status]
 * @property {{place: number, yaw: number}} [spawned]
 * @property {{title: string, text: string}} [problem] With no title, it is over.
 * @property {string} [notice]
 */

/**
 * @typedef {object} Controls
 * @property {Vec} stick Forward, left and up.
 * @property {number} yaw
 * @property {number} pitch
 * @property {number} boom How far back the camera would like to be.
 * @property {string[]} held
 * @property {Record<string, number>} axes
 * @property {string} mode The mode that is asked for.
 */

/**
 * @typedef {object} Command
 * @property {'control' | 'drawn' | 'go' | 'resetGhost' | 'pause' | 'play' | 'step' | 'seek' | 'timeScale' | 'link' | 'trigger' | 'mode' | 'save'
 *   | 'loop' | 'startTake' | 'forget' | 'shove' | 'tune' | 'write' | 'revert'} do
 * @property {number} [value]
 * @property {string} [name]
 * @property {Controls} [controls]
 * @property {Link} [link]
 */

/** @typedef {(command: Command) => void} Send */

const replacedCode = 4000;
const retryDelay = 1000;

/**
 * Keeps a connection to the Go process, until another page takes it.
 * @param {object} on
 * @param {(message: Message) => void} on.message
 * @param {(vertices: ArrayBuffer) => void} on.vertices
 * @param {(replaced: boolean) => void} on.lost
 * @returns {Send}
 */
export function connect(on) {
  /** @type {WebSocket} */
  let socket;
  const open = () => {
    socket = new WebSocket(`ws://${location.host}/session`);
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data }) => (typeof data === 'string' ? on.message(JSON.parse(data)) : on.vertices(data));
    socket.onclose = ({ code }) => {
      on.lost(code === replacedCode);
      if (code !== replacedCode) setTimeout(open, retryDelay);
    };
  };
  open();
  return (command) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(command));
  };
}
