/** @typedef {'argument' | 'handle' | 'busy' | 'file' | 'unsupported' | 'refused' | 'disconnected' | 'internal'} ErrorKind */

/** What every call throws. The message of a file's error has a line for each fault, and its place is that of the first. */
export class FootworkError extends Error {
  /** @param {ErrorKind} kind @param {string} message */
  constructor(kind, message, file = '', line = 0, column = 0) {
    super(message);
    this.name = 'FootworkError';
    this.kind = kind;
    this.file = file;
    this.line = line;
    this.column = column;
  }
}

/**
 * Returns the number of a word among its choices.
 * @internal
 * @param {string} what @param {string} word @param {readonly string[]} choices
 */
export function choose(what, word, choices) {
  const number = choices.indexOf(word);
  if (number < 0) throw new FootworkError('argument', `${what} is ${JSON.stringify(word)}; use one of ${choices.join(', ')}`);
  return number;
}
