// Which key and which gamepad button does what.

/** @typedef {{button: string, keys: string[], pad?: number}} Binding Keys are codes, so they keep their place on any layout. */

/** @type {Map<string, Omit<Binding, 'button'>>} */
const usual = new Map([
  ['jump', { keys: ['Space'], pad: 0 }],
  ['crouch', { keys: ['KeyC'], pad: 1 }],
  ['sprint', { keys: ['ShiftLeft', 'ShiftRight'], pad: 10 }],
  ['walk', { keys: ['KeyX'], pad: 11 }],
]);

/** A set's own buttons take these in order. There are enough keys for the most that a set can have. */
const spareKeys = [
  ['KeyF', 'Mouse0'], ['KeyV', 'Mouse2'],
  ...[...'ZBT'].map((letter) => [`Key${letter}`]),
  ...[...'1234567890'].map((digit) => [`Digit${digit}`]),
  ...[...'YUOJNM'].map((letter) => [`Key${letter}`]),
  ['Semicolon'], ['Quote'], ['Minus'], ['Equal'], ['Backquote'], ['Backslash'], ['Backspace'],
];
const sparePad = [2, 3, 5, 4, 12, 13, 14, 15];

/** The standard gamepad's buttons, by number. */
export const padNames = ['A', 'B', 'X', 'Y', 'LB', 'RB', 'LT', 'RT', 'Back', 'Start', 'L3', 'R3', 'Pad ↑', 'Pad ↓', 'Pad ←', 'Pad →'];
export const pad = { sink: 6, rise: 7, restart: 8, pause: 9 };

/** @type {(buttons: string[]) => Binding[]} */
export function bind(buttons) {
  const own = buttons.filter((button) => !usual.has(button));
  return buttons.map((button) => {
    const n = own.indexOf(button);
    return { button, ...(usual.get(button) ?? { keys: spareKeys[n], pad: sparePad[n] }) };
  });
}

/** @type {Record<string, string>} */
const keyNames = { ShiftLeft: 'Shift', ShiftRight: 'Shift', Mouse0: 'Click', Mouse2: 'Right click', Semicolon: ';', Quote: "'", Minus: '-', Equal: '=', Backquote: '`', Backslash: '\\' };

/** @type {(keys: string[]) => string[]} */
export const namesOf = (keys) => [...new Set(keys.map((code) => keyNames[code] ?? code.replace(/^(Key|Digit)/, '')))];
