// Building the page's elements. Whatever a user wrote goes in as text, never as markup.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} called ${id}`);
  return found;
}

/** @type {(id: string) => HTMLElement} */
export const part = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * Changes an element only if it must, so that its text can be selected and copied.
 * @type {(element: Element, text: string) => void}
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Makes a list show these rows: a name, a value and perhaps a class.
 * @type {(list: HTMLElement, rows: string[][]) => void}
 */
export function fill(list, rows) {
  while (list.children.length > rows.length) list.lastElementChild?.remove();
  rows.forEach(([name, value, className = ''], i) => {
    const row = list.children[i] ?? list.appendChild(make('div', {}, make('dt', {}), make('dd', {})));
    row.className = className;
    write(row.children[0], name);
    write(row.children[1], value);
  });
}

/**
 * Clears a canvas and returns a pen that works in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function prepareCanvas(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  fit(canvas, devicePixelRatio);
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = '10px system-ui, "Liberation Sans", sans-serif';
  return { pen, width, height };
}

/** @type {(canvas: HTMLCanvasElement, density: number) => void} */
export function fit(canvas, density) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.max(Math.round(size * density), 1));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}
